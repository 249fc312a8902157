<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.eclipse.linuxtools.tmf.core.tracetype">
    <category id="org.commglyph.tmf.formats" name="Commglyph"/>
    <type id="org.commglyph.tmf.otf2" name="OTF2" category="org.commglyph.tmf.formats" isDirectory="false"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.Otf2Trace"/>
    <type id="org.commglyph.tmf.paje" name="Paje" category="org.commglyph.tmf.formats" isDirectory="false"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.PajeTrace"/>
    <type id="org.commglyph.tmf.pjdump" name="pj_dump CSV" category="org.commglyph.tmf.formats" isDirectory="false"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.PjDumpTrace"/>
    <type id="org.commglyph.tmf.paraver" name="Paraver" category="org.commglyph.tmf.formats" isDirectory="false"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.ParaverTrace"/>
    <type id="org.commglyph.tmf.projections" name="Charm++ Projections" category="org.commglyph.tmf.formats" isDirectory="false"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.ProjectionsTrace"/>
    <type id="org.commglyph.tmf.otf1" name="OTF 1" category="org.commglyph.tmf.formats" isDirectory="false"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.Otf1Trace"/>
    <type id="org.commglyph.tmf.pytorchProfile" name="PyTorch Profiles" category="org.commglyph.tmf.formats" isDirectory="true"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.ProfileTrace"/>
    <type id="org.commglyph.tmf.flightRecorder" name="PyTorch Flight Recorder" category="org.commglyph.tmf.formats" isDirectory="true"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.DumpTrace"/>
    <type id="org.commglyph.tmf.digest" name="Digest" category="org.commglyph.tmf.formats" isDirectory="false"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.DigestTrace"/>
    <type id="org.commglyph.tmf.jobs" name="Job Log" category="org.commglyph.tmf.formats" isDirectory="false"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.JobFileTrace"/>
    <type id="org.commglyph.tmf.jobFolder" name="HTCondor History Folder" category="org.commglyph.tmf.formats" isDirectory="true"
        event_type="org.eclipse.tracecompass.tmf.core.event.TmfEvent" trace_type="org.commglyph.tmf.JobFolderTrace"/>
    <experiment id="org.commglyph.tmf.comparison" name="Comparison" category="org.commglyph.tmf.formats"
        experiment_type="org.commglyph.tmf.ComparedRuns"/>
  </extension>
  <extension point="org.eclipse.linuxtools.tmf.core.analysis">
    <module id="org.commglyph.tmf.communication" name="Communication" automatic="true"
        analysis_module="org.commglyph.tmf.CommunicationAnalysis">
      <tracetype class="org.commglyph.tmf.ParallelTrace" applies="true"/>
    </module>
    <module id="org.commglyph.tmf.callstacks" name="Call Stacks" automatic="false" analysis_module="org.commglyph.tmf.CallStacks">
      <tracetype class="org.commglyph.tmf.ParallelTrace" applies="true"/>
    </module>
    <listener class="org.commglyph.tmf.OnDemandStatistics"/>
  </extension>
</plugin>
