<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.eclipse.ui.views">
    <category id="org.commglyph.ui.views" name="Commglyph"/>
    <view id="org.commglyph.ui.summary" name="Summary" icon="icons/summary.svg"
        class="org.commglyph.ui.summary.SummaryView" category="org.commglyph.ui.views"/>
    <view id="org.commglyph.ui.grid" name="Process Grid" icon="icons/grid.svg"
        class="org.commglyph.ui.statistics.GridView" category="org.commglyph.ui.views"/>
    <view id="org.commglyph.ui.communication" name="Communication" icon="icons/communication.svg"
        class="org.commglyph.ui.timeline.CommunicationView" category="org.commglyph.ui.views"/>
    <view id="org.commglyph.ui.patterns" name="Patterns" icon="icons/patterns.svg"
        class="org.commglyph.ui.patterns.PatternsView" category="org.commglyph.ui.views"/>
    <view id="org.commglyph.ui.findings" name="Findings" icon="icons/findings.svg"
        class="org.commglyph.ui.findings.FindingsView" category="org.commglyph.ui.views"/>
    <view id="org.commglyph.ui.statistics" name="Statistics" icon="icons/statistics.svg"
        class="org.commglyph.ui.statistics.StatisticsView" category="org.commglyph.ui.views"/>
    <view id="org.commglyph.ui.comparison" name="Comparison" icon="icons/comparison.svg"
        class="org.commglyph.ui.compare.ComparisonView" category="org.commglyph.ui.views"/>
    <view id="org.commglyph.ui.jobs" name="Jobs" icon="icons/jobs.svg"
        class="org.commglyph.ui.jobs.JobsView" category="org.commglyph.ui.views"/>
  </extension>
  <extension point="org.eclipse.linuxtools.tmf.core.analysis">
    <output id="org.commglyph.ui.communication" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
      <analysisId id="org.commglyph.tmf.communication"/>
    </output>
    <output id="org.commglyph.ui.summary" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
      <analysisId id="org.commglyph.tmf.communication"/>
    </output>
    <output id="org.commglyph.ui.grid" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
      <analysisId id="org.commglyph.tmf.communication"/>
    </output>
    <output id="org.commglyph.ui.findings" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
      <analysisId id="org.commglyph.tmf.communication"/>
    </output>
    <output id="org.commglyph.ui.statistics" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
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
    <type tracetype="org.commglyph.tmf.pytorchProfile" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.flightRecorder" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.jobs" icon="icons/jobs.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.jobFolder" icon="icons/jobs.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.otf1" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <type tracetype="org.commglyph.tmf.digest" icon="icons/communication.svg">
      <perspective id="org.commglyph.ui.perspective"/>
    </type>
    <experiment tracetype="org.commglyph.tmf.comparison" icon="icons/comparison.svg"/>
  </extension>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.commglyph.ui.Startup"/>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <category id="org.commglyph.ui.commands" name="Commglyph"/>
    <command id="org.commglyph.ui.back" name="Back" categoryId="org.commglyph.ui.commands"
        description="Go to the place before"/>
    <command id="org.commglyph.ui.forward" name="Forward" categoryId="org.commglyph.ui.commands"
        description="Undo going back"/>
    <command id="org.commglyph.ui.goTo" name="Go To..." categoryId="org.commglyph.ui.commands"
        description="Go to a rank, a step or a time"/>
    <command id="org.commglyph.ui.zoomInTime" name="Zoom In on Time" categoryId="org.commglyph.ui.commands"
        description="Show half the time"/>
    <command id="org.commglyph.ui.zoomOutTime" name="Zoom Out of Time" categoryId="org.commglyph.ui.commands"
        description="Show twice the time"/>
    <command id="org.commglyph.ui.zoomInRows" name="Zoom In on Ranks" categoryId="org.commglyph.ui.commands"
        description="Show half the rows"/>
    <command id="org.commglyph.ui.zoomOutRows" name="Zoom Out of Ranks" categoryId="org.commglyph.ui.commands"
        description="Show twice the rows"/>
    <command id="org.commglyph.ui.zoomToSelection" name="Zoom to Selection" categoryId="org.commglyph.ui.commands"
        description="Fill the chart with what is selected"/>
    <command id="org.commglyph.ui.showAll" name="Show the Whole Run" categoryId="org.commglyph.ui.commands"
        description="Show all rows and all time"/>
    <command id="org.commglyph.ui.typicalIteration" name="Show a Typical Iteration" categoryId="org.commglyph.ui.commands"
        description="Show what the trace opens on"/>
    <command id="org.commglyph.ui.previousIteration" name="Previous Iteration" categoryId="org.commglyph.ui.commands"
        description="Show the iteration before this one"/>
    <command id="org.commglyph.ui.nextIteration" name="Next Iteration" categoryId="org.commglyph.ui.commands"
        description="Show the iteration after this one"/>
    <command id="org.commglyph.ui.switchAxis" name="Switch Logical and Physical Time" categoryId="org.commglyph.ui.commands"
        description="Show the same place on the other axis"/>
    <command id="org.commglyph.ui.previousOccurrence" name="Previous Occurrence" categoryId="org.commglyph.ui.commands"
        description="Select the occurrence of the pattern before this one"/>
    <command id="org.commglyph.ui.nextOccurrence" name="Next Occurrence" categoryId="org.commglyph.ui.commands"
        description="Select the next occurrence of the pattern"/>
    <command id="org.commglyph.ui.nextMessage" name="Select Next Message" categoryId="org.commglyph.ui.commands"
        description="Go through the messages of the selected call"/>
    <command id="org.commglyph.ui.otherEnd" name="Go to Other End" categoryId="org.commglyph.ui.commands"
        description="Follow the selected message"/>
    <command id="org.commglyph.ui.goToCause" name="Go to the Call It Waits For" categoryId="org.commglyph.ui.commands"
        description="Follow a wait to the rank that comes late"/>
    <command id="org.commglyph.ui.criticalPath" name="Critical Path" categoryId="org.commglyph.ui.commands"
        description="Draw the critical path"/>
    <command id="org.commglyph.ui.expand" name="Expand or Collapse Rank" categoryId="org.commglyph.ui.commands"
        description="Show or hide the threads and call depths of the selected rank"/>
    <command id="org.commglyph.ui.filter" name="Filter..." categoryId="org.commglyph.ui.commands"
        description="Show only some ranks, calls or messages"/>
    <command id="org.commglyph.ui.clearFilter" name="Clear Filter" categoryId="org.commglyph.ui.commands"
        description="Show everything"/>
    <command id="org.commglyph.ui.find" name="Find..." categoryId="org.commglyph.ui.commands"
        description="Search for a call or a message"/>
    <command id="org.commglyph.ui.findNext" name="Find Next" categoryId="org.commglyph.ui.commands"
        description="Go to the next match"/>
    <command id="org.commglyph.ui.findPrevious" name="Find Previous" categoryId="org.commglyph.ui.commands"
        description="Go to the match before"/>
    <command id="org.commglyph.ui.lens" name="Lens" categoryId="org.commglyph.ui.commands"
        description="Show exact lines for the ranks under the pointer"/>
    <command id="org.commglyph.ui.legend" name="Legend of the Glyphs" categoryId="org.commglyph.ui.commands"
        description="Explain the glyphs"/>
    <command id="org.commglyph.ui.openSource" name="Open Source" categoryId="org.commglyph.ui.commands"
        description="Open the sending or the selected call"/>
    <command id="org.commglyph.ui.openReceive" name="Open Receiving Call" categoryId="org.commglyph.ui.commands"
        description="Open the call that receives"/>
    <command id="org.commglyph.ui.properties" name="Properties" categoryId="org.commglyph.ui.commands"
        description="Show all that is known of the selection"/>
    <command id="org.commglyph.ui.addBookmark" name="Add Bookmark..." categoryId="org.commglyph.ui.commands"
        description="Name the selected time"/>
    <command id="org.commglyph.ui.editColours" name="Edit Colours..." categoryId="org.commglyph.ui.commands"
        description="Change the colours of the legend"/>
    <command id="org.commglyph.ui.saveImage" name="Save Image..." categoryId="org.commglyph.ui.commands"
        description="Save the chart as PNG, SVG or PDF"/>
    <command id="org.commglyph.ui.showOccurrences" name="Show Occurrences in Communication" categoryId="org.commglyph.ui.commands"
        description="Show where this line's operation occurs" defaultHandler="org.commglyph.ui.source.ShowOccurrences"/>
    <command id="org.commglyph.ui.openEventSource" name="Open Source Code" categoryId="org.commglyph.ui.commands"
        description="Open the place of the selected event's call" defaultHandler="org.commglyph.ui.source.OpenEventSource"/>
    <command id="org.commglyph.ui.compare" name="Compare" categoryId="org.commglyph.ui.commands"
        description="Compare the selected traces" defaultHandler="org.commglyph.ui.compare.Compare"/>
  </extension>
  <extension point="org.eclipse.ui.contexts">
    <context id="org.commglyph.ui.chart" name="In the Communication View" parentId="org.eclipse.ui.contexts.window"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M3+ARROW_LEFT" commandId="org.commglyph.ui.back" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M3+ARROW_RIGHT" commandId="org.commglyph.ui.forward" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+L" commandId="org.commglyph.ui.goTo" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="Z" commandId="org.commglyph.ui.zoomToSelection" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="I" commandId="org.commglyph.ui.typicalIteration" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="," commandId="org.commglyph.ui.previousIteration" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="." commandId="org.commglyph.ui.nextIteration" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="T" commandId="org.commglyph.ui.switchAxis" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+," commandId="org.commglyph.ui.previousOccurrence" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+." commandId="org.commglyph.ui.nextOccurrence" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M" commandId="org.commglyph.ui.nextMessage" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="O" commandId="org.commglyph.ui.otherEnd" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="C" commandId="org.commglyph.ui.goToCause" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="P" commandId="org.commglyph.ui.criticalPath" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="E" commandId="org.commglyph.ui.expand" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M2+F" commandId="org.commglyph.ui.filter" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+F" commandId="org.commglyph.ui.find" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+K" commandId="org.commglyph.ui.findNext" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M2+K" commandId="org.commglyph.ui.findPrevious" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="L" commandId="org.commglyph.ui.lens" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="G" commandId="org.commglyph.ui.legend" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F3" commandId="org.commglyph.ui.openSource" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+F3" commandId="org.commglyph.ui.openReceive" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M3+CR" commandId="org.commglyph.ui.properties" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="B" commandId="org.commglyph.ui.addBookmark" contextId="org.commglyph.ui.chart"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+G" commandId="org.commglyph.ui.showOccurrences" contextId="org.eclipse.ui.textEditorScope"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=additions">
      <command commandId="org.commglyph.ui.showOccurrences" icon="icons/communication.svg">
        <visibleWhen checkEnabled="false">
          <and>
            <with variable="activeMenuSelection"><instanceof value="org.eclipse.jface.text.ITextSelection"/></with>
            <with variable="activeWorkbenchWindow.activePerspective"><equals value="org.commglyph.ui.perspective"/></with>
          </and>
        </visibleWhen>
      </command>
      <command commandId="org.commglyph.ui.openEventSource">
        <visibleWhen checkEnabled="false">
          <iterate ifEmpty="false"><instanceof value="org.commglyph.tmf.CallEvent"/></iterate>
        </visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=group.open">
      <command commandId="org.commglyph.ui.compare" icon="icons/comparison.svg">
        <visibleWhen checkEnabled="false">
          <and>
            <count value="(1-"/>
            <iterate><instanceof value="org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceElement"/></iterate>
          </and>
        </visibleWhen>
      </command>
    </menuContribution>
  </extension>
  <extension point="org.eclipse.ui.preferencePages">
    <page id="org.commglyph.ui.source" name="Commglyph" class="org.commglyph.ui.source.SourcePage"/>
  </extension>
  <extension point="org.eclipse.ui.editors.annotationTypes">
    <type name="org.commglyph.ui.pattern"/>
    <type name="org.commglyph.ui.region"/>
  </extension>
  <extension point="org.eclipse.ui.editors.markerAnnotationSpecification">
    <specification annotationType="org.commglyph.ui.pattern" label="Communication Patterns" icon="icons/communication.svg"
        colorPreferenceKey="commglyph.pattern.colour" colorPreferenceValue="74,140,214"
        textPreferenceKey="commglyph.pattern.text" textPreferenceValue="false"
        verticalRulerPreferenceKey="commglyph.pattern.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="commglyph.pattern.overview" overviewRulerPreferenceValue="true"
        showInNextPrevDropdownToolbarActionKey="commglyph.pattern.dropdown" showInNextPrevDropdownToolbarAction="true"
        isGoToNextNavigationTargetKey="commglyph.pattern.next" isGoToNextNavigationTarget="true"
        isGoToPreviousNavigationTargetKey="commglyph.pattern.previous" isGoToPreviousNavigationTarget="true"
        presentationLayer="3"/>
    <specification annotationType="org.commglyph.ui.region" label="Region of a Traced Call"
        colorPreferenceKey="commglyph.region.colour" colorPreferenceValue="232,241,252"
        textPreferenceKey="commglyph.region.text" textPreferenceValue="false"
        highlightPreferenceKey="commglyph.region.highlight" highlightPreferenceValue="true"
        verticalRulerPreferenceKey="commglyph.region.ruler" verticalRulerPreferenceValue="false"
        overviewRulerPreferenceKey="commglyph.region.overview" overviewRulerPreferenceValue="false"
        presentationLayer="0"/>
  </extension>
  <extension point="org.eclipse.e4.ui.css.swt.theme">
    <stylesheet uri="css/dark.css"><themeid refid="org.eclipse.e4.ui.css.theme.e4_dark"/></stylesheet>
  </extension>
  <extension point="org.eclipse.ui.workbench.texteditor.codeMiningProviders">
    <codeMiningProvider id="org.commglyph.ui.patterns" label="Communication patterns" class="org.commglyph.ui.source.PatternMinings"/>
  </extension>
</plugin>
