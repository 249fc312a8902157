package org.commglyph.analysis.delays;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.commglyph.testing.Sandbox;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class PrecedencesTest {
    private static final int LENGTH = 6;

    private static Precedences lanes(int count, Sandbox sandbox) {
        Precedences rows = new Precedences(count * LENGTH, count, sandbox.scratch());
        IntStream.range(0, count).forEach(lane -> rows.setLane(lane, lane * LENGTH, (lane + 1) * LENGTH));
        return rows;
    }

    /** The rows happen one by one in a random order, in which each one's time is plain. */
    @Property(tries = 200, seed = "1")
    void timesAreThoseOfAnyOrderThatKeepsThePrecedences(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int lanes = 1 + random.nextInt(8);
        long[] expected = new long[lanes * LENGTH];
        long[] held = new long[expected.length];
        int[] order = new int[expected.length];
        int[] done = new int[lanes];
        try (Sandbox sandbox = new Sandbox()) {
            Precedences rows = lanes(lanes, sandbox);
            for (int turn = 0; turn < order.length; ) {
                int lane = random.nextInt(lanes);
                if (done[lane] == LENGTH) {
                    continue;
                }
                int row = lane * LENGTH + done[lane];
                expected[row] = done[lane]++ == 0 ? 0 : expected[row - 1];
                if (turn > 0 && random.nextBoolean()) {
                    int other = order[random.nextInt(turn)];
                    long lag = random.nextInt(20) - 5;
                    rows.follow(row, other, lag);
                    expected[row] = Math.max(expected[row], expected[other] + lag);
                }
                held[row] = random.nextInt(30);
                if (random.nextInt(5) == 0) {
                    rows.hold(row);
                    expected[row] = Math.max(expected[row], held[row]);
                }
                order[turn++] = row;
            }
            rows.solve(row -> row / LENGTH, row -> 0, row -> held[row], Progress.NONE);
            assertArrayEquals(
                    expected,
                    IntStream.range(0, expected.length).mapToLong(rows::time).toArray());
        }
    }

    @Test
    void theLeastFirmRowOfACircleYieldsWhereverThatCloses() throws IOException {
        for (int weakest = 0; weakest < 3; weakest++) {
            try (Sandbox sandbox = new Sandbox()) {
                Precedences rows = lanes(3, sandbox);
                IntStream.range(0, 3).forEach(lane -> rows.follow(lane * LENGTH, (lane + 1) % 3 * LENGTH, 1));
                int yielding = weakest;
                rows.solve(row -> row / LENGTH, row -> row / LENGTH == yielding ? 0 : 1, row -> 1000, Progress.NONE);
                assertArrayEquals(
                        new long[] {1000, 1002, 1001},
                        IntStream.range(0, 3)
                                .mapToLong(after -> rows.time((yielding + after) % 3 * LENGTH))
                                .toArray());
            }
        }
    }

    @Test
    void aCircleIsBrokenWithinItselfAndNotByALaneThatOnlyWaitsForIt() throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Precedences rows = lanes(3, sandbox);
            rows.follow(0, LENGTH, 1);
            rows.follow(LENGTH, 2 * LENGTH, 10);
            rows.follow(2 * LENGTH, LENGTH, 100);
            rows.solve(row -> row / LENGTH, row -> 0, row -> 1000, Progress.NONE);
            assertArrayEquals(
                    new long[] {1011, 1010, 1000},
                    IntStream.range(0, 3)
                            .mapToLong(lane -> rows.time(lane * LENGTH))
                            .toArray());
        }
    }
}
