package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.commglyph.analysis.formulas.Grid;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.PairIds;

/**
 * Cuts a rank's program into acts: the times that it takes part in an operation. An act ends where another operation
 * begins, or where a call turns to a partner that it has already served.
 *
 * @param operationOf by action
 * @param placeOf by path
 * @param lapOf by operation, how many shifts round a ring make one act; else 0
 */
record Acts(
        Actions actions,
        IntUnaryOperator operationOf,
        IntUnaryOperator placeOf,
        IntFunction<OperationKind> kindOf,
        IntUnaryOperator lapOf,
        Optional<ProcessGrid> grid) {
    /** Takes each act's first action, in program order. */
    interface Sink {
        void add(int operation, int action);
    }

    void forEach(int rank, Sink sink) {
        Long2IntOpenHashMap served = new Long2IntOpenHashMap();
        int current = Ownership.NONE;
        int burst = 1;
        long last = -1;
        int shifts = 0;
        for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
            Program.Kind kind = actions.kind(action);
            burst += kind.sends() || kind == Program.Kind.POST ? 0 : 1;
            int operation = operationOf.applyAsInt(action);
            if (operation == Ownership.NONE || kind == Program.Kind.RECEIVE && !countsReceives(operation)) {
                continue;
            }
            long channel = kind.sends()
                    ? PairIds.pack(placeOf.applyAsInt(actions.path(action)), actions.receiver(action))
                    : -1;
            boolean isBackAgain = channel == last && kind.sends() && isDoubled(rank, actions.receiver(action));
            boolean repeats = kind == Program.Kind.COLLECTIVE
                    || kindOf.apply(operation) == OperationKind.MASTER_WORKER
                    || kind.sends()
                            && !isBackAgain
                            && served.containsKey(channel)
                            && (served.get(channel) != burst
                                    || kindOf.apply(operation).isRooted())
                    || kind == Program.Kind.RECEIVE && served.containsKey(arrival(action));
            int lap = lapOf.applyAsInt(operation);
            if (operation != current || (lap > 0 ? shifts == lap : repeats)) {
                sink.add(operation, action);
                shifts = 0;
                served = served.isEmpty() ? served : new Long2IntOpenHashMap();
                isBackAgain = false;
            }
            served.put(kind == Program.Kind.RECEIVE ? arrival(action) : channel, burst);
            current = operation;
            shifts++;
            last = kind.sends() ? isBackAgain ? -1 : channel : last;
        }
    }

    private boolean countsReceives(int operation) {
        return kindOf.apply(operation).isRooted() && lapOf.applyAsInt(operation) == 0
                || kindOf.apply(operation) == OperationKind.WAVEFRONT;
    }

    private long arrival(int receive) {
        return PairIds.pack(-2, actions.sender(receive));
    }

    /** Whether two directions lead to one partner. */
    private boolean isDoubled(int rank, int partner) {
        return grid.isPresent()
                && grid.get().direction(rank, partner) != Grid.NO_DIRECTION
                && grid.get().weightOf(grid.get().direction(rank, partner)) > 1;
    }
}
