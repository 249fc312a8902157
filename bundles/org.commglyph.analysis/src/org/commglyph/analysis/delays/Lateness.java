package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.BitSet;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.program.Extent;
import org.commglyph.order.steps.Moves;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * How much later each move ends than the first of its step, and how much of that is new. After Isaacs and others.
 */
public final class Lateness {
    private final Trace trace;
    private final Steps steps;
    private final Moves moves;
    private final Extent extent;
    /** For each move. */
    private final LongColumn exits;

    private final Firsts firsts;

    /**
     * For each step, when the first of some moves begins and when the first ends.
     *
     * @param shared the steps that have more than one of them
     */
    private record Firsts(long[] enters, long[] exits, BitSet shared) implements Workers.Sums<Firsts> {
        Firsts(int steps) {
            this(new long[steps], new long[steps], new BitSet());
            clear();
        }

        void clear() {
            Arrays.fill(enters, Long.MAX_VALUE);
            Arrays.fill(exits, Long.MAX_VALUE);
        }

        void add(int step, long enter, long exit) {
            if (enters[step] != Long.MAX_VALUE) {
                shared.set(step);
            }
            enters[step] = Math.min(enters[step], enter);
            exits[step] = Math.min(exits[step], exit);
        }

        @Override
        public void addAll(Firsts other) {
            for (int step = 0; step < enters.length; step++) {
                if (other.enters[step] != Long.MAX_VALUE) {
                    add(step, other.enters[step], other.exits[step]);
                }
            }
            shared.or(other.shared);
        }
    }

    Lateness(Run run, Extent extent, Kept kept, Progress progress) {
        this.extent = extent;
        trace = run.trace();
        steps = run.steps();
        moves = steps.moves();
        exits = kept.longs("exits");
        firsts = new Firsts(
                kept.longArray("firstEnters", steps.count()),
                kept.longArray("firstExits", steps.count()),
                kept.bits("sharedSteps"));
        if (!kept.isNew()) {
            return;
        }
        exits.reserve(moves.count());
        firsts.clear();

        Workers.sumRanks(
                trace.ranks(),
                Workers.tasksFor(moves.count(), 2L * steps.count()),
                "Finding lateness",
                progress,
                firsts,
                () -> new Firsts(steps.count()),
                (some, rank) -> time(rank, some));
    }

    /** A call that both sends and receives is two moves, which part where it sends. */
    private void time(int rank, Firsts into) {
        Actions actions = trace.actions();
        for (int move = moves.first(rank), end = moves.first(rank + 1); move < end; move++) {
            int last = moves.lastAction(move);

            boolean isFollowed = move + 1 < end && actions.call(last) == actions.call(moves.firstAction(move + 1));
            long enter = enterOf(move, rank);
            long exit = Math.max(
                    enter, isInMpi(last) && !isFollowed ? trace.calls().end(actions.call(last)) : timeOf(last, rank));

            exits.set(move, exit);
            into.add(steps.of(move), enter, exit);
        }
    }

    /** The moves before it have their exits. */
    private long enterOf(int move, int rank) {
        int first = moves.firstAction(move);
        int call = trace.actions().call(first);
        return !isInMpi(first)
                ? timeOf(first, rank)
                : move > moves.first(rank) && call == lastCall(move - 1)
                        ? exits.get(move - 1)
                        : trace.calls().start(call);
    }

    private boolean isInMpi(int action) {
        return trace.definitions().roleOf(trace.actions().path(action)).isMpi();
    }

    private long timeOf(int action, int rank) {
        Actions actions = trace.actions();
        Program.Kind kind = actions.kind(action);
        if (!kind.hasMessage()) {
            return actions.call(action) == Calls.NONE
                    ? extent.begin(rank)
                    : trace.calls().end(actions.call(action));
        }
        return (kind.sends()
                ? trace.messages().sendTime(actions.message(action))
                : trace.messages().receiveTime(actions.message(action)));
    }

    public long of(int move) {
        return exits.get(move) - firsts.exits[steps.of(move)];
    }

    /** Its lateness less the largest among the move before it and the sends that it receives; never negative. */
    public long differential(int move) {
        Actions actions = trace.actions();
        long inherited = move == moves.first(moves.rankOf(move)) ? 0 : of(move - 1);
        for (int action = moves.firstAction(move); action <= moves.lastAction(move); action++) {
            int send = actions.kind(action) == Program.Kind.RECEIVE
                    ? trace.messages().send(actions.message(action))
                    : Actions.NONE;
            inherited = send == Actions.NONE ? inherited : Math.max(inherited, of(moves.of(send)));
        }
        return Math.max(0, of(move) - inherited);
    }

    /** How much later it begins than the first of its step. */
    long onArrival(int move) {
        return enterOf(move, moves.rankOf(move)) - firsts.enters[steps.of(move)];
    }

    /** One that is alone in its step is never late, whenever it comes. */
    boolean isAlone(int move) {
        return !firsts.shared.get(steps.of(move));
    }

    long exit(int move) {
        return exits.get(move);
    }

    /** The rank's first move that ends at a time or later; else the end of its moves. */
    int firstFrom(int rank, long time) {
        return exits.firstAtLeast(moves.first(rank), moves.first(rank + 1), time);
    }

    int lastCall(int move) {
        return trace.actions().call(moves.lastAction(move));
    }
}
