package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.program.Extent;
import org.commglyph.analysis.steps.Operations;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * How much later each operation ends than the first of its step, and how much of that is new. After Isaacs and others.
 */
public final class Lateness {
    private final Trace trace;
    private final Steps steps;
    private final Operations operations;
    private final Extent extent;
    /** For each operation. */
    private final LongColumn enters;

    private final LongColumn exits;
    private final long[] firstEnters;
    private final long[] firstExits;
    /** The steps that have more than one operation. */
    private final BitSet sharedSteps = new BitSet();

    private final LongColumn differentials;

    Lateness(Run run, Extent extent, Scratch scratch, Progress progress) {
        this.extent = extent;
        trace = run.trace();
        steps = run.steps();
        operations = steps.operations();
        enters = scratch.longs(operations.count());
        exits = scratch.longs(operations.count());
        differentials = scratch.longs(operations.count());
        firstEnters = new long[steps.count()];
        firstExits = new long[steps.count()];
        Arrays.fill(firstEnters, Long.MAX_VALUE);
        Arrays.fill(firstExits, Long.MAX_VALUE);
        IntStream.range(0, trace.ranks()).forEach(this::time);
        for (int rank = 0; rank < trace.ranks(); rank++) {
            progress.at("Finding lateness", (double) rank / trace.ranks());
            differentiate(rank);
        }
    }

    /** A call that both sends and receives is two operations, which part where it sends. */
    private void time(int rank) {
        Actions actions = trace.actions();
        for (int operation = operations.first(rank), end = operations.first(rank + 1); operation < end; operation++) {
            int first = operations.firstAction(operation);
            int last = operations.lastAction(operation);
            boolean follows = operation > operations.first(rank) && actions.call(first) == lastCall(operation - 1);
            boolean isFollowed =
                    operation + 1 < end && actions.call(last) == actions.call(operations.firstAction(operation + 1));
            long enter = !isInMpi(first)
                    ? timeOf(first, rank)
                    : follows ? exits.get(operation - 1) : trace.calls().start(actions.call(first));
            long exit = Math.max(
                    enter, isInMpi(last) && !isFollowed ? trace.calls().end(actions.call(last)) : timeOf(last, rank));
            enters.set(operation, enter);
            exits.set(operation, exit);
            int step = steps.of(operation);
            if (firstEnters[step] != Long.MAX_VALUE) {
                sharedSteps.set(step);
            }
            firstEnters[step] = Math.min(firstEnters[step], enter);
            firstExits[step] = Math.min(firstExits[step], exit);
        }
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

    private void differentiate(int rank) {
        Actions actions = trace.actions();
        for (int operation = operations.first(rank), end = operations.first(rank + 1); operation < end; operation++) {
            long inherited = operation == operations.first(rank) ? 0 : of(operation - 1);
            for (int action = operations.firstAction(operation); action <= operations.lastAction(operation); action++) {
                int send = actions.kind(action) == Program.Kind.RECEIVE
                        ? trace.messages().send(actions.message(action))
                        : Actions.NONE;
                inherited = send == Actions.NONE ? inherited : Math.max(inherited, of(operations.of(send)));
            }
            differentials.set(operation, Math.max(0, of(operation) - inherited));
        }
    }

    public long of(int operation) {
        return exits.get(operation) - firstExits[steps.of(operation)];
    }

    /** Its lateness less the largest among the operation before it and the sends that it receives; never negative. */
    public long differential(int operation) {
        return differentials.get(operation);
    }

    /** How much later it begins than the first of its step. */
    long onArrival(int operation) {
        return enters.get(operation) - firstEnters[steps.of(operation)];
    }

    /** One that is alone in its step is never late, whenever it comes. */
    boolean isAlone(int operation) {
        return !sharedSteps.get(steps.of(operation));
    }

    long exit(int operation) {
        return exits.get(operation);
    }

    /** The rank's first operation that ends at a time or later; else the end of its operations. */
    int firstFrom(int rank, long time) {
        return exits.firstAtLeast(operations.first(rank), operations.first(rank + 1), time);
    }

    int lastCall(int operation) {
        return trace.actions().call(operations.lastAction(operation));
    }
}
