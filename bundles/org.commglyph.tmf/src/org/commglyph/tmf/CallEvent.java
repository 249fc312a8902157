package org.commglyph.tmf;

import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.tmf.core.event.ITmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEvent;
import org.eclipse.tracecompass.tmf.core.event.TmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEventType;
import org.eclipse.tracecompass.tmf.core.event.lookup.ITmfCallsite;
import org.eclipse.tracecompass.tmf.core.event.lookup.ITmfSourceLookup;
import org.eclipse.tracecompass.tmf.core.event.lookup.TmfCallsite;

/** A call as an event of Trace Compass. It holds nothing of the store. */
public final class CallEvent extends TmfEvent implements ITmfSourceLookup {
    private final int call;
    private final CallSite site;
    private final String chare;
    /** What a call stack needs. The depth counts from 1, and the end is in Trace Compass's clock. */
    record Frame(String process, int rank, String thread, int location, int depth, long end) {}

    private final Frame frame;

    CallEvent(LoadedTrace owner, long index, Trace trace, int call, ITmfEventField[] fields) {
        super(
                owner,
                index,
                owner.toShared(trace.calls().start(call)),
                new TmfEventType(trace.function(call).name(), null),
                new TmfEventField(ITmfEventField.ROOT_FIELD_ID, null, fields));
        this.call = call;
        Calls calls = trace.calls();
        site = trace.definitions().siteOf(calls.path(call));
        chare = String.valueOf(trace.definitions().chare(calls.chare(call)));
        int location = calls.location(call);
        int rank = trace.locations().rank(location);
        int thread = location - trace.locations().first(rank);
        int depth = (int)
                IntStream.iterate(call, up -> up != Calls.NONE, calls::parent).count();
        frame = new Frame(
                // The flame chart sorts by name.
                ("rank %0" + Integer.toString(trace.ranks() - 1).length() + "d").formatted(rank),
                rank,
                (thread + " " + trace.locations().name(location)).strip(),
                location,
                depth,
                owner.toShared(calls.end(call)).toNanos());
    }

    /** Its id in the trace whose ranks are processes or processors. */
    public int call() {
        return call;
    }

    public CallSite site() {
        return site;
    }

    /** The call's line as recorded, or failing that the start of its caller. */
    @Override
    public @Nullable ITmfCallsite getCallsite() {
        SourceLine line = site.call().isKnown() ? site.call() : site.caller().definition();
        return line.file().isEmpty() ? null : new TmfCallsite(line.file(), line.line() > 0 ? (long) line.line() : null);
    }

    /**
     * Only Trace Compass's Open Source Code asks for these. It would stand beside ours in the menu, know no source
     * folders, and hand any path that a trace names to another program.
     */
    @Override
    public @Nullable List<ITmfCallsite> getCallsites() {
        return List.of();
    }

    /** Whether a chart whose ranks are chares has it in the row of this name. */
    boolean isInRow(String row) {
        return row.equals(chare) || row.equals("PE " + frame.rank());
    }

    Frame frame() {
        return frame;
    }
}
