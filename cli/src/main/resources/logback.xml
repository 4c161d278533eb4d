<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>gpucc: %msg%n</pattern>
    </encoder>
  </appender>
  <root level="info">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
