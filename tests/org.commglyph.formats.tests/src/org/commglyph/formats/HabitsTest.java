package org.commglyph.formats;

import static org.commglyph.testing.Otf2Text.call;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Otf2Text;
import org.commglyph.trace.Actions;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What tracers write otherwise than their formats suggest. */
class HabitsTest extends InSandbox {

    /** Each message as "sender>receiver bytes, in the call that receives it". */
    private static List<String> messages(Trace trace) {
        Messages all = trace.messages();
        return IntStream.range(0, all.count())
                .mapToObj(each -> all.sender(each) + ">" + all.receiver(each) + " " + all.bytes(each) + " "
                        + (all.receive(each) == Actions.NONE
                                ? "lost"
                                : trace.function(trace.actions().call(all.receive(each)))
                                        .name()))
                .toList();
    }

    private static String send(long time, int to, int communicator, int bytes) {
        return call("MPI_Send", time, time + 1, time + " send " + to + " " + communicator + " 1 " + bytes);
    }

    private static String receive(long time, int from, int communicator, int bytes) {
        return call("MPI_Recv", time - 1, time, time + " recv " + from + " " + communicator + " 1 " + bytes);
    }

    private Trace recorded(String name) throws IOException {
        return sandbox.open(sandbox.recording(name));
    }

    @Test
    void aCancelledSendIsNoMessage() throws IOException {
        Trace trace = new Otf2Text(2)
                .rank(
                        0,
                        call("MPI_Isend", 1, 2, "1 isend 1 0 1 999 5"),
                        call("MPI_Wait", 3, 4, "4 cancel 5"),
                        send(5, 1, 0, 8))
                .rank(1, receive(9, 0, 0, 8))
                .open(sandbox);
        assertEquals(
                List.of(List.of("0>1 8 MPI_Recv"), List.of()),
                List.of(messages(trace), trace.summary().damage()));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aRequestMayCompleteOnAnotherThread(int posting) throws IOException {
        String[] threads = new String[2];
        threads[posting] = call("MPI_Irecv", 1, 2, "1 post 7") + receive(20, 0, 0, 8);
        threads[1 - posting] = call("MPI_Wait", 30, 31, "31 irecv 0 0 1 8 7");
        assertEquals(
                List.of("0>1 8 MPI_Wait", "0>1 8 MPI_Recv"),
                messages(new Otf2Text(2)
                        .rank(0, send(3, 1, 0, 8), send(10, 1, 0, 8))
                        .rank(1, threads[0])
                        .thread(1, 1, threads[1])
                        .open(sandbox)));
    }

    @ParameterizedTest
    @CsvSource({"8, MPI_Mrecv", "800, MPI_Mrecv", "8, MPI_Wait"})
    void aMatchedReceiveWithNoRecordKeepsItsMessageFromTheNextReceive(int second, String completing)
            throws IOException {
        String matched = completing.equals("MPI_Wait")
                ? call("MPI_Imrecv", 12, 13) + call("MPI_Wait", 13, 14)
                : call("MPI_Mrecv", 12, 14);
        assertEquals(
                List.of("0>1 8 " + completing, "0>1 " + second + " MPI_Recv"),
                messages(new Otf2Text(2)
                        .by("Score-P 8.4")
                        .rank(0, send(10, 1, 0, 8), send(20, 1, 0, second))
                        .rank(1, call("MPI_Mprobe", 1, 12), matched, receive(25, 0, 0, second))
                        .open(sandbox)));
    }

    @Test
    void theOneRankOnASideOfAnInterCommunicatorIsFoundFromItsMessages() throws IOException {
        assertEquals(
                List.of("0>2 4 MPI_Recv", "1>2 6 MPI_Recv", "2>1 8 MPI_Recv"),
                messages(new Otf2Text(3, "inter 1 self 0,1")
                        .rank(0, send(1, 0, 1, 4))
                        .rank(1, send(1, 0, 1, 6), receive(30, 0, 1, 8))
                        .rank(2, receive(10, 1, 1, 6), receive(12, 0, 1, 4), send(20, 1, 1, 8))
                        .open(sandbox)));
    }

    /** Each of four ranks, or the root, puts in 800 bytes. The figures are those of the root, 0, and of rank 1. */
    @ParameterizedTest
    @CsvSource({
        "Bcast, 1, 3200 800, 0 800, 800", "Allreduce, 11, 3200 3200, 3200 3200, 1600",
                "Allgather, 6, 3200 3200, 3200 3200, 1600",
        "Reduce, 12, 800 3200, 800 0, 1600", "Reduce, 12, 0 2400, 800 0, 1600", "Scatter, 4, 800 200, 0 200, 800",
        "Scatter, 4, 600 0, 0 200, 800", "Alltoall, 8, 800 800, 800 800, 1600", "Scan, 14, 3200 800, 2400 1600, 1600",
        "Exscan, 15, 2400 0, 1600 800, 1600", "Allreduce, 11, 24 24, 24 24, 16"
    })
    void scorePsBytesAreWhatTheRanksPutIn(String name, int operation, String ofRoot, String ofOther, long ofBoth)
            throws IOException {
        Actions actions = new Otf2Text(4)
                .by("Score-P 8.4")
                .each(rank ->
                        call("MPI_" + name, 1, 2, "2 cend " + operation + " 0 0 " + (rank == 0 ? ofRoot : ofOther)))
                .open(sandbox)
                .actions();
        assertEquals(ofBoth, actions.contribution(actions.first(0)) + actions.contribution(actions.first(1)));
    }

    @ParameterizedTest
    @CsvSource({"MPI_Reduce_c, Reduce_c", "MPI_Vendor_sum, Reduce", "my_sum, Reduce"})
    void aCollectiveIsWhatItsRecordSays(String region, String title) throws IOException {
        Formula formula = sandbox.analyse(new Otf2Text(3)
                        .each(rank -> call(region, 1, 5, "2 cbegin", "4 cend 12 0 2 8 8"))
                        .open(sandbox))
                .patterns()
                .all()
                .get(0)
                .formula();
        assertEquals(List.of(Kind.ALL_TO_ONE, title + ", root 2"), List.of(formula.kind(), formula.label()));
    }

    @Test
    void tauHasOnlyNamesAndMessages() throws IOException {
        Trace trace = new Otf2Text(2)
                .by("TAU")
                .each(rank -> call("MPI_compile_mesh(int)", 0, 1)
                        + call("MPI_Irecv()  ", 1, 2)
                        + call("MPI_Isend()", 2, 3, "2 send " + (1 - rank) + " 0 1 8")
                        + call("MPI_Waitall()", 3, 5, "5 recv " + (1 - rank) + " 0 1 8")
                        + call("MPI_Bcast()", 5, 6))
                .open(sandbox);
        assertEquals(
                "[POST, ISEND, RECEIVE, WAIT, COLLECTIVE]",
                IntStream.range(0, trace.actions().first(1))
                        .mapToObj(trace.actions()::kind)
                        .toList()
                        .toString());
        assertTrue(trace.function(1).isUseful());
    }

    @Test
    void linesWithinATaskAreNoMessagesAndAMissingPcfIsSaid() throws IOException {
        Trace trace = recorded("prv-gpu-lines");
        assertEquals(List.of("0>1 8 MPI_Recv"), messages(trace));
        assertEquals(1, trace.summary().count(Damage.Kind.MISSING_LABELS));
    }

    @Test
    void paraversNumbersSayWhatACallIsAndItsLabelsHowItIsCalled() throws IOException {
        sandbox.write("a.pcf", """
                STATES
                7 Sched. and Fork/Join
                EVENT_TYPE
                0 60000019 User function
                VALUES
                1 Scheduling
                EVENT_TYPE
                0 70000003 Caller at level 3
                VALUES
                1 Grid::swap [Grid::swap(std::vector<int>&)]
                EVENT_TYPE
                0 80000003 Caller line at level 3
                VALUES
                1 grid.cpp:12 [./src/my dir/grid.cpp:12, ./app]
                """);
        Trace trace = sandbox.open(sandbox.write("a.prv", """
                #Paraver (01/01/2026 at 00:00):60_ns:1(1):1:1(1:1)
                1:1:1:1:1:0:10:7
                2:1:1:1:1:10:60000019:1
                2:1:1:1:1:20:60000019:0
                2:1:1:1:1:30:50000001:41:70000003:1:80000003:1
                3:1:1:1:1:30:31:1:1:1:1:30:40:8:1
                2:1:1:1:1:40:50000001:0
                2:1:1:1:1:50:50000002:215
                2:1:1:1:1:60:50000002:0
                """));
        assertEquals(
                "[Sched. and Fork/Join RUNTIME, Scheduling USER, MPI_Sendrecv SENDRECV, MPI_Iexscan COLLECTIVE]",
                IntStream.range(0, 4)
                        .mapToObj(trace::function)
                        .map(each -> each.name() + " " + each.role())
                        .toList()
                        .toString());
        CallSite site = trace.definitions().siteOf(trace.calls().path(2));
        assertEquals(
                List.of("Grid::swap(std::vector<int>&)", new SourceLine("src/my dir/grid.cpp", 12)),
                List.of(site.caller().name(), site.call()));
        assertEquals(List.of("0>0 8 MPI_Sendrecv"), messages(trace));
    }

    @Test
    void vampirTracesClosingLinesAndPjDumpsWarningsAreNoDamage() throws IOException {
        Trace dump = recorded("pjdump-with-warnings");
        assertEquals(
                List.of("pjdump", 3, List.of()),
                List.of(
                        dump.summary().provenance().format(),
                        dump.messages().count(),
                        dump.summary().damage()));
        assertEquals(List.of(), recorded("otf1-closing-time").summary().damage());
    }
}
