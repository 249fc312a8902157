package org.commglyph.tmf;

import java.util.Objects;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.analysis.profiling.core.callstack.CallStackAnalysis;
import org.eclipse.tracecompass.analysis.profiling.core.callstack.CallStackStateProvider;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystemBuilder;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.statesystem.AbstractTmfStateProvider;
import org.eclipse.tracecompass.tmf.core.statesystem.ITmfStateProvider;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;

/** Feeds Trace Compass's flame chart and flame graph. It reads every event, so it runs only when one of them asks. */
public final class CallStacks extends CallStackAnalysis {
    public static final String ID = "org.commglyph.tmf.callstacks";

    /** A digest has the calls of a few ranks, whose sums the flame views would give as the run's. */
    @Override
    public boolean canExecute(ITmfTrace trace) {
        return !(trace instanceof DigestTrace);
    }

    /** A state system begins at the trace's start. Trace Compass would wait for a dependency only afterwards. */
    @Override
    protected boolean executeAnalysis(@Nullable IProgressMonitor monitor) {
        if (getTrace() instanceof LoadedTrace trace && trace.awaitLoading(SubMonitor.convert(monitor))) {
            return super.executeAnalysis(monitor);
        }
        // Releases the views that wait for the state system.
        onFail();
        return false;
    }

    @Override
    protected ITmfStateProvider createStateProvider() {
        return new Provider((ParallelTrace) Objects.requireNonNull(getTrace()));
    }

    /** An event is a whole call, so it sets both ends of its frame. */
    private static final class Provider extends AbstractTmfStateProvider {
        private final ParallelTrace trace;

        Provider(ParallelTrace trace) {
            super(trace, ID);
            this.trace = trace;
        }

        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public ITmfStateProvider getNewInstance() {
            return new Provider(trace);
        }

        @Override
        protected void eventHandle(ITmfEvent event) {
            ITmfStateSystemBuilder states = Objects.requireNonNull(getStateSystemBuilder());
            if (event instanceof CallEvent call) {
                CallEvent.Frame frame = call.frame();
                int process = states.getQuarkAbsoluteAndAdd(CallStackStateProvider.PROCESSES, frame.process());
                int thread = states.getQuarkRelativeAndAdd(process, frame.thread());
                int level = states.getQuarkRelativeAndAdd(thread, CALL_STACK, Integer.toString(frame.depth()));
                states.updateOngoingState(frame.rank(), process);
                states.updateOngoingState((long) frame.location(), thread);
                states.modifyAttribute(event.getTimestamp().toNanos(), event.getName(), level);
                states.modifyAttribute(frame.end(), (Object) null, level);
            }
        }
    }
}
