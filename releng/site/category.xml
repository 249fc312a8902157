<?xml version="1.0" encoding="UTF-8"?>
<site>
  <description name="Commglyph">Commglyph for Eclipse Trace Compass</description>
  <feature id="org.commglyph.feature"><category name="commglyph"/></feature>
  <feature id="org.commglyph.feature.source"><category name="commglyph"/></feature>
  <!-- All our libraries and theirs, since an installation of Trace Compass may lack them or have older ones. -->
  <bundle id="com.google.gson"/>
  <bundle id="it.unimi.dsi.fastutil.core"/>
  <bundle id="org.apache.commons.commons-codec"/>
  <bundle id="org.apache.commons.commons-compress"/>
  <bundle id="org.apache.commons.commons-csv"/>
  <bundle id="org.apache.commons.commons-io"/>
  <bundle id="org.apache.commons.commons-logging"/>
  <bundle id="org.apache.commons.lang3"/>
  <bundle id="org.apache.pdfbox"/>
  <bundle id="org.apache.pdfbox.fontbox"/>
  <bundle id="org.apache.pdfbox.io"/>
  <bundle id="org.tukaani.xz"/>
  <category-def name="commglyph" label="Commglyph">
    <description>Shows how a parallel program communicates. It needs Trace Compass; the sources are optional.</description>
  </category-def>
</site>
