<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.commglyph.feature" label="Commglyph" version="0.1.0.qualifier" provider-name="Commglyph">
  <description>Shows how a parallel program communicates: patterns as glyphs in logical time, linked to the source.
Reads OTF2, Paraver, Projections, Paje and OTF traces, and the job logs of clusters.</description>
  <copyright>Copyright 2026 the Commglyph contributors.</copyright>
  <license url="https://www.eclipse.org/legal/epl-2.0/">Commglyph is under the Eclipse Public License 2.0 (EPL-2.0).
Its full text is in the file LICENSE of this update site, and at https://www.eclipse.org/legal/epl-2.0/.
The libraries that come with it keep their own licences, which NOTICE.md on this site lists.</license>
  <plugin id="org.commglyph.trace" version="0.0.0"/>
  <plugin id="org.commglyph.formats" version="0.0.0"/>
  <plugin id="org.commglyph.analysis" version="0.0.0"/>
  <plugin id="org.commglyph.chart" version="0.0.0"/>
  <plugin id="org.commglyph.order" version="0.0.0"/>
  <plugin id="org.commglyph.builder" version="0.0.0"/>
  <plugin id="org.commglyph.display" version="0.0.0"/>
  <plugin id="org.commglyph.explore" version="0.0.0"/>
  <plugin id="org.commglyph.report" version="0.0.0"/>
  <plugin id="org.commglyph.jobs" version="0.0.0"/>
  <plugin id="org.commglyph.tmf" version="0.0.0"/>
  <plugin id="org.commglyph.ui" version="0.0.0"/>
</feature>
