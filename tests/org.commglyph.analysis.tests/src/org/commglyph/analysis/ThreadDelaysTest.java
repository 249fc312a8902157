package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import org.commglyph.analysis.delays.DelayOrigin;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadDelaysTest extends InSandbox {
    private static final int RANKS = 4;
    private static final int TURN = 10_000;
    private static final int DELAY = 3000;

    private static void enter(TraceBuilder builder, int location, long time, String name) throws IOException {
        builder.calls()
                .enter(
                        location,
                        time,
                        builder.definitions().define(Function.named(name, SourceLine.UNKNOWN)),
                        Definitions.NONE);
    }

    /** Two threads take turns at a ring. Rank 0 is always a little late, so that rank 1 waits on both. */
    @ParameterizedTest
    @ValueSource(ints = {100, 101})
    void aDelayOnEitherThreadIsFoundAmongTheOthersWaits(int lateTurn) throws IOException {
        Run run = sandbox.analyse(sandbox.build(builder -> {
            for (int location = 0; location < 2 * RANKS; location++) {
                builder.locations().add(location / 2, "");
            }
            for (int turn = 0; turn < 200; turn++) {
                long[] sent = {turn * TURN + 100, turn * TURN, turn * TURN, turn * TURN};
                sent[1] += turn == lateTurn ? DELAY : 0;
                for (int rank = 0; rank < RANKS; rank++) {
                    int location = 2 * rank + turn % 2;
                    int left = (rank + RANKS - 1) % RANKS;
                    long received = Math.max(sent[rank] + 10, sent[left]) + 10;
                    enter(builder, location, sent[rank], "MPI_Send");
                    builder.records().send(location, sent[rank], true, (rank + 1) % RANKS, 0, turn % 2, 8);
                    builder.calls().leave(location, sent[rank] + 10, TraceBuilder.ANY);
                    enter(builder, location, sent[rank] + 10, "MPI_Recv");
                    builder.records().receive(location, received, left, 0, turn % 2, 8);
                    builder.calls().leave(location, received, TraceBuilder.ANY);
                    builder.event(received);
                }
            }
        }));
        DelayOrigin worst = sandbox.delays(run).origins().get(0);
        assertEquals(
                List.of(1, (long) lateTurn * TURN + DELAY),
                List.of(worst.rank(), run.trace().calls().start(worst.call())));
        assertEquals(DELAY, worst.delay(), 200);
    }
}
