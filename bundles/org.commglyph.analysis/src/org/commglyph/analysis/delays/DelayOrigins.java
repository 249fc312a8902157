package org.commglyph.analysis.delays;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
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
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Ranks the places where delays start. A delay is a move's differential lateness, or that of its arrival, which a
 * collective's common end would hide. It is at most what the rank itself took longer than the quickest of its step,
 * without waiting or the tracer's pauses, since its move before. So a rank's first move, after its
 * start-up, is no origin.
 */
final class DelayOrigins {
    static final int MOST = 100;
    private static final Comparator<DelayOrigin> MILDEST_FIRST =
            Comparator.comparingLong(DelayOrigin::delay).thenComparingInt(origin -> -origin.move());

    private final Run run;
    private final Moves moves;
    private final Lateness lateness;
    private final Waits waits;
    private final Extent extent;

    private final boolean knowsWaits;

    private final BitSet usefulPaths;
    private final BitSet pausePaths = new BitSet();
    /**
     * What some ranks took themselves.
     *
     * @param own range after range of ranks, for each move since the move before; the others are for each step
     */
    private record Paces(List<LongColumn> own, long[] quickest, long[] secondQuickest, double[] sums, int[] counts) {
        void add(int step, long least, double sum, int count) {
            secondQuickest[step] = Math.min(secondQuickest[step], Math.max(quickest[step], least));
            quickest[step] = Math.min(quickest[step], least);
            sums[step] += sum;
            counts[step] += count;
        }

        /** Those of later ranks. */
        void addAll(Paces other) {
            own.addAll(other.own);
            for (int step = 0; step < counts.length; step++) {
                add(step, other.quickest[step], other.sums[step], other.counts[step]);
                secondQuickest[step] = Math.min(secondQuickest[step], other.secondQuickest[step]);
            }
        }
    }

    private DelayOrigins(Run run, Extent extent, Lateness lateness, Waits waits) {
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
    }

    /** The worst first. */
    static List<DelayOrigin> find(
            Run run, Extent extent, Lateness lateness, Waits waits, Kept kept, Progress progress) {
        try (Scratch room = run.trace().newScratch()) {
            return new DelayOrigins(run, extent, lateness, waits).find(kept.aside(room), progress);
        }
    }

    private List<DelayOrigin> find(Kept kept, Progress progress) {
        int ranks = run.trace().ranks();
        Paces sum = kept.sumRanges(
                "paces",
                ranks,
                Workers.tasksFor(moves.count(), 4L * run.steps().count()),
                "Finding delays",
                progress.between(0, 0.7),
                this::pacesOf,
                Paces::addAll);
        LongColumn taken = kept.longs("own", sum.own);
        return kept
                .inRanges(
                        "worst",
                        ranks,
                        "Finding delays",
                        progress.between(0.7, 1),
                        (from, to, own) -> own.list("origins", DelayOrigin.class, () -> worstOf(from, to, sum, taken)))
                .stream()
                .flatMap(List::stream)
                .sorted(MILDEST_FIRST.reversed())
                .limit(MOST)
                .toList();
    }

    private Paces pacesOf(int first, int end, Kept own) {
        int steps = run.steps().count();
        Paces some = new Paces(
                new ArrayList<>(List.of(own.longs("own"))),
                own.longArray("quickest", steps),
                own.longArray("secondQuickest", steps),
                own.doubleArray("sums", steps),
                own.intArray("counts", steps));
        if (own.isNew()) {
            Arrays.fill(some.quickest, Long.MAX_VALUE);
            Arrays.fill(some.secondQuickest, Long.MAX_VALUE);
            IntStream.range(first, end)
                    .filter(rank -> moves.first(rank) < moves.first(rank + 1))
                    .forEach(rank -> measure(rank, some));
        }
        return some;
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

    /** The rank has moves. */
    private void measure(int rank, Paces into) {
        int end = moves.first(rank + 1);
        Calls calls = run.trace().calls();
        boolean hasThreads = run.trace().locations().first(rank + 1)
                > run.trace().locations().first(rank) + 1;
        int row = waits.firstFrom(lateness.lastCall(moves.first(rank)) + 1);
        LongColumn own = into.own.get(0);
        own.add(0);
        for (int move = moves.first(rank) + 1; move < end; move++) {
            long since = Math.max(extent.runStart(), lateness.exit(move - 1));
            long taken = lateness.exit(move) - since;
            int call = lateness.lastCall(move);
            // A call of two moves waits in its second.
            int upTo = move + 1 < end && lateness.lastCall(move + 1) == call ? call - 1 : call;
            int before = lateness.lastCall(move - 1);
            boolean changesThread = call < before
                    || hasThreads && (before == Calls.NONE || calls.location(call) != calls.location(before));
            row = changesThread || move == moves.first(rank) + 1 && call == before ? waits.firstFrom(call) : row;
            for (; row < waits.count() && waits.call(row) <= upTo; row++) {
                taken -= waits.until(row) - waits.from(row);
            }
            if (!knowsWaits && call != Calls.NONE) {
                taken = timeOn(usefulPaths, rank, call, since, lateness.exit(move));
            } else if (!pausePaths.isEmpty()) {
                taken -= timeOn(pausePaths, rank, call, since, lateness.exit(move));
            }
            taken = Math.max(0, taken);
            own.add(taken);
            into.add(run.steps().of(move), taken, taken, 1);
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

    private List<DelayOrigin> worstOf(int firstRank, int endRank, Paces paces, LongColumn taken) {
        PriorityQueue<DelayOrigin> worst = new PriorityQueue<>(MILDEST_FIRST);
        for (int rank = firstRank; rank < endRank; rank++) {
            for (int move = moves.first(rank) + 1, end = moves.first(rank + 1); move < end; move++) {
                weigh(rank, move, taken.get(move), paces, worst);
            }
        }
        return List.copyOf(worst);
    }

    private void weigh(int rank, int move, long taken, Paces paces, PriorityQueue<DelayOrigin> worst) {
        int step = run.steps().of(move);
        // Among several ranks the very quickest is no measure, since it may be a master with other work.
        long most = taken - (paces.counts[step] < Threshold.RANKS ? paces.quickest : paces.secondQuickest)[step];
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
                    taken > 2 * (paces.sums[step] - taken) / (paces.counts[step] - 1)));
            if (worst.size() > MOST) {
                worst.remove();
            }
        }
    }
}
