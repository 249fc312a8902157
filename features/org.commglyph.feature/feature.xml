<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.commglyph.feature" label="Commglyph" version="0.1.0.qualifier" provider-name="Commglyph">
  <description>Shows how a parallel program communicates: patterns as glyphs in logical time, linked to the source.</description>
  <license url="https://www.eclipse.org/legal/epl-2.0/">Eclipse Public License 2.0</license>
  <plugin id="org.commglyph.trace" version="0.0.0"/>
  <plugin id="org.commglyph.formats" version="0.0.0"/>
  <plugin id="org.commglyph.analysis" version="0.0.0"/>
  <plugin id="org.commglyph.chart" version="0.0.0"/>
  <plugin id="org.commglyph.jobs" version="0.0.0"/>
  <plugin id="org.commglyph.tmf" version="0.0.0"/>
  <plugin id="org.commglyph.ui" version="0.0.0"/>
</feature>
