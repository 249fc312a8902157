package org.commglyph.testing;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.builder.TraceBuilder;

/** An MPI program that all ranks run together, on a network with a fixed latency. Times are nanoseconds. */
public final class Simulation implements Sandbox.Events {
    /** What a call takes that waits for nothing. */
    private static final long CALL = 10;

    private final Timed timed;
    private final long[] clocks;
    private long latency = 100;
    private boolean hasLines = true;

    public Simulation(int ranks) {
        this(new Timed(ranks).init(), ranks);
    }

    private Simulation(Timed timed, int ranks) {
        this.timed = timed;
        clocks = new long[ranks];
    }

    public static Simulation withoutInit(int ranks) {
        return new Simulation(new Timed(ranks), ranks);
    }

    public Simulation withoutLines() {
        hasLines = false;
        return this;
    }

    public Simulation withLatency(long nanos) {
        latency = nanos;
        return this;
    }

    public Simulation onNodesOf(int size) {
        timed.onNodesOf(size);
        return this;
    }

    public IntStream ranks() {
        return IntStream.range(0, clocks.length);
    }

    private Timed at(int line) {
        return timed.at(hasLines ? line : 0);
    }

    public Simulation compute(IntToLongFunction nanos) {
        ranks().forEach(rank -> clocks[rank] += nanos.applyAsLong(rank));
        return this;
    }

    /** What {@code body} adds is within a call of a function. */
    public Simulation within(String function, int line, Runnable body) {
        ranks().forEach(rank -> at(line).enter(rank, function, clocks[rank]));
        body.run();
        ranks().forEach(rank -> timed.leave(rank, clocks[rank]));
        return this;
    }

    /** Posts all receives, sends to each target, and waits for all. A target may repeat. */
    public Simulation exchange(int line, IntFunction<int[]> targets, LongBinaryOperator bytes) {
        List<IntArrayList> sources = ranks().mapToObj(any -> new IntArrayList()).toList();
        ranks().forEach(rank -> IntStream.of(targets.apply(rank))
                .forEach(target -> sources.get(target).add(rank)));
        ranks().forEach(rank -> {
            sources.get(rank)
                    .forEach((int any) -> at(line + 100).call(rank, "MPI_Irecv", clocks[rank], clocks[rank] += CALL));
            IntStream.of(targets.apply(rank))
                    .forEach(target -> at(line).send(
                                    rank,
                                    "MPI_Isend",
                                    clocks[rank],
                                    clocks[rank] += CALL,
                                    target,
                                    bytes.applyAsLong(rank, target)));
        });
        long[] sent = clocks.clone();
        ranks().forEach(rank -> {
            clocks[rank] = sources.get(rank)
                    .intStream()
                    .mapToLong(source -> sent[source] + latency)
                    .reduce(sent[rank] + CALL, Math::max);
            at(line + 200)
                    .receive(
                            rank,
                            "MPI_Waitall",
                            sent[rank],
                            clocks[rank],
                            sources.get(rank).toIntArray());
        });
        return this;
    }

    /** Each rank in turn receives from those before it, computes, and sends to its targets, which come later. */
    public Simulation sweep(int line, int[] order, IntFunction<int[]> targets, long work) {
        List<List<long[]>> coming =
                ranks().<List<long[]>>mapToObj(any -> new ArrayList<>()).toList();
        for (int rank : order) {
            coming.get(rank)
                    .forEach(message -> at(line + 100)
                            .receive(
                                    rank,
                                    "MPI_Recv",
                                    clocks[rank],
                                    clocks[rank] = Math.max(clocks[rank] + CALL, message[1]),
                                    (int) message[0]));
            clocks[rank] += work;
            for (int target : targets.apply(rank)) {
                at(line).send(rank, "MPI_Send", clocks[rank], clocks[rank] += CALL, target, 1000);
                coming.get(target).add(new long[] {rank, clocks[rank] + latency});
            }
        }
        return this;
    }

    /** All leave it together, a latency after the last has come. Its root is rank 0, if it has one. */
    public Simulation collective(String name, int line) {
        long end = LongStream.of(clocks).max().orElseThrow() + latency;
        at(line).collective(
                        name,
                        name.contains("All") || name.contains("Barrier") ? -1 : 0,
                        LongStream.of(clocks)
                                .flatMap(start -> LongStream.of(start, end))
                                .toArray());
        Arrays.fill(clocks, end);
        return this;
    }

    @Override
    public void feed(TraceBuilder builder) throws IOException {
        ranks().forEach(rank -> at(999).call(rank, "MPI_Finalize", clocks[rank], clocks[rank] + CALL));
        timed.feed(builder);
    }
}
