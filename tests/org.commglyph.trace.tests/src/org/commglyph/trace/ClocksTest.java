package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.commglyph.testing.Describe;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Timed;

class ClocksTest {
    private static final long TURN = 1_000_000;
    private static final long LATENCY = 10_000;

    /** Each turn has a message to both neighbours, and every fifth a reduction if there are any. */
    private static Timed halo(int ranks, int turns, boolean reduces, Random random) {
        Timed program = new Timed(ranks).init();
        for (long start = 0; start < turns * TURN; start += TURN) {
            long at = start + TURN / 2;
            for (int rank = 0; rank < ranks; rank++) {
                program.send(rank, "MPI_Isend", at, at + 1, (rank + 1) % ranks, 8)
                        .send(rank, "MPI_Isend", at + 1, at + 2, (rank + ranks - 1) % ranks, 8)
                        .receive(
                                rank,
                                "MPI_Waitall",
                                at + 2,
                                at + LATENCY + random.nextInt(20_000),
                                (rank + ranks - 1) % ranks,
                                (rank + 1) % ranks);
            }
            if (reduces && start / TURN % 5 == 0) {
                program.collective(
                        "MPI_Allreduce",
                        -1,
                        IntStream.range(0, 2 * ranks)
                                .mapToLong(end -> at + 50_000 + end % 2 * LATENCY)
                                .toArray());
            }
        }
        return program;
    }

    @Property(tries = 30, seed = "3")
    void clocksThatAreOffDriftAndWanderAreTakenToRankZeros(
            @ForAll long seed, @ForAll boolean reduces, @ForAll boolean wanders) throws IOException {
        Random random = new Random(seed);
        int ranks = 3 + random.nextInt(10);
        long[] offsets = random.longs(ranks, -50 * TURN, 50 * TURN).toArray();
        double[] rates = random.doubles(ranks, -3e-3, 3e-3).toArray();
        double[] swings = random.doubles(ranks, -100_000, 100_000).toArray();
        Timed program = halo(ranks, 300, reduces, random);
        try (Sandbox sandbox = new Sandbox()) {
            Calls truth = sandbox.build(program).calls();
            Trace trace = sandbox.build(program.clocked((rank, time) -> rank == 0
                    ? time
                    : time
                            + offsets[(int) rank]
                            + (long) (rates[(int) rank] * time
                                    + (wanders ? swings[(int) rank] * Math.sin(time / (50.0 * TURN)) : 0))));
            Messages messages = trace.messages();
            long residue = trace.clocks().residue();
            assertTrue(trace.clocks().areCorrected() && residue < LATENCY / 10, "residue " + residue);
            IntStream.range(0, messages.count())
                    .forEach(each -> assertTrue(messages.sendTime(each) <= messages.receiveTime(each) + residue));
            // Each neighbour on the way to rank 0 may add a message's time.
            IntStream.range(0, truth.count())
                    .forEach(call ->
                            assertEquals(truth.start(call), trace.calls().start(call), 2.0 * ranks * LATENCY));
            assertEquals(offsets[1] - 50, trace.asRecorded().calls().start(truth.first(1)), 2);
        }
    }

    @Property(tries = 10, seed = "4")
    void slabsGiveTheCorrectionOfTheWholeAndSubtotalsFollowIt(@ForAll long seed, @ForAll boolean drifts)
            throws IOException {
        Random random = new Random(seed);
        long[] offsets = random.longs(6, -TURN / 4, TURN / 4).toArray();
        double[] rates = random.doubles(6, -1e-3, 1e-3).toArray();
        Timed program = halo(6, 300, true, random)
                .clocked((rank, time) -> time + offsets[(int) rank] + (drifts ? (long) (rates[(int) rank] * time) : 0));
        try (Sandbox sandbox = new Sandbox()) {
            Trace whole = sandbox.build(program);
            Trace cut = sandbox.build(builder -> {
                builder.cutEvery(200);
                program.feed(builder);
            });
            assertTrue(whole.slabs().size() == 1 && cut.slabs().size() > 10);
            assertEquals(drifts, cut.clocks().drift() > 0);
            assertEquals(Describe.calls(whole), Describe.calls(cut));
            assertEquals(
                    Describe.messages(whole).stream().sorted().toList(),
                    Describe.messages(cut).stream().sorted().toList());

            Calls calls = cut.calls();
            assertEquals(
                    new Window(
                            IntStream.range(0, calls.count())
                                    .mapToLong(calls::start)
                                    .min()
                                    .orElseThrow(),
                            IntStream.range(0, calls.count())
                                    .mapToLong(calls::end)
                                    .max()
                                    .orElseThrow()),
                    cut.summary().window());
            assertSumsUpItsFirstBatch(cut, 5);
        }
    }

    private static void assertSumsUpItsFirstBatch(Trace trace, int location) {
        Calls calls = trace.calls();
        Subtotals sums = trace.subtotals();
        int first = calls.first(location);
        int end = sums.firstOfBatch(sums.first(location), sums.first(location + 1), 1);
        assertTrue(end > sums.first(location));
        IntStream.range(sums.first(location), end).forEach(row -> {
            LongSummaryStatistics own = IntStream.range(first, first + Subtotals.BATCH)
                    .filter(call -> calls.path(call) == sums.path(row))
                    .mapToLong(calls::duration)
                    .summaryStatistics();
            assertEquals(
                    List.of(own.getSum(), own.getMax(), own.getMax(), calls.end(first + Subtotals.BATCH - 1)),
                    List.of(
                            sums.nanos(row),
                            sums.longest(row),
                            calls.duration(first + sums.longestCall(row)),
                            sums.end(row)));
        });
    }

    @net.jqwik.api.Example
    void theStoreHasOnlyTheCorrection() throws IOException {
        Timed program = halo(8, 1000, true, new Random(1));
        try (Sandbox sandbox = new Sandbox()) {
            long plain = Files.size(sandbox.build(program).file());
            Trace skewed = sandbox.build(program.clocked((rank, time) -> time + rank % 2 * 5 * LATENCY));
            assertTrue(skewed.clocks().areCorrected());
            assertEquals(plain, Files.size(skewed.file()), plain / 50.0);
        }
    }

    @net.jqwik.api.Example
    void oneWrongMatchLeavesGoodClocksAlone() throws IOException {
        Timed program = halo(4, 50, true, new Random(1))
                .receive(0, "MPI_Recv", 50 * TURN, 50 * TURN + 1, 2)
                .send(2, "MPI_Send", 90 * TURN, 90 * TURN + 1, 0, 8);
        try (Sandbox sandbox = new Sandbox()) {
            Trace trace = sandbox.build(program);
            assertEquals(
                    List.of(false, false),
                    List.of(trace.clocks().agree(), trace.clocks().areCorrected()));
        }
    }
}
