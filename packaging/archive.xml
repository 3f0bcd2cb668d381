<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>../packaging/archive/doorbuster</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../packaging/archive/doorbuster.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>../packaging/archive/NOTICE</source>
    </file>
    <file>
      <source>target/generated-sources/license/THIRD-PARTY.txt</source>
      <outputDirectory>licenses</outputDirectory>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>*.md</include>
        <include>docs/**</include>
        <include>monitoring/**</include>
        <!-- What the manual links to. -->
        <include>examples/**</include>
        <include>bench/results/*</include>
        <include>core/src/main/resources/dev/doorbuster/lua/*</include>
        <include>server/src/main/resources/dev/doorbuster/server/sheet/words.properties</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <exclude>**/node_modules/**</exclude>
        <exclude>**/dist/**</exclude>
        <exclude>**/doorbuster-data/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <!-- Every library stays its own, unchanged jar, so that it can be replaced. -->
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
    </dependencySet>
  </dependencySets>
</assembly>
