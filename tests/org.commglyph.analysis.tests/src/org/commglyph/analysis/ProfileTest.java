package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Wildcards;
import org.commglyph.analysis.profile.Bins;
import org.commglyph.analysis.profile.CallSums;
import org.commglyph.analysis.profile.Clusters;
import org.commglyph.analysis.profile.Extremes;
import org.commglyph.analysis.profile.Levels;
import org.commglyph.analysis.profile.Matrix;
import org.commglyph.analysis.profile.MessageSums;
import org.commglyph.analysis.profile.Profile;
import org.commglyph.analysis.profile.Readings;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.analysis.profile.Sums;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Timed;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Series;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class ProfileTest extends InSandbox {
    private static final int SHORT = 60;
    private static final int LONG = 4000;

    private record Interval(int rank, String name, int start, int end, List<String> callers) {}

    private static Scope whole(Run run) {
        return new Scope(run, Window.ALL, Filter.NONE, Progress.NONE);
    }

    /**
     * Calls within a time, each before its callees. A short run has few names, so that they recur. A long one has few
     * paths, so that it gets subtotals.
     */
    private static void nest(TraceBuilder builder, Random random, Interval outer, boolean isLong, List<Interval> all)
            throws IOException {
        int depth = outer.callers.size();
        for (int start = outer.start + random.nextInt(3);
                start < outer.end && (isLong ? depth < 3 : depth < 4 && random.nextInt(5) > 0); ) {
            boolean isRare = random.nextInt(300) == 0;
            int end = start
                    + random.nextInt(Math.min(outer.end - start + 1, isLong && !(isRare && depth == 0) ? 6 : LONG));
            Interval call = new Interval(
                    outer.rank,
                    "f" + (isLong && !isRare ? 2 * depth + random.nextInt(2) : random.nextInt(3)),
                    start,
                    end,
                    Stream.concat(outer.callers.stream(), Stream.of(outer.name)).toList());
            all.add(call);
            builder.event(start);
            builder.calls()
                    .enter(
                            call.rank,
                            start,
                            builder.definitions().define(Function.named(call.name, SourceLine.UNKNOWN)),
                            Definitions.NONE);
            nest(builder, random, call, isLong, all);
            builder.calls()
                    .leave(call.rank, end, builder.definitions().define(Function.named(call.name, SourceLine.UNKNOWN)));
            builder.event(end);
            start = end + random.nextInt(3);
        }
    }

    /** The answers come from looking at each nanosecond of each rank. */
    @Property(tries = 60, seed = "8")
    void timesInAnyWindowAreThoseOfEachNanosecond(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        boolean isLong = random.nextInt(3) == 0;
        int end = isLong ? LONG : SHORT;
        List<Interval> all = new ArrayList<>();
        try (Sandbox own = new Sandbox()) {
            Run run = own.analyse(own.build(builder -> {
                LongStream.of(0, end).forEach(builder::event);
                for (int rank = 0; rank < 3; rank++) {
                    nest(
                            builder,
                            random,
                            new Interval(builder.locations().add(rank, ""), "", 0, end, List.of()),
                            isLong,
                            all);
                }
            }));
            int from = random.nextInt(end);
            int to = from + 1 + random.nextInt(end - from);
            assertEquals(isLong, run.trace().subtotals().first(3) > 30);
            Map<String, Long> expected = new TreeMap<>();
            Scope scope =
                    new Scope(run, new Window(from, to), Filter.NONE.withFunctions(new Wildcards("f*")), Progress.NONE);
            Sums overTime = CallSums.overTime(scope, 1 + random.nextInt(7));
            for (int at = 3 * from; at < 3 * to; at++) {
                int rank = at % 3;
                int time = at / 3;
                List<String> open = all.stream()
                        .filter(call -> call.rank == rank && call.start <= time && time < call.end)
                        .map(Interval::name)
                        .toList();
                open.stream().distinct().forEach(name -> expected.merge("inclusive " + name, 1L, Long::sum));
                open.stream()
                        .skip(Math.max(0, open.size() - 1))
                        .forEach(name -> Stream.of(
                                        "exclusive",
                                        "rank " + rank,
                                        "bin " + overTime.bins().of(time))
                                .forEach(key -> expected.merge(key + " " + name, 1L, Long::sum)));
            }
            all.stream()
                    .filter(call -> call.start <= to && (call.start >= from || call.end > from))
                    .forEach(call -> {
                        expected.merge("calls " + call.name, 1L, Long::sum);
                        expected.merge(
                                "longest " + call.name,
                                (long) Math.min(to, call.end) - Math.max(from, call.start),
                                Math::max);
                    });
            expected.values().removeIf(sum -> sum == 0);

            assertEquals(expected, found(scope, overTime));
        }
    }

    private static Map<String, Long> found(Scope scope, Sums overTime) {
        Map<String, Long> found = new TreeMap<>();
        Profile profile = scope.profile();
        Calls calls = scope.run().trace().calls();
        IntFunction<String> name = scope.functions()::name;
        for (Profile.Totals each : profile.functions()) {
            found.putAll(Map.of(
                    "inclusive " + name.apply(each.function()),
                    each.inclusive(),
                    "exclusive " + name.apply(each.function()),
                    each.exclusive(),
                    "calls " + name.apply(each.function()),
                    each.calls(),
                    "longest " + name.apply(each.function()),
                    Math.min(scope.to(), calls.end(each.longest()))
                            - Math.max(scope.from(), calls.start(each.longest()))));
        }
        profile.places()
                .forEach(rank -> profile.forEach(
                        rank, (function, nanos) -> found.put("rank " + rank + " " + name.apply(function), nanos)));
        overTime.series()
                .forEach(function -> IntStream.range(0, overTime.bins().count())
                        .forEach(bin ->
                                found.put("bin " + bin + " " + name.apply(function), overTime.amount(function, bin))));
        found.values().removeIf(sum -> sum == 0);
        return found;
    }

    @Test
    void aPlantedOutlierAmong16384RanksIsFirstAndEachKindOfRankHasAnExemplar() throws IOException {
        // Every fourth rank works longer, all differ by up to 20, and rank 9,001 spends 2,000 of its waiting on work.
        Random random = new Random(3);
        Timed program = new Timed(16_384);
        IntStream.range(0, 16_384).forEach(rank -> {
            long work = 5000 + (rank % 4 == 0 ? 500 : 0) + random.nextInt(20) + (rank == 9001 ? 2000 : 0);
            program.call(rank, "work", 0, work).call(rank, "MPI_Finalize", work, 8000);
        });
        Profile profile = whole(sandbox.analyse(sandbox.build(program))).profile();
        Clusters clusters = new Clusters(profile);

        assertEquals(
                9001, new Extremes(profile, clusters::distance, true).places().get(0));
        assertEquals(
                9001,
                new Extremes(
                                profile,
                                place -> profile.timeIn(
                                        place,
                                        id -> !profile.scope().functions().isUseful(id)),
                                false)
                        .places()
                        .get(0));
        assertEquals(
                List.of(4096, 12_287, 1),
                Stream.<IntPredicate>of(
                                rank -> rank % 4 == 0, rank -> rank % 4 != 0 && rank != 9001, rank -> rank == 9001)
                        .map(kind -> clusters.all().stream()
                                .filter(cluster -> kind.test(cluster.exemplar()))
                                .mapToInt(Clusters.Cluster::size)
                                .sum())
                        .toList());
        assertEquals(clusters.all(), new Clusters(profile).all());
    }

    @Test
    void aFilterOnMessagesKeepsThoseAndTheCallsThatHaveThem() throws IOException {
        Run run = sandbox.analyse(sandbox.build(new Timed(2)
                .send(0, "MPI_Send", 0, 10, 1, 8)
                .send(0, "MPI_Send", 20, 50, 1, 4096)
                .receive(1, "MPI_Recv", 0, 15, 0)
                .receive(1, "MPI_Recv", 15, 60, 0)));
        Scope scope = new Scope(
                run,
                new Window(0, 60),
                new Filter(
                        Numbers.parse("0"), Wildcards.ALL, Set.of(), Wildcards.ALL, Numbers.ALL, Numbers.parse("1kB-")),
                Progress.NONE);
        Bins.Even ranks = Matrix.blocks(0, 2, 2);

        assertEquals(
                List.of(List.of(1L, 30L)),
                scope.profile().functions().stream()
                        .map(each -> List.of(each.calls(), each.exclusive()))
                        .toList());
        assertEquals(
                List.of(new Matrix.Cell(0, 1, 1, 4096, 1)),
                Matrix.ofMessages(scope, ranks, ranks).cells().toList());
        assertEquals(0, new MessageSums(scope, true, true).overTime(2).series().count());
    }

    @Test
    void aCountersMeanWeighsReadingsByHowLongTheyHold() throws IOException {
        // From 5 to 25, rank 0 has 10 for 5 and 30 for 15, and rank 1 has 70 for the last 5: (50 + 450 + 350) / 25.
        Run run = sandbox.analyse(sandbox.build(builder -> {
            int memory = builder.samples().define("Memory", "B", Series.Kind.COUNTER);
            LongStream.of(0, 40).forEach(builder::event);
            builder.samples().add(builder.locations().add(0, ""), 0, memory, 10);
            builder.samples().add(0, 10, memory, 30);
            builder.samples().add(builder.locations().add(1, ""), 20, memory, 70);
        }));
        assertEquals(
                List.of(new Levels.Level(5, 25, 10, 34, 70, 1)),
                Levels.of(
                        new Scope(run, new Window(5, 25), Filter.NONE, Progress.NONE),
                        new Readings(run.trace(), "Memory", false),
                        1));
    }

    @Property(seed = "8")
    void aValueLiesBetweenTheEdgesOfItsBin(@ForAll long drawn) {
        long value = (drawn & Long.MAX_VALUE) / 2;
        for (Bins bins : List.of(Bins.Growing.SIZES, Bins.Growing.DURATIONS)) {
            assertTrue(bins.start(bins.of(value)) <= value && value < bins.start(bins.of(value) + 1));
        }
    }
}
