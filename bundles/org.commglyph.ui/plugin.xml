<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.eclipse.ui.views">
    <category id="org.commglyph.ui.views" name="Commglyph"/>
    <view id="org.commglyph.ui.communication" name="Communication" icon="icons/communication.svg"
        class="org.commglyph.ui.timeline.CommunicationView" category="org.commglyph.ui.views"/>
    <view id="org.commglyph.ui.patterns" name="Patterns" icon="icons/patterns.svg"
        class="org.commglyph.ui.PatternsView" category="org.commglyph.ui.views"/>
  </extension>
  <extension point="org.eclipse.linuxtools.tmf.core.analysis">
    <output id="org.commglyph.ui.communication" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
      <analysisId id="org.commglyph.tmf.communication"/>
    </output>
    <output id="org.commglyph.ui.patterns" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
      <analysisId id="org.commglyph.tmf.communication"/>
    </output>
  </extension>
  <extension point="org.eclipse.ui.perspectives">
    <perspective id="org.commglyph.ui.perspective" name="Commglyph" icon="icons/communication.svg"
        class="org.commglyph.ui.Perspective"/>
  </extension>
  <extension point="org.eclipse.linuxtools.tmf.ui.tracetypeui">
    <type tracetype="org.commglyph.tmf.otf2" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.paje" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.pjdump" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.paraver" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.projections" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.otf1" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
  </extension>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.commglyph.ui.Startup"/>
  </extension>
</plugin>
