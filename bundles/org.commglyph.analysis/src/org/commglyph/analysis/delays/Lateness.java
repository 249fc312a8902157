package org.commglyph.analysis.delays;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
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

    /** For each step, when its first move begins and when its first ends, and whether it has several. */
    private final LongColumn firstEnters;

    private final LongColumn firstExits;
    private final BitSet shared;

    /** The same for the moves of some ranks. */
    private record Range(LongColumn exits, long[] firstEnters, long[] firstExits, BitSet shared) {
        void add(int step, long enter, long exit) {
            exits.add(exit);
            if (firstEnters[step] != Long.MAX_VALUE) {
                shared.set(step);
            }
            firstEnters[step] = Math.min(firstEnters[step], enter);
            firstExits[step] = Math.min(firstExits[step], exit);
        }
    }

    Lateness(Run run, Extent extent, Kept kept, Progress progress) {
        this.extent = extent;
        trace = run.trace();
        steps = run.steps();
        moves = steps.moves();
        firstEnters = kept.longs("firstEnters");
        firstExits = kept.longs("firstExits");
        shared = kept.bits("shared");
        for (int step = 0; kept.isNew() && step < steps.count(); step++) {
            firstEnters.add(Long.MAX_VALUE);
            firstExits.add(Long.MAX_VALUE);
        }
        List<LongColumn> pieces = new ArrayList<>();
        kept.foldRanges(
                "exits",
                trace.ranks(),
                Workers.tasksFor(moves.count(), 2L * steps.count()),
                "Finding lateness",
                progress,
                this::rangeOf,
                some -> {
                    pieces.add(some.exits);
                    addFirsts(some);
                });
        exits = kept.longs("exits", pieces);
    }

    private void addFirsts(Range some) {
        shared.or(some.shared);
        for (int step = 0; step < steps.count(); step++) {
            if (firstEnters.get(step) != Long.MAX_VALUE && some.firstEnters[step] != Long.MAX_VALUE) {
                shared.set(step);
            }
            firstEnters.set(step, Math.min(firstEnters.get(step), some.firstEnters[step]));
            firstExits.set(step, Math.min(firstExits.get(step), some.firstExits[step]));
        }
    }

    private Range rangeOf(int first, int end, Kept own) {
        Range some = new Range(
                own.longs("exits"),
                own.longArray("firstEnters", steps.count()),
                own.longArray("firstExits", steps.count()),
                own.bits("shared"));
        if (own.isNew()) {
            Arrays.fill(some.firstEnters, Long.MAX_VALUE);
            Arrays.fill(some.firstExits, Long.MAX_VALUE);
            IntStream.range(first, end).forEach(rank -> time(rank, some));
        }
        return some;
    }

    /** A call that both sends and receives is two moves, which part where it sends. */
    private void time(int rank, Range into) {
        Actions actions = trace.actions();
        long exit = 0;
        for (int move = moves.first(rank), end = moves.first(rank + 1); move < end; move++) {
            int last = moves.lastAction(move);

            boolean isFollowed = move + 1 < end && actions.call(last) == actions.call(moves.firstAction(move + 1));
            long enter = enterOf(move, rank, exit);
            exit = Math.max(
                    enter, isInMpi(last) && !isFollowed ? trace.calls().end(actions.call(last)) : timeOf(last, rank));

            into.add(steps.of(move), enter, exit);
        }
    }

    private long enterOf(int move, int rank, long exitBefore) {
        int first = moves.firstAction(move);
        int call = trace.actions().call(first);
        return !isInMpi(first)
                ? timeOf(first, rank)
                : move > moves.first(rank) && call == lastCall(move - 1)
                        ? exitBefore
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
        return exits.get(move) - firstExits.get(steps.of(move));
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
        return enterOf(move, moves.rankOf(move), exits.get(Math.max(0, move - 1))) - firstEnters.get(steps.of(move));
    }

    /** One that is alone in its step is never late, whenever it comes. */
    boolean isAlone(int move) {
        return !shared.get(steps.of(move));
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
