<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="org.commglyph.feature"><category name="commglyph"/></feature>
  <!-- Libraries that an installation of Trace Compass may lack. -->
  <bundle id="it.unimi.dsi.fastutil.core"/>
  <bundle id="org.apache.commons.commons-csv"/>
  <bundle id="org.tukaani.xz"/>
  <category-def name="commglyph" label="Commglyph"/>
</site>
