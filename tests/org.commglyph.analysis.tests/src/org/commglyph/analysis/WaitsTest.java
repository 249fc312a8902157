package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Waits;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Timed;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;

class WaitsTest extends InSandbox {
    private Trace trace;

    private Delays of(Sandbox.Events program) throws IOException {
        trace = sandbox.build(program);
        return sandbox.delays(sandbox.analyse(trace));
    }

    /** "rank<cause kind nanos" for each wait. */
    private List<String> waits(Timed program) throws IOException {
        Waits all = of(program).waits();
        return IntStream.range(0, all.count())
                .mapToObj(all::get)
                .map(wait ->
                        wait.rank() + "<" + wait.causeRank() + " " + wait.kind().id() + " " + wait.nanos())
                .toList();
    }

    @Test
    void aLateSenderIsTheLatestOfAWaitsMessagesAndATestPolls() throws IOException {
        // Rank 0 enters its Waitall at 10. The sends begin at 40 and 70, so it waits 70 - 10, and not 30 + 60.
        // Its Test is open from 90 when the third send begins at 95.
        assertEquals(
                List.of("0<2 late-sender 60", "0<1 polling 5"),
                waits(new Timed(3)
                        .call(0, "MPI_Irecv", 0, 1)
                        .call(0, "MPI_Irecv", 2, 3)
                        .receive(0, "MPI_Waitall", 10, 80, 1, 2)
                        .call(0, "MPI_Irecv", 85, 86)
                        .receive(0, "MPI_Test", 90, 99, 1)
                        .send(1, "MPI_Send", 40, 41, 0, 8)
                        .send(1, "MPI_Send", 95, 96, 0, 8)
                        .send(2, "MPI_Send", 70, 71, 0, 8)));
    }

    @Test
    void aLateReceiverCountsOnlyWhileTheSendIsOpenAndThereIsNoLateSender() throws IOException {
        // The first send is open from 0 to 50, and its receive is posted at 30: 30 - 0. The second ends before its
        // post.
        // The Isend completes in a Wait from 110, and its Irecv begins at 125: 15.
        // The Waitall from 210 is open at the post at 260 too, but has a late sender at 220: 10.
        assertEquals(
                List.of("0<1 late-receiver 30", "0<1 late-receiver 15", "0<1 late-sender 10"),
                waits(new Timed(2)
                        .send(0, "MPI_Send", 0, 50, 1, 8)
                        .send(0, "MPI_Send", 60, 61, 1, 8)
                        .send(0, "MPI_Isend", 100, 101, 1, 8)
                        .call(0, "MPI_Wait", 110, 140)
                        .call(0, "MPI_Irecv", 190, 191)
                        .send(0, "MPI_Isend", 200, 201, 1, 8)
                        .receive(0, "MPI_Waitall", 210, 270, 1)
                        .receive(1, "MPI_Recv", 30, 55, 0)
                        .receive(1, "MPI_Recv", 70, 71, 0)
                        .call(1, "MPI_Irecv", 125, 126)
                        .receive(1, "MPI_Wait", 150, 151, 0)
                        .send(1, "MPI_Send", 220, 221, 0, 8)
                        .receive(1, "MPI_Recv", 260, 265, 0)));
    }

    @Test
    void eachKindOfCollectiveWaitsForItsOwnRank() throws IOException {
        // The ranks enter at 10, 30 and 60. All wait for the last at a barrier and at N x N: 50 and 30.
        assertEquals(
                List.of("0<2 wait-at-barrier 50", "1<2 wait-at-barrier 30"),
                waits(new Timed(3).collective("MPI_Barrier", -1, 10, 65, 30, 65, 60, 65)));
        assertEquals(
                List.of("0<2 wait-at-nxn 50", "1<2 wait-at-nxn 30"),
                waits(new Timed(3).collective("MPI_Allreduce", -1, 10, 65, 30, 65, 60, 65)));
        // Only rank 0 is before the root of a broadcast: 30 - 10. The root of a reduction waits for the last: 60 - 10.
        assertEquals(
                List.of("0<1 late-broadcast 20"),
                waits(new Timed(3).collective("MPI_Bcast", 1, 10, 35, 30, 35, 60, 65)));
        assertEquals(
                List.of("0<2 early-reduce 50"),
                waits(new Timed(3).collective("MPI_Reduce", 0, 10, 65, 30, 31, 60, 61)));
        // With no root, ranks 0 and 1 are in the call together, and rank 2 is not.
        assertEquals(
                List.of("0<1 wait-at-rooted 20"),
                waits(new Timed(3).collective("MPI_Bcast", -1, 10, 35, 30, 35, 60, 65)));
    }

    @Test
    void ranksThatLeaveACollectiveEarlyDoNotHideTheWaitOfTheOthers() throws IOException {
        // A reduction with no recorded root: rank 0 stays until the last has come, and the others leave at once.
        assertEquals(
                List.of("0<3 wait-at-rooted 80"),
                waits(new Timed(4).collective("MPI_Reduce", -1, 10, 95, 30, 30, 60, 60, 90, 90)));
        assertEquals(
                List.of("2<1 early-scan 70"), waits(new Timed(3).collective("MPI_Scan", -1, 10, 10, 90, 91, 20, 92)));
        // Rank 0 waits for rank 1, which stays on for rank 2.
        assertEquals(
                List.of("0<1 wait-at-nxn 70", "1<2 wait-at-nxn 5"),
                waits(new Timed(3).collective("MPI_Alltoallv", -1, 10, 82, 80, 90, 85, 90)));
        // Two teams in one call. Rank 1 comes while ranks 0 and 2 meet, and waits for rank 3.
        assertEquals(
                List.of("0<2 wait-at-nxn 4", "1<3 wait-at-nxn 78"),
                waits(new Timed(4).collective("MPI_Alltoallv", -1, 10, 16, 12, 95, 14, 16, 90, 95)));
    }

    /** The ranks begin at 10, 30 and 60. */
    private static Timed begun(String name, int root) {
        return new Timed(3).init().collective(name, root, 10, 11, 30, 31, 60, 61);
    }

    @Test
    void aNonBlockingCollectiveWaitsInTheCallThatCompletesIt() throws IOException {
        // Rank 0 waits from 20. Rank 1 works until 70, and so hides the last rank's lateness.
        long[] ends = {20, 80, 70, 80, 62, 80};
        assertEquals(
                List.of("0<2 wait-at-nxn 40"), waits(begun("MPI_Iallreduce", -1).completion("MPI_Wait", ends)));
        assertEquals(
                List.of("0<2 wait-at-barrier 40"),
                waits(begun("MPI_Ibarrier", -1).completion("MPI_Waitall", ends)));
        assertEquals(
                List.of("0<2 wait-at-nxn 40"), waits(begun("MPI_Ialltoallv", -1).completion("MPI_Wait", ends)));
        // The root has begun at 30, but nothing arrives until rank 2 is there to pass it on.
        assertEquals(
                List.of("0<2 late-broadcast 40"), waits(begun("MPI_Ibcast", 1).completion("MPI_Wait", ends)));
        assertEquals(
                List.of("0<2 early-reduce 40"), waits(begun("MPI_Ireduce", 0).completion("MPI_Wait", ends)));
        assertEquals(
                List.of("0<2 polling 40"), waits(begun("MPI_Iallreduce", -1).completion("MPI_Test", ends)));
    }

    @Test
    void theReplayAndThePathFollowANonBlockingCollective() throws IOException {
        Delays delays = of(begun("MPI_Iallreduce", -1)
                .completion("MPI_Wait", 20, 80, 70, 80, 62, 80)
                .call(0, "use", 80, 120));
        // Rank 0 can go on once rank 2 has begun, at 60, and then works for 40.
        assertEquals(100, delays.efficiency().orElseThrow().ideal());
        assertEquals(
                List.of("2 0-60", "0 60-120"),
                delays.criticalPath().orElseThrow().segments().stream()
                        .map(each -> each.rank() + " " + each.from() + "-" + each.to())
                        .toList());
        assertEquals(List.of(true, List.of()), List.of(trace.clocks().agree(), delays.limits()));
        assertEquals(
                List.of("Some non-blocking collectives have no recorded end, so waiting for them cannot be explained."),
                of(begun("MPI_Iallreduce", -1).collective("MPI_Barrier", -1, 70, 80, 70, 80, 70, 80))
                        .limits());
    }

    /** Rank 0 works until 100, 1 waits for it and 2 for 1. Rank 2 then works until 400, while 3 waits from 90 on. */
    @Test
    void aWaitIsFollowedToTheRankThatDoesNotWait() throws IOException {
        Waits waits = of(new Timed(4)
                        .init()
                        .send(0, "MPI_Send", 100, 101, 1, 8)
                        .receive(1, "MPI_Recv", 5, 102, 0)
                        .send(1, "MPI_Send", 103, 104, 2, 8)
                        .receive(2, "MPI_Recv", 10, 105, 1)
                        .send(2, "MPI_Send", 400, 401, 3, 8)
                        .receive(3, "MPI_Recv", 90, 402, 2))
                .waits();
        assertEquals(
                List.of("0 0", "1 0", "2 2"),
                IntStream.range(0, waits.count())
                        .mapToObj(waits::get)
                        .map(wait -> wait.causeRank() + " " + waits.originOf(wait))
                        .toList());
    }
}
