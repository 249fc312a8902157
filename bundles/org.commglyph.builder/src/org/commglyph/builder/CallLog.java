package org.commglyph.builder;

import java.util.BitSet;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.Role;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;

/** Collects the calls of a trace that is being read, and nests them. */
public final class CallLog {
    /** How far down the stack a leave looks for its enter. */
    private static final int UNWIND_LIMIT = 256;

    private final Timelines timelines;
    private final RecordLog records;
    private final Definitions definitions;
    private final DamageLog damage;
    private final BitSet lasting = new BitSet();

    CallLog(Timelines timelines, RecordLog records, Definitions definitions, DamageLog damage) {
        this.timelines = timelines;
        this.records = records;
        this.definitions = definitions;
        this.damage = damage;
    }
    /** The function of the location's innermost open call. */
    public Function function(int location) {
        return definitions.function(definitions.functionOf(timelines.openPath(location)));
    }
    /** What that is in MPI. */
    public MpiCall inMpi(int location) {
        return definitions.inMpi(timelines.openPath(location));
    }

    /** The role of the location's innermost open call. */
    public Role role(int location) {
        return definitions.roleOf(timelines.openPath(location));
    }
    /** The location's innermost open call, or {@link Calls#NONE}. */
    public int open(int location) {
        return timelines.open(location);
    }

    /** Begins a call. {@code function} and {@code line}, the place of the call, are ids in the definitions. */
    public void enter(int location, long time, int function, int line) throws TraceException {
        enterPath(location, time, definitions.definePath(timelines.openPath(location), function, line));
    }
    /** Begins a call whose callers the tracer found by unwinding, so that they need not be open. */
    public void enterPath(int location, long time, int path) throws TraceException {
        if (timelines.depth(location) == TraceBuilder.MAX_DEPTH) {
            throw new TraceException(
                    damage.position(), "calls nest deeper than " + Words.count(TraceBuilder.MAX_DEPTH));
        }
        records.advance(location, time);
        timelines.push(location, path);
    }
    /** Adds a whole call with no line and nothing in it. */
    public void add(int location, Function function, long from, long to) throws TraceException {
        enter(location, from, definitions.define(function), Definitions.NONE);
        leave(location, to, TraceBuilder.ANY);
    }
    /** Says which chare runs the call that has just begun. */
    public void setChare(int location, int chare) {
        timelines.setChare(location, chare);
    }
    /** Ends the innermost call of that function, or of {@link TraceBuilder#ANY}, and any calls left open inside it. */
    public void leave(int location, long time, int function) {
        records.advance(location, time);
        int call = timelines.open(location);
        int inner = 0;
        while (call != Calls.NONE
                && function != TraceBuilder.ANY
                && definitions.functionOf(timelines.path(call)) != function) {
            call = ++inner < UNWIND_LIMIT ? timelines.parent(call) : Calls.NONE;
        }
        if (call == Calls.NONE) {
            damage.add(Damage.Kind.UNBALANCED_LEAVE);
            return;
        }
        for (; inner > 0; inner--) {
            damage.add(Damage.Kind.UNCLOSED_CALL);
            pop(location);
        }
        pop(location);
    }
    /** Says that the location's outermost call is a state, which needs no leave and holds until the trace ends. */
    public void lastsUntilTheEnd(int location) {
        lasting.set(location);
    }

    public void leaveAll(int location, long time) {
        records.advance(location, time);
        while (timelines.depth(location) > 0) {
            pop(location);
        }
    }
    /** Ends the calls of a location whose record stops inside them. They complete nothing. */
    public void abandon(int location, long time) {
        records.advance(location, time);
        if (timelines.depth(location) > 0) {
            timelines.markUnclosed(location);
        }
        while (timelines.depth(location) > 0) {
            timelines.pop(location);
        }
    }

    private void pop(int location) {
        records.endCall(location);
        timelines.pop(location);
    }
    /** {@code end} is the trace's. While that grows, open calls are still running. */
    void closeAll(long end, boolean isGrowing) {
        for (int location = 0; location < timelines.count(); location++) {
            if (isGrowing || lasting.get(location)) {
                timelines.setNow(location, Math.max(end, timelines.now(location)));
            }
            if (!isGrowing && timelines.depth(location) > (lasting.get(location) ? 1 : 0)) {
                timelines.markUnclosed(location);
            }
            while (timelines.depth(location) > 0) {
                if (!isGrowing && (timelines.depth(location) > 1 || !lasting.get(location))) {
                    damage.add(Damage.Kind.UNCLOSED_CALL, timelines.rank(location), timelines.now(location));
                }
                timelines.pop(location);
            }
        }
    }
}
