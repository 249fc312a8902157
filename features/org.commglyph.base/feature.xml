<?xml version="1.0" encoding="UTF-8"?>
<!-- Roots of the runtime; p2 adds what they require. -->
<feature id="org.commglyph.base" label="Eclipse Platform and Trace Compass" version="0.1.0.qualifier">
  <plugin id="org.commglyph.branding" version="0.0.0"/>
  <plugin id="org.eclipse.ui.ide.application" version="0.0.0"/>
  <plugin id="org.eclipse.ui.genericeditor" version="0.0.0"/>
  <plugin id="org.eclipse.ui.themes" version="0.0.0"/>
  <plugin id="org.eclipse.ui.views.log" version="0.0.0"/>
  <plugin id="org.eclipse.swt.svg" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.swt.gtk" os="linux" ws="gtk" version="0.0.0"/>
  <plugin id="org.eclipse.swt.gtk.linux.x86_64" os="linux" ws="gtk" arch="x86_64" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.launcher" version="0.0.0"/>
  <!-- Shows the splash screen. -->
  <plugin id="org.eclipse.equinox.launcher.gtk.linux.x86_64" os="linux" ws="gtk" arch="x86_64" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.simpleconfigurator" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.event" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.director.app" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.touchpoint.eclipse" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.touchpoint.natives" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.transport.ecf" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.artifact.repository" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.metadata.repository" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.simpleconfigurator.manipulator" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.frameworkadmin.equinox" version="0.0.0"/>
  <plugin id="org.eclipse.ecf.provider.filetransfer" version="0.0.0"/>
  <plugin id="org.eclipse.tracecompass.tmf.ui" version="0.0.0"/>
  <plugin id="org.eclipse.tracecompass.analysis.profiling.ui" version="0.0.0"/>
  <plugin id="org.apache.felix.scr" version="0.0.0"/>
  <!-- Reached only through optional imports, which p2 does not follow. -->
  <plugin id="org.apache.batik.constants" version="0.0.0"/>
  <plugin id="org.apache.batik.i18n" version="0.0.0"/>
  <plugin id="org.apache.batik.util" version="0.0.0"/>
  <plugin id="org.apache.commons.commons-codec" version="0.0.0"/>
  <!-- Gives p2 the PlatformAdmin service that it needs to install anything. -->
  <plugin id="org.eclipse.osgi.compatibility.state" version="0.0.0"/>
</feature>
