<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.doorbuster</groupId>
    <artifactId>doorbuster-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>doorbuster-api</artifactId>
  <name>Doorbuster API</name>
  <description>The requests, results and handles that the library and the client share.</description>
</project>
