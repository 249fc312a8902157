package org.commglyph.analysis;

import static org.commglyph.testing.Otf2Text.call;
import static org.commglyph.testing.Otf2Text.open;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Hang;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Otf2Text;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs of five turns of a ring and a reduction, a millisecond each, which then end in some way. */
class HangTest extends InSandbox {
    private static final int RANKS = 6;
    private static final String KILLED = "10000000 flush 10000100";
    private Trace trace;
    private Delays delays;

    private static String turns(int rank) {
        return open("main", 0)
                + IntStream.range(0, 5)
                        .mapToObj(turn -> 1000 * turn)
                        .map(at -> call("solve", at, at + 800)
                                + send(rank, at + 800)
                                + call(
                                        "MPI_Recv",
                                        at + 810,
                                        at + 820,
                                        at + 820 + " recv " + (rank + RANKS - 1) % RANKS + " 0 1 8")
                                + call("MPI_Allreduce", at + 900, at + 910, at + 910 + " cend 11 0 -1 8 8"))
                        .collect(Collectors.joining());
    }

    private static String send(int rank, long time) {
        return call("MPI_Send", time, time + 10, time + " send " + (rank + 1) % RANKS + " 0 1 8");
    }

    private Optional<Hang> of(IntFunction<String> ending) throws IOException {
        return of(new Otf2Text(RANKS)
                .each(rank -> turns(rank) + ending.apply(rank))
                .open(sandbox));
    }

    private Optional<Hang> of(Trace read) {
        trace = read;
        delays = sandbox.delays(sandbox.analyse(trace));
        return delays.hang();
    }

    private String text() {
        return Verdict.of(delays).findings().get(0).text().replace(" (main · app.c)", "");
    }

    @Test
    void aRankThatNeverLeavesItsWorkHoldsUpACollective() throws IOException {
        Hang hang = of(rank -> open(rank == 4 ? "solve" : "MPI_Allreduce", 5000) + KILLED)
                .orElseThrow();
        assertEquals(List.of(4), hang.culprits());
        assertEquals(
                "The run hangs: ranks 0-3, 5 wait in MPI_Allreduce for rank 4."
                        + " Rank 4 has been in solve · app.c for 10.0 s.",
                text());
        assertEquals(5 * 9.995e9, delays.accounts().orElseThrow().waitingAtEnd(), 1e6);
    }

    @Test
    void aChainOfReceivesLeadsToTheRankThatDoesNotSend() throws IOException {
        Hang hang = of(rank -> open(rank == 2 ? "solve" : "MPI_Recv", 5000) + KILLED)
                .orElseThrow();
        assertEquals(List.of(2), hang.culprits());
        hang.stuck()
                .forEach(each -> assertEquals(List.of((each.ranks().get(0) + RANKS - 1) % RANKS), each.waitingFor()));
    }

    @Test
    void aDeadlockHasTheRanksOfItsCycleAsCulprits() throws IOException {
        Hang hang = of(rank -> (rank == 1 || rank == 3
                                ? open("MPI_Ssend", 5000, "5001 send " + (4 - rank) + " 0 2 8")
                                : open("MPI_Allreduce", 5000))
                        + KILLED)
                .orElseThrow();
        assertEquals(List.of(1, 3), hang.culprits());
        assertEquals(
                "The run is deadlocked: rank 1 waits in MPI_Ssend for rank 3; rank 3 waits in MPI_Ssend for rank 1;"
                        + " ranks 0, 2, 4, 5 wait in MPI_Allreduce for ranks 1, 3.",
                text());
    }

    @ParameterizedTest
    @ValueSource(strings = {"MPI_Barrier", "MPI_Finalize"})
    void aRankThatHasGoneOnToAnotherCallIsTheCulprit(String other) throws IOException {
        assertEquals(
                List.of(3),
                of(rank -> open(rank == 3 ? other : "MPI_Allreduce", 5000) + KILLED)
                        .orElseThrow()
                        .culprits());
    }

    @Test
    void callsThatTheTracerClosesAsItStopsAreStillStuck() throws IOException {
        assertEquals(
                List.of(4),
                of(rank -> call(rank == 4 ? "solve" : "MPI_Allreduce", 5000, 10_000_000) + "10000000 L main")
                        .orElseThrow()
                        .culprits());
    }

    @Test
    void aRankThatPollsForEverIsStuck() throws IOException {
        String polls = IntStream.range(0, 400)
                .mapToObj(at -> call("MPI_Iprobe", 5000 + 1000L * at, 5999 + 1000L * at))
                .collect(Collectors.joining());
        Hang hang = of(rank -> rank == 0 ? open("solve", 5000) : rank == 1 ? polls : open("MPI_Allreduce", 5000))
                .orElseThrow();
        assertEquals(List.of(0), hang.culprits());
        assertTrue(hang.stuck().stream().anyMatch(each -> each.ranks().equals(List.of(1))));
    }

    @Test
    void someRanksMayBeDeadlockedWhileOthersWork() throws IOException {
        String work = IntStream.range(5, 1000)
                .mapToObj(at -> call("solve", 1000L * at, 1000L * at + 900))
                .collect(Collectors.joining());
        Hang hang = of(rank -> (rank < 2 ? open("MPI_Ssend", 5000, "5001 send " + (1 - rank) + " 0 2 8") : work)
                        + "1000000 flush 1000001")
                .orElseThrow();
        assertEquals(
                List.of(List.of(0, 1), 2), List.of(hang.culprits(), hang.stuck().size()));
    }

    @Test
    void aRunThatIsKilledWhileItMakesProgressIsNoHang() throws IOException {
        assertEquals(
                Optional.empty(), of(rank -> open(rank == 4 ? "solve" : "MPI_Allreduce", 5000) + "7000 flush 7100"));
        String writing = IntStream.range(1, 1000)
                .mapToObj(at -> call("write", 10_000L * at, 10_000L * at + 900))
                .collect(Collectors.joining());
        assertEquals(Optional.empty(), of(rank -> (rank == 4 ? writing : open("MPI_Allreduce", 5000)) + KILLED));
    }

    @Test
    void aLongWaitThatEndsIsNoHangAlsoWithoutFinalize() throws IOException {
        assertEquals(
                Optional.empty(),
                of(rank -> call("MPI_Barrier", rank == 4 ? 9_000_000 : 5000, 9_000_010, "9000010 cend 0 0 -1 0 0")
                        + "9000010 L main"));
    }

    @Test
    void aSimulatorStopsAtItsDeadlock() throws IOException {
        assertEquals(
                List.of(1, 2),
                of(sandbox.open(sandbox.recording("simgrid-deadlock")))
                        .orElseThrow()
                        .culprits());
        assertTrue(
                text().startsWith("The run is deadlocked: rank 1 waits in MPI_Send (more.c:60) for rank 2;"), text());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "simgrid-wait/trace.paje",
                "simgrid-fence/trace.paje",
                "extrae4-waitany/trace.prv",
                "extrae4-split/trace.prv"
            })
    void aFileThatIsCutAfterAnyLineIsNoHang(String name) throws IOException {
        List<String> lines = Files.readAllLines(sandbox.recording(name));
        for (int kept = lines.size() - 1; kept > 0 && !lines.get(kept).matches("([%c]|6 ).*"); kept -= 2) {
            assertEquals(
                    Optional.empty(),
                    of(sandbox.open(sandbox.write(
                            "cut-" + kept, String.join("\n", lines.subList(0, kept + 1)) + "\n"))),
                    "line " + kept);
        }
    }

    @Test
    void aWaitThatTheTracerClosesHasReceivedNothing() throws IOException {
        Hang hang = of(new Otf2Text(2)
                        .by("Score-P 8.4")
                        .rank(0, call("MPI_Send", 100, 110, "100 send 1 0 9 8"), call("MPI_Barrier", 110, 10_000_000))
                        .rank(1, call("MPI_Irecv", 100, 101, "100 post 1"), call("MPI_Wait", 101, 10_000_000))
                        .open(sandbox))
                .orElseThrow();
        assertEquals(List.of(1), hang.culprits());
    }

    @Test
    void communicatorsThatTakeTurnsAtOnePlaceGoOnDoingSo() throws IOException {
        IntFunction<String> turns = rank -> IntStream.range(0, rank < 2 ? 7 : 6)
                .mapToObj(at -> call(
                        "MPI_Allreduce",
                        100 * at,
                        100 * at + 10,
                        100 * at + 10 + " cend 11 " + (at % 2 == 0 ? 1 + rank / 2 : 0) + " -1 8 8"))
                .collect(Collectors.joining());
        Hang hang = of(new Otf2Text(4, "comm 1 0,1", "comm 2 2,3")
                        .each(rank -> turns.apply(rank) + open(rank == 3 ? "solve" : "MPI_Allreduce", 700) + KILLED)
                        .open(sandbox))
                .orElseThrow();
        assertEquals(
                List.of("[0, 1] for [2, 3]", "[2] for [3]"),
                hang.stuck().stream()
                        .map(each -> each.ranks() + " for " + each.waitingFor())
                        .toList());
    }
}
