<configuration>
  <!-- Standard output is for results, such as an export. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{"yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", UTC} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.doorbuster" level="${DOORBUSTER_LOG_LEVEL:-INFO}"/>
  <!-- The engine reports an outage once each way. These would for every connection and attempt. -->
  <logger name="com.zaxxer.hikari" level="ERROR"/>
  <logger name="io.lettuce" level="ERROR"/>
  <logger name="org.mariadb.jdbc" level="ERROR"/>
  <!-- It prints a stack trace for each connection that it turns away while the port is closing. -->
  <logger name="io.netty.bootstrap.ServerBootstrap" level="ERROR"/>

  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
