package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.functions.Exclusive;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.analysis.program.Extent;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Role;
import org.commglyph.trace.Threshold;

/**
 * Ranks the places where delays start. A delay is a move's differential lateness, or that of its arrival, which a
 * collective's common end would hide. It is at most what the rank itself took longer than the quickest of its step,
 * without waiting or the tracer's pauses, since its move before. So a rank's first move, after its
 * start-up, is no origin.
 */
final class DelayOrigins {
    static final int MOST = 100;

    private final Run run;
    private final Moves moves;
    private final Lateness lateness;
    private final Waits waits;
    private final Extent extent;

    private final boolean knowsWaits;

    private final BitSet usefulPaths;
    private final BitSet pausePaths = new BitSet();
    private final long[] quickest;
    private final long[] secondQuickest;
    private final double[] sums;
    private final int[] counts;
    private final PriorityQueue<DelayOrigin> worst = new PriorityQueue<>(
            Comparator.comparingLong(DelayOrigin::delay).thenComparingInt(origin -> -origin.move()));

    private interface Visitor {
        void visit(int rank, int move, long own);
    }

    DelayOrigins(Run run, Extent extent, Lateness lateness, Waits waits) {
        this.run = run;
        this.extent = extent;
        knowsWaits = knowsWaits(run);
        usefulPaths = new Functions(run.trace()).usefulPaths();
        Definitions definitions = run.trace().definitions();
        IntStream.range(0, definitions.pathCount())
                .filter(path -> definitions.roleOf(path) == Role.PAUSE)
                .forEach(pausePaths::set);
        this.lateness = lateness;
        this.waits = waits;
        moves = run.steps().moves();
        quickest = new long[run.steps().count()];
        sums = new double[quickest.length];
        counts = new int[quickest.length];
        Arrays.fill(quickest, Long.MAX_VALUE);
        secondQuickest = quickest.clone();
        IntStream.range(0, run.trace().ranks()).forEach(rank -> visit(rank, this::measure));
        IntStream.range(0, run.trace().ranks()).forEach(rank -> visit(rank, this::weigh));
    }

    /**
     * Whether the waits are all that holds a rank up. Not with inferred receives or chares, nor with non-blocking
     * collectives, which may go on only while their members are in MPI.
     */
    static boolean knowsWaits(Run run) {
        return !run.trace().isCharm()
                && run.trace().summary().count(Damage.Kind.INFERRED_RECEIVE) == 0
                && run.patterns().all().stream()
                        .noneMatch(pattern -> pattern.formula() instanceof Collective own && !own.blocks());
    }

    private void visit(int rank, Visitor visitor) {
        int end = moves.first(rank + 1);
        Calls calls = run.trace().calls();
        boolean hasThreads = run.trace().locations().first(rank + 1)
                > run.trace().locations().first(rank) + 1;
        int row = moves.first(rank) < end ? waits.firstFrom(lateness.lastCall(moves.first(rank)) + 1) : 0;
        for (int move = moves.first(rank) + 1; move < end; move++) {
            long since = Math.max(extent.runStart(), lateness.exit(move - 1));
            long own = lateness.exit(move) - since;
            int call = lateness.lastCall(move);
            // A call of two moves waits in its second.
            int upTo = move + 1 < end && lateness.lastCall(move + 1) == call ? call - 1 : call;
            int before = lateness.lastCall(move - 1);
            boolean changesThread = call < before
                    || hasThreads && (before == Calls.NONE || calls.location(call) != calls.location(before));
            row = changesThread || move == moves.first(rank) + 1 && call == before ? waits.firstFrom(call) : row;
            for (; row < waits.count() && waits.call(row) <= upTo; row++) {
                own -= waits.until(row) - waits.from(row);
            }
            visitor.visit(
                    rank,
                    move,
                    knowsWaits || call == Calls.NONE
                            ? Math.max(
                                    0,
                                    own
                                            - (pausePaths.isEmpty()
                                                    ? 0
                                                    : timeOn(pausePaths, rank, call, since, lateness.exit(move))))
                            : timeOn(usefulPaths, rank, call, since, lateness.exit(move)));
        }
    }

    /** On a call's thread, between two times. */
    private long timeOn(BitSet paths, int rank, int call, long from, long to) {
        Calls calls = run.trace().calls();
        int main = run.trace().locations().first(rank);
        long[] sum = {0};
        Exclusive.walk(
                calls,
                call < calls.first(main + 1) ? main : calls.location(call),
                from,
                to,
                (path, start, end) -> sum[0] += paths.get(path) ? end - start : 0);
        return sum[0];
    }

    private void measure(int rank, int move, long own) {
        int step = run.steps().of(move);
        secondQuickest[step] = Math.min(secondQuickest[step], Math.max(quickest[step], own));
        quickest[step] = Math.min(quickest[step], own);
        sums[step] += own;
        counts[step]++;
    }

    private void weigh(int rank, int move, long own) {
        int step = run.steps().of(move);
        // Among several ranks the very quickest is no measure, since it may be a master with other work.
        long most = own - (counts[step] < Threshold.RANKS ? quickest[step] : secondQuickest[step]);
        long least = worst.size() < MOST ? 0 : worst.element().delay();
        long delay = most <= least
                ? 0
                : Math.min(
                        most, Math.max(lateness.differential(move), lateness.onArrival(move) - lateness.of(move - 1)));
        if (delay > least) {
            worst.add(new DelayOrigin(
                    rank,
                    step,
                    move,
                    run.trace().actions().call(moves.firstAction(move)),
                    delay,
                    own > 2 * (sums[step] - own) / (counts[step] - 1)));
            if (worst.size() > MOST) {
                worst.remove();
            }
        }
    }

    /** The worst first. */
    List<DelayOrigin> list() {
        return worst.stream()
                .sorted(Objects.requireNonNull(worst.comparator()).reversed())
                .toList();
    }
}
