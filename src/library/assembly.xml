<?xml version="1.0" encoding="UTF-8"?>
<!-- Says what is in drover-library.jar. LibraryJarIT checks that these classes need no others of Drover's. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>library</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory/>
      <includes>
        <include>dev/drover/library/**</include>
        <include>dev/drover/engine/**</include>
        <include>dev/drover/component/**</include>
        <include>dev/drover/routing/*</include>
        <include>dev/drover/routing/source/**</include>
        <include>dev/drover/routing/template/**</include>
        <include>dev/drover/capability/releases/**</include>
        <include>dev/drover/settings/SettingRule*</include>
        <include>dev/drover/app/wiring/KubeClientFactory*</include>
        <include>META-INF/dev/drover/**</include>
        <include>helm/**</include>
      </includes>
      <excludes>
        <!-- These need Spring, and only the operator uses them. -->
        <exclude>**/RouteFolder*</exclude>
        <exclude>**/YamlFieldCheck*</exclude>
        <exclude>**/ReleaseSettings*</exclude>
        <exclude>**/ReleasesCapability*</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <!-- Not at the top of the class path, where an application may look for its own routes. -->
      <directory>routes</directory>
      <outputDirectory>META-INF/drover/routes</outputDirectory>
      <includes>
        <include>common/*.camel.yaml</include>
        <include>helm/*.camel.yaml</include>
      </includes>
    </fileSet>
    <fileSet>
      <!-- Only this jar registers the plug-in, so the operator and its dry runs never load it. -->
      <directory>src/library/META-INF</directory>
      <outputDirectory>META-INF</outputDirectory>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>src/library/pom.xml</source>
      <outputDirectory>META-INF/maven/dev.drover/drover-library</outputDirectory>
      <filtered>true</filtered>
    </file>
  </files>
</assembly>
