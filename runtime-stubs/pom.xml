<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>gpucc</groupId>
    <artifactId>gpucc</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gpucc-runtime-stubs</artifactId>
  <description>Headers, the device library, and the runtime that programs link with.</description>

  <dependencies>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-emulator</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>gpucc</groupId>
      <artifactId>gpucc-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>native-library</id>
            <phase>compile</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${project.basedir}/src/build/native-library</executable>
              <arguments>
                <argument>${project.build.directory}/libgpucc.so</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
