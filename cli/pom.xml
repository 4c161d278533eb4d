<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>gpucc</groupId>
    <artifactId>gpucc</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gpucc-cli</artifactId>
  <description>The command line: plans the jobs and runs them.</description>

  <dependencies>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-irgen</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-amdgpu-backend</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-runtime-stubs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
