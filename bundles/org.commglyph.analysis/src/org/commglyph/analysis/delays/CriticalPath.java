package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.functions.Exclusive;
import org.commglyph.analysis.program.Extent;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The chain of work that sets the run's length. It is walked back from the last rank to finish, and changes rank at
 * each wait.
 */
public final class CriticalPath {
    /**
     * A stretch on one thread.
     *
     * @param firstStep that of the first move that ends within it or later
     */
    public record Segment(int rank, int location, long from, long to, int firstStep, int lastStep) {}

    /**
     * A function's own time on the path, without its callees'.
     *
     * @param mean the same over all ranks' main threads
     */
    public record FunctionShare(Function function, long nanos, long mean) {
        /** What the path would lose if all ranks took equally long in the function. */
        public long imbalance() {
            return Math.max(0, nanos - mean);
        }
    }

    /** A rank's time on the path, and its longest stretch. */
    public record RankShare(int rank, long nanos, Segment longest) {}

    private final Run run;
    private final Trace trace;
    private final Extent extent;
    private final Lateness lateness;
    private final List<Segment> segments = new ArrayList<>();
    private final List<FunctionShare> functions;
    private final long length;

    CriticalPath(Run run, Extent extent, Lateness lateness, Waits waits, Kept kept, Progress progress) {
        this.run = run;
        this.extent = extent;
        this.lateness = lateness;
        trace = run.trace();
        extent.active()
                .filter(rank -> extent.finish(rank) == extent.runEnd())
                .findFirst()
                .ifPresent(rank -> walk(rank, waits));
        Collections.reverse(segments);
        length = segments.stream().mapToLong(each -> each.to - each.from).sum();
        long[] onPath = kept.longArray("onPath", trace.definitions().functionCount());
        long[] everywhere = kept.longArray("everywhere", onPath.length);
        if (kept.isNew()) {
            segments.forEach(each -> profile(each.location, each.from, each.to, onPath));
        }
        kept.foldRanges(
                "profile",
                trace.ranks(),
                Workers.tasksFor(trace.calls().count(), onPath.length),
                "Finding the critical path",
                progress,
                this::profileOf,
                some -> Arrays.setAll(everywhere, function -> everywhere[function] + some[function]));
        functions = sharesOf(onPath, everywhere);
    }

    private void walk(int lastRank, Waits waits) {
        Calls calls = trace.calls();
        // Each wait is taken once, so that clocks that still disagree cannot lead in a circle.
        Int2IntOpenHashMap limits = new Int2IntOpenHashMap();
        int rank = lastRank;
        int location = trace.locations().first(rank);
        for (long now = extent.runEnd(); now > extent.runStart(); ) {

            int row = Math.min(
                            waits.firstFrom(calls.firstFrom(location, now)),
                            limits.getOrDefault(location, Integer.MAX_VALUE))
                    - 1;
            if (row < 0 || waits.call(row) < calls.first(location)) {
                add(rank, location, extent.runStart(), now);
                return;
            }
            Wait wait = waits.get(row);
            long resumed = Math.max(extent.runStart(), Math.min(now, wait.until()));
            add(rank, location, resumed, now);
            limits.put(location, row);
            now = resumed;
            rank = wait.causeRank();
            location = calls.location(wait.causeCall());
        }
    }

    private void add(int rank, int location, long from, long to) {
        if (from < to) {
            segments.add(new Segment(rank, location, from, to, stepAt(rank, from), stepAt(rank, to)));
        }
    }

    private int stepAt(int rank, long time) {
        Moves moves = run.steps().moves();
        int move = Math.min(moves.first(rank + 1) - 1, lateness.firstFrom(rank, time + 1));
        return move < moves.first(rank) ? 0 : run.steps().of(move);
    }

    /** Each function's time on the main threads of some ranks. */
    private long[] profileOf(int first, int end, Kept own) {
        long[] nanos = own.longArray("nanos", trace.definitions().functionCount());
        if (own.isNew()) {
            extent.active(first, end)
                    .forEach(rank ->
                            profile(trace.locations().first(rank), extent.begin(rank), extent.finish(rank), nanos));
        }
        return nanos;
    }

    private void profile(int location, long start, long end, long[] nanos) {
        Definitions definitions = trace.definitions();
        Exclusive.walk(
                trace.calls(),
                location,
                start,
                end,
                (path, from, to) -> nanos[definitions.functionOf(path)] += to - from);
    }

    private List<FunctionShare> sharesOf(long[] onPath, long[] everywhere) {
        Definitions definitions = trace.definitions();
        long ranks = Math.max(1, extent.active().count());
        // A tracer may define one function several times.
        Map<String, List<Integer>> byName = IntStream.range(0, onPath.length)
                .boxed()
                .collect(Collectors.groupingBy(
                        id -> definitions.function(id).name(), TreeMap::new, Collectors.toList()));
        return byName.values().stream()
                .map(ids -> new FunctionShare(
                        definitions.function(ids.get(0)),
                        ids.stream().mapToLong(id -> onPath[id]).sum(),
                        ids.stream().mapToLong(id -> everywhere[id]).sum() / ranks))
                .filter(share -> share.nanos > 0)
                .sorted(Comparator.comparingLong(share -> -share.nanos))
                .toList();
    }

    /** In the order of time. */
    public List<Segment> segments() {
        return Collections.unmodifiableList(segments);
    }

    public long length() {
        return length;
    }

    public long imbalance() {
        return functions.stream().mapToLong(FunctionShare::imbalance).sum();
    }

    /** The longest first. */
    public List<FunctionShare> functions() {
        return functions;
    }

    /** The longest first. */
    public List<RankShare> ranks() {
        Map<Integer, RankShare> shares = new TreeMap<>();
        segments.forEach(each -> shares.merge(
                each.rank,
                new RankShare(each.rank, each.to - each.from, each),
                (sum, more) -> new RankShare(
                        sum.rank,
                        sum.nanos + more.nanos,
                        more.nanos > sum.longest.to - sum.longest.from ? more.longest : sum.longest)));
        return shares.values().stream()
                .sorted(Comparator.comparingLong(share -> -share.nanos))
                .toList();
    }
}
