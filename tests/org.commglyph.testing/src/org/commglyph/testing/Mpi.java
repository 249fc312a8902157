package org.commglyph.testing;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.SourceLine;

/** An MPI program that is written call by call, and what a tracer with given habits would record of it. */
public final class Mpi implements Sandbox.Events {
    public static final int NOBODY = -1;

    /** The ways to write a shift. */
    public enum Style {
        SENDRECV,
        NONBLOCKING,
        EVEN_ODD,
        ANY_SOURCE,
        SEND_THEN_RECEIVE,
        SUBCOMMUNICATORS
    }

    private record End(boolean sends, int peer, int communicator, int tag) {}

    private record Caller(String name, int line) {}

    private record Call(String name, int line, List<End> ends, List<Caller> callers, int thread) {}

    private record Runner(int rank, Deque<Call> calls) {}

    /** When a call begins and how long it waits, if the threads run at once. */
    private final Map<Call, Long> starts = new IdentityHashMap<>();

    private final Map<Call, Long> delays = new IdentityHashMap<>();
    private final List<Caller> callers = new ArrayList<>();
    private final Map<Integer, Integer> communicatorSizes = new HashMap<>();
    private int thread;
    private boolean areThreadsApart;

    private final List<List<Call>> ranks = new ArrayList<>();
    private boolean hasLines = true;
    private boolean losesCompletions;
    private IntToLongFunction skew = rank -> 0;

    public Mpi(int size) {
        IntStream.range(0, size).forEach(rank -> ranks.add(new ArrayList<>()));
    }

    /** An offset or a ring within blocks of {@code group} ranks, of which the last may be short. */
    public static IntUnaryOperator shift(int size, int stride, int group, boolean wraps) {
        return rank -> {
            int base = rank / group * group;
            int members = Math.min(group, size - base);
            int to = rank - base + stride;
            return wraps ? base + Math.floorMod(to, members) : to >= 0 && to < members ? base + to : NOBODY;
        };
    }

    public Mpi withoutLines() {
        hasLines = false;
        return this;
    }

    /** As EZTrace does: a posted receive leaves no record when it completes. */
    public Mpi losingCompletions() {
        losesCompletions = true;
        return this;
    }

    public Mpi skewed(IntToLongFunction offsets) {
        skew = offsets;
        return this;
    }

    /** Lets the threads of all ranks run at once, in a random order in which no receive ends before its send. */
    public Mpi concurrently(Random random) {
        List<Runner> runners = new ArrayList<>();
        IntStream.range(0, ranks.size())
                .forEach(rank -> ranks.get(rank).stream()
                        .collect(Collectors.groupingBy(Call::thread, Collectors.toCollection(ArrayDeque::new)))
                        .values()
                        .forEach(calls -> runners.add(new Runner(rank, calls))));
        List<List<Integer>> inFlight = new ArrayList<>();
        for (long time = 0; !runners.isEmpty(); time += 100) {
            int chosen = random.nextInt(runners.size());
            Runner runner = runners.get(chosen);
            Call call = runner.calls.element();
            if (starts.putIfAbsent(call, time) == null) {
                call.ends.stream()
                        .filter(End::sends)
                        .forEach(end -> inFlight.add(List.of(runner.rank, end.peer, end.tag, communicator(call, end))));
            }
            List<List<Integer>> wanted = call.ends.stream()
                    .filter(end -> !end.sends)
                    .map(end -> List.of(end.peer, runner.rank, end.tag, communicator(call, end)))
                    .toList();
            if (wanted.stream()
                    .allMatch(each -> Collections.frequency(inFlight, each) >= Collections.frequency(wanted, each))) {
                wanted.forEach(inFlight::remove);
                delays.put(runner.calls.remove(), time - starts.get(call));
                if (runner.calls.isEmpty()) {
                    runners.remove(chosen);
                }
            }
        }
        return this;
    }

    /** The calls that {@code body} adds are made within a function, which is called at a line. */
    public Mpi within(String function, int line, Runnable body) {
        callers.add(new Caller(function, line));
        body.run();
        callers.remove(callers.size() - 1);
        return this;
    }

    /** The calls from here on are made by this thread of their ranks. */
    public Mpi onThread(int index) {
        thread = index;
        return this;
    }

    /** Each thread's messages are on a communicator of their own. */
    public Mpi withThreadsApart() {
        areThreadsApart = true;
        return this;
    }

    private int communicator(Call call, End end) {
        return 1 + end.communicator + (areThreadsApart ? call.thread : 0);
    }

    /** Declares the size of a communicator. Their ids run up to the number of ranks. */
    public Mpi communicator(int id, int size) {
        communicatorSizes.put(id, size);
        return this;
    }

    public Mpi collective(int rank, String name, int line, int communicator, int root) {
        return call(rank, name, line, new End(true, root, communicator, 0));
    }

    public Mpi isendOn(int from, int to, int communicator, int line) {
        return call(from, "MPI_Isend", line, new End(true, to, communicator, 0));
    }

    public Mpi receiveOn(int rank, int from, int communicator, int line) {
        return call(rank, "MPI_Recv", line, new End(false, from, communicator, 0));
    }

    public Mpi send(int rank, int to, int tag, int line) {
        return to == NOBODY ? this : call(rank, "MPI_Send", line, new End(true, to, 0, tag));
    }

    public Mpi isend(int rank, int to, int tag, int line) {
        return to == NOBODY ? this : call(rank, "MPI_Isend", line, new End(true, to, 0, tag));
    }

    public Mpi receive(int rank, int from, int tag, int line) {
        return from == NOBODY ? this : call(rank, "MPI_Recv", line, new End(false, from, 0, tag));
    }

    public Mpi sendrecv(int rank, int to, int from, int tag, int line) {
        return call(
                rank,
                "MPI_Sendrecv",
                line,
                to == NOBODY ? null : new End(true, to, 0, tag),
                from == NOBODY ? null : new End(false, from, 0, tag));
    }

    public Mpi receiveAny(int rank, int tag, int line) {
        return call(rank, "MPI_Recv", line, new End(false, TraceBuilder.ANY, 0, tag));
    }

    /** A call that has no message of its own, such as MPI_Irecv or MPI_Barrier. */
    public Mpi call(int rank, String name, int line) {
        return call(rank, name, line, new End[0]);
    }

    /** A wait that completes receives from these ranks, whose tags are given. */
    public Mpi await(int rank, String name, int line, int[] from, int[] tags) {
        return call(
                rank,
                name,
                line,
                IntStream.range(0, from.length)
                        .mapToObj(at -> new End(false, from[at], 0, tags[at]))
                        .toArray(End[]::new));
    }

    public Mpi all(String name, int line) {
        IntStream.range(0, ranks.size()).forEach(rank -> call(rank, name, line));
        return this;
    }

    private Mpi call(int rank, String name, int line, End... ends) {
        ranks.get(rank)
                .add(new Call(
                        name, line, Stream.of(ends).filter(Objects::nonNull).toList(), List.copyOf(callers), thread));
        return this;
    }

    /** Each rank sends to its target, of which no two are the same. The calls take the lines from {@code line} on. */
    public Mpi phase(Style style, IntUnaryOperator target, int stride, int group, int tag, int line) {
        int[] sources = new int[ranks.size()];
        Arrays.fill(sources, NOBODY);
        IntStream.range(0, ranks.size())
                .filter(rank -> target.applyAsInt(rank) != NOBODY)
                .forEach(rank -> sources[target.applyAsInt(rank)] = rank);
        for (int rank = 0; rank < ranks.size(); rank++) {
            int to = target.applyAsInt(rank);
            int from = sources[rank];
            int communicator = style == Style.SUBCOMMUNICATORS ? 1 + rank / group : 0;
            End out = to == NOBODY ? null : new End(true, to, communicator, tag);
            End in = from == NOBODY ? null : new End(false, from, communicator, tag);
            switch (style) {
                case SENDRECV -> call(rank, "MPI_Sendrecv", line, out, in);
                case NONBLOCKING, SUBCOMMUNICATORS -> {
                    callIf(in != null, rank, "MPI_Irecv", line + 1, null);
                    callIf(out != null, rank, "MPI_Isend", line, out);
                    call(rank, "MPI_Waitall", line + 2, in);
                }
                case ANY_SOURCE -> {
                    isend(rank, to, tag, line);
                    callIf(in != null, rank, "MPI_Recv", line + 1, new End(false, TraceBuilder.ANY, 0, tag));
                    callIf(out != null, rank, "MPI_Wait", line + 2, null);
                }
                default -> {
                    if (style == Style.SEND_THEN_RECEIVE || rank % group / Math.abs(stride) % 2 == 0) {
                        send(rank, to, tag, line).receive(rank, from, tag, line + 1);
                    } else {
                        receive(rank, from, tag, line + 2).send(rank, to, tag, line + 3);
                    }
                }
            }
        }
        return this;
    }

    /** A nonblocking offset or ring. */
    public Mpi phase(int stride, int group, boolean wraps, int line) {
        return phase(Style.NONBLOCKING, shift(ranks.size(), stride, group, wraps), stride, group, line, line);
    }

    private void callIf(boolean condition, int rank, String name, int line, End end) {
        if (condition) {
            call(rank, name, line, end);
        }
    }

    @Override
    public void feed(TraceBuilder builder) throws IOException {
        Definitions definitions = builder.definitions();
        IntStream.rangeClosed(0, ranks.size())
                .forEach(id ->
                        definitions.define(new Definitions.Communicator("", communicatorSizes.getOrDefault(id, 0))));
        for (int rank = 0; rank < ranks.size(); rank++) {
            List<Integer> locations =
                    new ArrayList<>(List.of(builder.locations().add(rank, "")));
            long time = skew.applyAsLong(rank);
            for (Call call : ranks.get(rank)) {
                while (locations.size() <= call.thread) {
                    locations.add(builder.locations().add(rank, "worker"));
                }
                int location = locations.get(call.thread);
                time = starts.getOrDefault(call, time);
                long end = time + delays.getOrDefault(call, 0L) + 60;
                builder.event(time);
                for (Caller caller : Stream.concat(call.callers.stream(), Stream.of(new Caller(call.name, call.line)))
                        .toList()) {
                    builder.calls()
                            .enter(
                                    location,
                                    time,
                                    definitions.define(Function.named(caller.name, SourceLine.UNKNOWN)),
                                    hasLines
                                            ? definitions.define(new SourceLine("test.c", caller.line))
                                            : Definitions.NONE);
                }
                record(call, location, time, end, builder);
                builder.calls().leaveAll(location, end);
                builder.event(end);
                time += 100;
            }
        }
    }

    private void record(Call call, int location, long time, long leave, TraceBuilder builder) {
        Role role = builder.calls().role(location);
        if (role == Role.IRECEIVE) {
            builder.records().post(location, time);
        } else if (role == Role.COLLECTIVE) {
            int record = builder.records().collective(location, time);
            call.ends.forEach(end -> builder.amend().describeCollective(record, 1 + end.communicator, end.peer, 8));
            return;
        }
        for (End end : call.ends) {
            if (end.sends) {
                builder.records()
                        .send(location, time + 10, role != Role.ISEND, end.peer, communicator(call, end), end.tag, 8);
            } else if (!losesCompletions || !role.waits()) {
                builder.records().receive(location, leave - 10, end.peer, communicator(call, end), end.tag, 8);
            }
        }
    }
}
