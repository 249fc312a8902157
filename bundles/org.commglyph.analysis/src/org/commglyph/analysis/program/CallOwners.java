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
import org.commglyph.trace.work.Workers;

/** Says which operation each MPI call serves. */
public final class CallOwners {
    /** Each is one more than an operation's index. */
    private final IntColumn owners;

    private final WaitParts parts;

    public CallOwners(Structure structure, WaitParts parts, Kept kept, Progress progress) {
        this.parts = parts;
        owners = kept.ints("callOwners");
        if (kept.isNew()) {
            find(structure, progress);
        }
    }

    private void find(Structure structure, Progress progress) {
        Trace trace = structure.run().trace();
        owners.allocate(trace.calls().count());
        BitSet helpers = new BitSet();
        IntStream.range(0, trace.definitions().pathCount())
                .filter(path -> onlyHelps(
                        trace.definitions().roleOf(path), trace.summary().count(Damage.Kind.UNRECORDED_MESSAGES) > 0))
                .forEach(helpers::set);
        Workers.forRanks(trace.ranks(), "Finding operations", progress, rank -> {
            giveActions(rank, trace, structure.ownership());
            IntStream.range(trace.locations().first(rank), trace.locations().first(rank + 1))
                    .forEach(location -> adopt(trace.calls(), location, helpers, structure.operations()));
        });
    }

    private void giveActions(int rank, Trace trace, Ownership ownership) {
        Actions actions = trace.actions();
        for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
            int operation = ownership.ofAction(action);
            if (operation != Ownership.NONE) {
                Program.Kind kind = actions.kind(action);
                give(actions.call(action), operation);
                give(
                        kind == Program.Kind.COLLECTIVE
                                ? actions.completingCall(action)
                                : kind.sends()
                                        ? trace.messages().completingCall(actions.message(action))
                                        : trace.messages().postingCall(actions.message(action)),
                        operation);
            }
        }
    }

    private void give(int call, int operation) {
        if (call != Calls.NONE) {
            owners.set(call, operation + 1);
        }
    }

    /** At a grid's edge a call sends to nobody. But where messages went unrecorded, it may be of any operation. */
    private static boolean onlyHelps(Role role, boolean lacksMessages) {
        return role == Role.SENDRECV
                ? !lacksMessages
                : role.sends() || role.receives() || role.polls() || role == Role.PROBE || role == Role.IRECEIVE;
    }

    /** A call that has no message serves the operation that follows, or after the last the one before. */
    private void adopt(Calls calls, int location, BitSet helpers, List<Operation> operations) {
        int before = 0;
        int open = calls.first(location);
        for (int call = open, end = calls.first(location + 1); call <= end; call++) {
            int owner = call == end ? 0 : owners.get(call);
            if (owner > 0 || call == end) {
                boolean hasMessages =
                        owner > 0 && operations.get(owner - 1).volume().messages() > 0;
                for (; open < call; open++) {
                    if (helpers.get(calls.path(open))) {
                        owners.set(open, hasMessages ? owner : before);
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
