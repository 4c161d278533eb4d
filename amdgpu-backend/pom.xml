<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>gpucc</groupId>
    <artifactId>gpucc</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gpucc-amdgpu-backend</artifactId>
  <description>Turns IR into AMD GPU machine code.</description>

  <dependencies>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-ir</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-amdgpu-isa</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-emulator</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
