package org.commglyph.testing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Messages;
import org.commglyph.trace.SourceLine;

/**
 * An MPI program whose calls have the times that a test gives, in nanoseconds. Each rank's calls are added in order.
 */
public final class Timed implements Sandbox.Events {
    private interface Body {
        void record(TraceBuilder builder, long start, long end);
    }

    private static final int WORLD = 1;

    private final int ranks;
    private final List<Sandbox.Events> calls = new ArrayList<>();
    /** The record of each rank's latest. */
    private final Map<Integer, Integer> collectives = new HashMap<>();

    private OptionalInt line = OptionalInt.empty();
    private int ranksOnNode;
    private LongBinaryOperator clock = (rank, time) -> time;

    public Timed(int ranks) {
        this.ranks = ranks;
    }

    /** The line of the calls from here on; 0 for none. Until then it is the length of a call's name. */
    public Timed at(int number) {
        line = OptionalInt.of(number);
        return this;
    }

    /** So many ranks in a row share a node. */
    public Timed onNodesOf(int size) {
        ranksOnNode = size;
        return this;
    }

    public Timed skewed(IntToLongFunction offsets) {
        return clocked((rank, time) -> time + offsets.applyAsLong((int) rank));
    }

    /** Gives what a rank's clock shows at a true time. */
    public Timed clocked(LongBinaryOperator shown) {
        clock = shown;
        return this;
    }

    /** With no message; an MPI_Irecv posts. */
    public Timed call(int rank, String name, long start, long end) {
        return add(
                rank, name, start, end, (builder, from, to) -> builder.records().recordWhatTheCallImplies(rank, from));
    }

    public Timed send(int rank, String name, long start, long end, int receiver, long bytes) {
        return add(
                rank,
                name,
                start,
                end,
                (builder, from, to) -> builder.records()
                        .send(rank, from, builder.calls().role(rank).blocks(), receiver, WORLD, 0, bytes));
    }

    public Timed receive(int rank, String name, long start, long end, int... senders) {
        return add(
                rank,
                name,
                start,
                end,
                (builder, from, to) -> IntStream.of(senders)
                        .forEach(sender ->
                                builder.records().receive(rank, to, sender, WORLD, 0, Messages.UNKNOWN_SIZE)));
    }

    /** {@code times} has each rank's start and end. */
    public Timed collective(String name, int root, long... times) {
        return addToEach(name, times, rank -> (builder, from, to) -> {
            collectives.put(rank, builder.records().collective(rank, from));
            builder.amend().describeCollective(collectives.get(rank), WORLD, root, 8);
        });
    }

    /** Completes each rank's latest collective, in a call with that start and end. */
    public Timed completion(String name, long... times) {
        return addToEach(
                name,
                times,
                rank -> (builder, from, to) -> builder.amend()
                        .completeRequest(collectives.get(rank), builder.calls().open(rank)));
    }

    private Timed addToEach(String name, long[] times, IntFunction<Body> body) {
        IntStream.range(0, ranks)
                .forEach(rank -> add(rank, name, times[2 * rank], times[2 * rank + 1], body.apply(rank)));
        return this;
    }

    /** An MPI_Init on each rank that ends at 0. */
    public Timed init() {
        IntStream.range(0, ranks).forEach(rank -> call(rank, "MPI_Init", -50, 0));
        return this;
    }

    private Timed add(int rank, String name, long start, long end, Body body) {
        enter(rank, name, start);
        calls.add(builder -> body.record(builder, clock.applyAsLong(rank, start), clock.applyAsLong(rank, end)));
        return leave(rank, end);
    }

    /** The rank's calls are within this one, until it leaves it. */
    Timed enter(int rank, String name, long time) {
        int number = line.orElse(name.length());
        calls.add(builder -> {
            Definitions definitions = builder.definitions();
            builder.event(clock.applyAsLong(rank, time));
            builder.calls()
                    .enter(
                            rank,
                            clock.applyAsLong(rank, time),
                            definitions.define(Function.named(name, SourceLine.UNKNOWN)),
                            definitions.define(number == 0 ? SourceLine.UNKNOWN : new SourceLine("test.c", number)));
        });
        return this;
    }

    Timed leave(int rank, long time) {
        calls.add(builder -> {
            builder.calls().leave(rank, clock.applyAsLong(rank, time), TraceBuilder.ANY);
            builder.event(clock.applyAsLong(rank, time));
        });
        return this;
    }

    @Override
    public void feed(TraceBuilder builder) throws IOException {
        builder.definitions().define(new Definitions.Communicator("world", ranks));
        for (int rank = 0; rank < ranks; rank++) {
            builder.locations().add(rank, "");
            if (ranksOnNode > 0) {
                builder.nodes().place(rank, "n" + rank / ranksOnNode);
            }
        }
        for (Sandbox.Events call : calls) {
            call.feed(builder);
        }
    }
}
