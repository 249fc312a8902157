<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.commglyph</groupId>
    <artifactId>org.commglyph.parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>org.commglyph.site</artifactId>
  <packaging>eclipse-repository</packaging>
</project>
