<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>gpucc</groupId>
    <artifactId>gpucc</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gpucc-boundary</artifactId>
  <description>Plans, rewrites and links the host and device sides of a file.</description>

  <dependencies>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-irgen</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
