package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.junit.jupiter.api.Test;

class BuilderTest extends InSandbox {
    private static int function(TraceBuilder builder, String name) {
        return builder.definitions().define(Function.named(name, SourceLine.UNKNOWN));
    }

    @Test
    void unbalancedCallsAreRepairedAndCounted() throws IOException {
        Trace trace = sandbox.build(builder -> {
            int thread = builder.locations().add(0, "");
            builder.calls().leave(thread, 1, function(builder, "stray"));
            builder.calls().enter(thread, 2, function(builder, "main"), 0);
            builder.calls().enter(thread, 3, function(builder, "outer"), 0);
            builder.calls().enter(thread, 4, function(builder, "inner"), 0);
            builder.calls().leave(thread, 9, function(builder, "outer"));
            builder.calls().enter(thread, 7, function(builder, "early"), 0);
            builder.calls().leave(thread, 12, TraceBuilder.ANY);
        });
        assertEquals(List.of("0 main 2-12", "0 .outer 3-9", "0 ..inner 4-9", "0 .early 9-12"), Describe.calls(trace));
        assertEquals(
                Map.of("unbalanced-leave", 1L, "unclosed-call", 2L, "unsorted-record", 1L), Describe.damage(trace));
        assertEquals("main", trace.function(trace.calls().at(0, 2)).name());
        assertEquals("early", trace.function(trace.calls().at(0, 9)).name());
        assertEquals(Calls.NONE, trace.calls().at(0, 12));
    }

    @Test
    void receivesMatchInPostingOrderWhicheverCompletesFirst() throws IOException {
        Trace trace = sandbox.build(builder -> {
            IntStream.range(0, 2).forEach(any -> builder.definitions().define(new Definitions.Communicator("", 2)));
            int receiver = builder.locations().add(1, "");
            int sender = builder.locations().add(0, "");
            int first = builder.records().post(receiver, 1);
            builder.records().send(sender, 2, true, 1, 1, 0, 8);
            int second = builder.records().post(receiver, 3);
            builder.records().send(sender, 4, true, 1, 1, 0, 8);
            builder.amend().complete(second, builder.records().receive(receiver, 5, 0, 1, 0, 8));
            builder.amend().complete(first, builder.records().receive(receiver, 6, 0, 1, 0, 8));
        });
        assertEquals(List.of("0@2>1@6", "0@4>1@5"), Describe.messages(trace));
    }

    @Test
    void tagsAndCommunicatorsSeparateChannelsAndThreadsDoNot() throws IOException {
        Trace trace = sandbox.build(builder -> {
            IntStream.range(0, 2).forEach(any -> builder.definitions().define(new Definitions.Communicator("", 2)));
            int sender = builder.locations().add(0, "");
            int main = builder.locations().add(1, "");
            int helper = builder.locations().add(1, "helper");
            builder.records().send(sender, 1, true, 1, 1, 7, 8);
            builder.records().send(sender, 2, true, 1, 2, 7, 8);
            builder.records().send(sender, 3, true, 1, 1, 8, 8);
            builder.records().send(sender, 4, true, 1, 1, 7, 8);
            builder.records().receive(main, 10, 0, 1, 8, 8);
            builder.records().receive(main, 11, 0, 2, 7, 8);
            builder.records().receive(main, 13, 0, 1, 7, 8);
            builder.records().receive(helper, 12, 0, 1, 7, 8);
        });
        assertEquals(List.of("0@1>1@12", "0@2>1@11", "0@3>1@10", "0@4>1@13"), Describe.messages(trace));
    }

    @Test
    void endsWithNoPartnerAreCountedAndOnlySendsAreMessages() throws IOException {
        Trace trace =
                sandbox.build(new Mpi(2).send(0, 1, 1, 1).send(0, 99, 1, 2).receive(1, 0, 2, 3));
        assertEquals(1, trace.messages().count());
        assertEquals(Messages.Evidence.UNRECEIVED, trace.messages().evidence(0));
        assertEquals(
                Map.of("unmatched-send", 1L, "unmatched-receive", 1L, "undefined-reference", 1L),
                Describe.damage(trace));
    }

    @Test
    void aWildcardNeverTakesASendThatDependsOnIt() throws IOException {
        // Rank 1's send looks as early as rank 2's, but waits for rank 0's answer to the first receive.
        Mpi program = new Mpi(3).receiveAny(0, 0, 1).send(0, 1, 5, 2).receiveAny(0, 0, 1);
        program.receive(1, 0, 5, 3).send(1, 0, 0, 4).send(2, 0, 0, 4);
        assertEquals(
                List.of("0@110>1@50", "1@110>0@250", "2@10>0@50"),
                Describe.messages(sandbox.build(program).asRecorded()));
    }

    @Test
    void aReceivePostedAnIterationAheadCompletesInTheLaterWait() throws IOException {
        Mpi program = new Mpi(4).losingCompletions().all("MPI_Irecv", 1);
        for (int iteration = 0; iteration < 2; iteration++) {
            if (iteration == 0) {
                program.all("MPI_Irecv", 2);
            }
            IntStream.range(0, 4).forEach(rank -> program.isend(rank, (rank + 1) % 4, 0, 3));
            program.all("MPI_Waitall", 4);
        }
        Trace trace = sandbox.build(program);
        assertEquals(
                List.of("0@210>1@360", "0@410>1@560"), Describe.messages(trace).subList(0, 2));
        assertEquals(Map.of("inferred-receive", 8L), Describe.damage(trace));
    }

    @Test
    void callsByTimeAgreesWithSortingThemAll() throws IOException {
        Random random = new Random(1);
        Trace trace = sandbox.build(
                new Mpi(9).phase(2, 9, false, 1).phase(1, 3, true, 5).skewed(rank -> 50L * random.nextInt(4)));
        Calls calls = trace.calls();
        List<Integer> sorted = IntStream.range(0, calls.count())
                .boxed()
                .sorted(Comparator.comparingLong(calls::start))
                .toList();
        CallsByTime order = new CallsByTime(trace);
        IntStream.concat(IntStream.range(0, calls.count()), random.ints(200, 0, calls.count()))
                .forEach(place -> assertEquals(sorted.get(place), order.at(place)));
    }
}
