package org.commglyph.analysis.program;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.work.Progress;

/** Says which operation each MPI call serves. */
public final class CallOwners {
    /** Each is one more than an operation's index. */
    private final IntColumn owners;

    private final WaitParts parts;

    public CallOwners(Structure structure, WaitParts parts, Kept kept, Progress progress) {
        this.parts = parts;
        Trace trace = structure.run().trace();

        BitSet helpers = kept.isNew() ? helpersIn(trace) : new BitSet();
        owners = kept.ints(
                "callOwners",
                kept.inRanges("callOwners", trace.ranks(), "Finding operations", progress, (first, end, own) -> {
                    int firstLocation = trace.locations().first(first);
                    int endLocation = trace.locations().first(end);
                    Range some = new Range(own.ints("owners"), trace.calls().first(firstLocation));
                    if (own.isNew()) {
                        some.owners.allocate(trace.calls().first(endLocation) - some.firstCall);
                        IntStream.range(first, end)
                                .forEach(rank -> giveActions(rank, trace, structure.ownership(), some));
                        IntStream.range(firstLocation, endLocation)
                                .forEach(location ->
                                        adopt(trace.calls(), location, helpers, structure.operations(), some));
                    }
                    return some.owners;
                }));
    }

    private static BitSet helpersIn(Trace trace) {
        boolean lacksMessages = trace.summary().count(Damage.Kind.UNRECORDED_MESSAGES) > 0;
        BitSet helpers = new BitSet();
        IntStream.range(0, trace.definitions().pathCount())
                .filter(path -> onlyHelps(trace.definitions().roleOf(path), lacksMessages))
                .forEach(helpers::set);
        return helpers;
    }

    /** The owners of the calls from one on. */
    private record Range(IntColumn owners, int firstCall) {
        void give(int call, int operation) {
            if (call != Calls.NONE) {
                owners.set(call - firstCall, operation + 1);
            }
        }

        int of(int call) {
            return owners.get(call - firstCall) - 1;
        }
    }

    private static void giveActions(int rank, Trace trace, Ownership ownership, Range some) {
        Actions actions = trace.actions();
        for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
            int operation = ownership.ofAction(action);
            if (operation != Ownership.NONE) {
                Program.Kind kind = actions.kind(action);
                some.give(actions.call(action), operation);
                some.give(
                        kind == Program.Kind.COLLECTIVE
                                ? actions.completingCall(action)
                                : kind.sends()
                                        ? trace.messages().completingCall(actions.message(action))
                                        : trace.messages().postingCall(actions.message(action)),
                        operation);
            }
        }
    }

    /** At a grid's edge a call sends to nobody. But where messages went unrecorded, it may be of any operation. */
    private static boolean onlyHelps(Role role, boolean lacksMessages) {
        return role == Role.SENDRECV
                ? !lacksMessages
                : role.sends() || role.receives() || role.polls() || role == Role.PROBE || role == Role.IRECEIVE;
    }

    /** A call that has no message serves the operation that follows, or after the last the one before. */
    private static void adopt(Calls calls, int location, BitSet helpers, List<Operation> operations, Range some) {
        int before = Ownership.NONE;
        int open = calls.first(location);
        for (int call = open, end = calls.first(location + 1); call <= end; call++) {
            int owner = call == end ? Ownership.NONE : some.of(call);
            if (owner != Ownership.NONE || call == end) {
                boolean hasMessages = owner != Ownership.NONE
                        && operations.get(owner).volume().messages() > 0;
                for (; open < call; open++) {
                    if (helpers.get(calls.path(open))) {
                        some.give(open, hasMessages ? owner : before);
                    }
                }
                open = call + 1;
                before = hasMessages ? owner : before;
            }
        }
    }

    /** An operation's index, or {@link Ownership#NONE}. */
    public int of(int call) {
        return call == Calls.NONE ? Ownership.NONE : owners.get(parts.wholeOf(call)) - 1;
    }
}
