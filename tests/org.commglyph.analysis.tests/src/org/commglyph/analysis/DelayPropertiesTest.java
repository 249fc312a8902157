package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.commglyph.analysis.delays.CriticalPath;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.analysis.delays.Wait;
import org.commglyph.analysis.delays.WaitKind;
import org.commglyph.analysis.delays.WaitTotals;
import org.commglyph.analysis.program.Extent;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Timed;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;

/** On simulated programs of random shifts and collectives, with random work, sizes and clocks. */
class DelayPropertiesTest {
    private record Simulated(Timed program, int ranks, long lateSenders) {}

    /** A message takes 5 to 20, and a collective 10 after its last member. */
    private static Simulated simulate(Random random) {
        int ranks = 2 + random.nextInt(7);
        Timed program = new Timed(ranks).init();
        long[] now = new long[ranks];
        long lateSenders = 0;
        for (int round = random.nextInt(12); round >= 0; round--) {
            Arrays.setAll(now, rank -> now[rank] + random.nextInt(random.nextInt(8) == 0 ? 2000 : 100));
            long[] starts = now.clone();
            if (random.nextInt(3) == 0) {
                Arrays.fill(now, LongStream.of(starts).max().orElseThrow() + 10);
                String name = List.of("Barrier", "Allreduce", "Bcast", "Reduce").get(random.nextInt(4));
                if (random.nextBoolean()) {
                    program.collective("MPI_" + name, random.nextInt(ranks), inTurn(starts, now));
                } else {
                    long[] waits = IntStream.range(0, ranks)
                            .mapToLong(rank -> random.nextLong(starts[rank], now[rank]))
                            .toArray();
                    program.collective(
                                    "MPI_I" + name.toLowerCase(Locale.ROOT),
                                    random.nextInt(ranks),
                                    inTurn(starts, starts))
                            .completion("MPI_Wait", inTurn(waits, now));
                }
                continue;
            }
            int stride = 1 + random.nextInt(ranks - 1);
            for (int rank = 0; rank < ranks; rank++) {
                int from = Math.floorMod(rank - stride, ranks);
                now[rank] = Math.max(starts[rank] + 3, starts[from] + 6 + random.nextInt(16));
                lateSenders += Math.max(0, starts[from] + 1 - (starts[rank] + 2));
                program.call(rank, "MPI_Irecv", starts[rank], starts[rank] + 1)
                        .send(
                                rank,
                                "MPI_Isend",
                                starts[rank] + 1,
                                starts[rank] + 2,
                                (rank + stride) % ranks,
                                random.nextBoolean() ? 8 : 1 << 20)
                        .receive(rank, "MPI_Waitall", starts[rank] + 2, now[rank], from);
            }
        }
        return new Simulated(program, ranks, lateSenders);
    }

    private static long[] inTurn(long[] starts, long[] ends) {
        return IntStream.range(0, 2 * starts.length)
                .mapToLong(at -> (at % 2 == 0 ? starts : ends)[at / 2])
                .toArray();
    }

    @Property(tries = 150, seed = "7")
    void waitsFitTheirCallsTheFactorsMultiplyAndThePathSpansTheRun(
            @ForAll long seed, @ForAll boolean isSkewed, @ForAll boolean corrects) throws IOException {
        Random random = new Random(seed);
        Simulated made = simulate(random);
        long[] skews = random.longs(made.ranks, 0, isSkewed ? 1_000_000 : 1).toArray();
        try (Sandbox sandbox = new Sandbox()) {
            Trace trace = sandbox.build(made.program.skewed(rank -> skews[rank]));
            Run run = sandbox.analyse(corrects ? trace : trace.asRecorded());
            Delays delays = sandbox.delays(run);
            Extent extent = delays.extent();
            Calls calls = run.trace().calls();
            List<Wait> waits = IntStream.range(0, delays.waits().count())
                    .mapToObj(delays.waits()::get)
                    .toList();
            WaitTotals totals = delays.totals().orElseThrow();

            waits.forEach(wait ->
                    assertTrue(wait.nanos() > 0 && wait.nanos() <= calls.duration(wait.call()), wait.toString()));
            Stream.of(totals.byKind, totals.byPattern, totals.bySite, totals.byRank, totals.byCause)
                    .forEach(list -> assertEquals(
                            waits.stream().mapToLong(Wait::nanos).sum(),
                            list.stream().mapToLong(WaitTotals.Total::nanos).sum()));
            if (!isSkewed) {
                assertEquals(
                        made.lateSenders,
                        waits.stream()
                                .filter(wait -> wait.kind() == WaitKind.LATE_SENDER)
                                .mapToLong(Wait::nanos)
                                .sum());
            }
            Messages messages = run.trace().messages();
            IntStream.range(0, corrects ? messages.count() : 0)
                    .forEach(each -> assertTrue(messages.sendTime(each) <= messages.receiveTime(each)));

            long now = extent.runStart();
            for (CriticalPath.Segment segment :
                    delays.criticalPath().orElseThrow().segments()) {
                assertEquals(now, segment.from());
                now = segment.to();
            }
            assertEquals(extent.runEnd(), now);
            assertEquals(
                    now - extent.runStart(),
                    delays.criticalPath().orElseThrow().functions().stream()
                            .mapToLong(CriticalPath.FunctionShare::nanos)
                            .sum());

            long from = random.nextLong(extent.runStart(), extent.runEnd());
            for (Optional<Efficiency> each : List.of(
                    delays.efficiency(),
                    delays.accounts(from, from + 1 + random.nextInt(900), Progress.NONE)
                            .flatMap(part -> delays.efficiency(part, Progress.NONE)))) {
                Efficiency found = each.orElseThrow();
                assertTrue(
                        found.meanUseful() <= found.mostUseful()
                                && found.mostUseful() <= found.ideal()
                                && found.ideal() <= found.to() - found.from(),
                        found.toString());
                assertEquals(
                        found.parallel(),
                        found.mostUseful() == 0 ? 0 : found.loadBalance() * found.serialisation() * found.transfer(),
                        1e-9);
            }
        }
    }
}
