package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.analysis.delays.WaitTotals;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Summary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real recordings of programs/cases.c and more.c, whose comments give the right answers. */
class RecordedCasesTest extends InSandbox {

    private Run run(String name) throws IOException {
        return sandbox.analyse(sandbox.open(sandbox.recording(name)));
    }

    @ParameterizedTest
    @CsvSource({
        "simgrid-wait, 0.25, 600, MPI_Wait",
        "simgrid-waitsome, 0.25, 600, Inferred wait",
        "simgrid-iprobe, 0.25, 2300, Inferred wait",
        "simgrid-test, 0.25, 600, MPI_Test",
        "simgrid-shift, 0.25, 600, MPI_Barrier",
        "simgrid-fence, 0.32, 1200, MPI_Win_fence",
        "simgrid-pscw, 0.25, 600, MPI_Win_start",
        "simgrid-iallreduce, 0.25, 600, MPI_Wait",
        "simgrid-two-comms, 0.25, 600, MPI_Barrier",
        "extrae4-test, 0.25, 600, MPI_Test",
        "extrae4-iprobe, 0.25, 2340, MPI_Iprobe",
        "extrae4-probe, 0.25, 600, MPI_Probe",
        "extrae4-neighbor, 0.32, 1200, MPI_Neighbor_alltoall",
        "extrae4-split, 0.32, 1200, MPI_Comm_split",
        "extrae4-pscw, 0.25, 600, MPI_Win_complete",
        "extrae4-iallreduce, 0.25, 600, MPI_Wait",
        "extrae5-waitany, 0.25, 600, MPI_Waitany",
        "eztrace-iallreduce, 0.25, 600, MPI_Wait",
        "eztrace-split, 0.32, 1200, MPI_Comm_split",
        "eztrace-shift, 0.25, 600, MPI_Barrier"
    })
    void theWaitingIsFoundAndIsNotTheNetworksFault(String name, double parallel, double millis, String mostlyIn)
            throws IOException {
        Delays delays = sandbox.delays(run(name));
        Efficiency efficiency = delays.efficiency().orElseThrow();
        WaitTotals totals = delays.totals().orElseThrow();
        assertEquals(parallel, efficiency.parallel(), 0.025);
        assertEquals(millis, totals.total() / 1e6, millis / 20);
        assertEquals(
                List.of(mostlyIn, true, false),
                List.of(totals.bySite.get(0).of().function(), efficiency.transfer() > 0.9, efficiency.isUpperBound()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"simgrid-probe", "simgrid-split", "eztrace-fence", "simgrid-slower", "extrae4-overlap"})
    void whatMayBeComputingIsLeftSoAndTheEfficiencyIsAnUpperBound(String name) throws IOException {
        Efficiency efficiency = sandbox.delays(run(name)).efficiency().orElseThrow();
        assertEquals(List.of(true, true), List.of(efficiency.parallel() > 0.95, efficiency.isUpperBound()));
    }

    @ParameterizedTest
    @CsvSource({
        "extrae4-post-order, MPI_Ssend",
        "simgrid-post-order, MPI_Ssend",
        "simgrid-two-comms, MPI_Recv",
        "extrae4-gather-sub, MPI_Gather",
        "eztrace-gather-sub, MPI_Gather"
    })
    void aCallWaitsForItsOwnPartner(String name, String function) throws IOException {
        assertEquals(
                200e6,
                sandbox.delays(run(name)).totals().orElseThrow().bySite.stream()
                        .filter(site -> site.of().function().equals(function))
                        .mapToLong(WaitTotals.Total::nanos)
                        .sum(),
                10e6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"extrae4-sizes", "eztrace-sizes"})
    void aCollectiveHasTheBytesThatItsRanksPutIn(String name) throws IOException {
        Map<String, Long> bytes = run(name).patterns().all().stream()
                .collect(Collectors.toMap(pattern -> pattern.formula().title(), Pattern::bytes, Long::sum));
        assertEquals(
                List.of(3200L, 800L, 3200L, 3200L, 800L, 3200L, 3200L, 3200L, 800L, 800L, 800L, 3200L),
                Stream.of(("Allreduce Bcast Reduce Gather Scatter Allgather Alltoall Alltoallv"
                                        + " Scatterv Gatherv Allgatherv Reduce_scatter")
                                .split(" "))
                        .map(bytes::get)
                        .toList());
    }

    private List<String> labels(String name) throws IOException {
        return run(name).patterns().all().stream()
                .map(pattern -> pattern.formula().label() + " · " + pattern.sourceLabel())
                .toList();
    }

    @Test
    void rootsLinesAndReceiversAreTheProgramsOwn() throws IOException {
        assertTrue(
                labels("extrae4-gather-sub").contains("Gather, root 3 · main · cases.c:58"),
                labels("extrae4-gather-sub").toString());
        assertEquals(
                List.of(23, 25, 85),
                run("extrae5-waitany").patterns().all().stream()
                        .map(each -> each.sources().get(0).call().line())
                        .toList());
        assertTrue(labels("extrae4-caller2").get(0).endsWith("libc-start.c:58"));
        assertTrue(labels("simgrid-persistent-sub").get(1).startsWith("Ring -1"));
        assertEquals(
                Kind.NEIGHBOURHOOD,
                run("extrae4-neighbor").patterns().all().get(1).formula().kind());
    }

    @Test
    void hplPollsAndSolvesItsProblemInAnEighthOfTheRanksTime() throws IOException {
        Delays delays = sandbox.delays(sandbox.analyse(sandbox.open(Inputs.shared("traces/applications/hpl-smpi-24"))));
        assertEquals(77e6, delays.accounts().orElseThrow().of(Account.COMPUTING), 8e6);
    }

    @Test
    void receivesFromRanksThatDoNotExistAreDamageAndTheirSendersAreInferred() throws IOException {
        Summary summary = sandbox.open(Inputs.shared("traces/applications/lammpspppm-eztrace-8"))
                .summary();
        assertEquals(
                List.of(147L, 0L, 0L),
                Stream.of(Damage.Kind.UNDEFINED_REFERENCE, Damage.Kind.UNMATCHED_SEND, Damage.Kind.UNMATCHED_RECEIVE)
                        .map(summary::count)
                        .toList());
    }

    /** EZTrace's clocks are known only as well as its collectives bound them. */
    @ParameterizedTest
    @CsvSource({"lammpspppm-eztrace-8, 0.02", "snapmulti-smpi-24, 0"})
    void inferredReceivesComeAfterTheirSends(String name, double mostEarly) throws IOException {
        Messages messages =
                sandbox.open(Inputs.shared("traces/applications/" + name)).messages();
        assertTrue(IntStream.range(0, messages.count()).allMatch(each -> messages.receive(each) != Actions.NONE));
        long early = IntStream.range(0, messages.count())
                .filter(each -> messages.receiveTime(each) < messages.sendTime(each))
                .count();
        assertTrue(early <= mostEarly * messages.count(), early + " are early");
    }

    @Test
    void transfersThatNoNetworkIsSoSlowForAreDoubted() throws IOException {
        Delays delays = sandbox.delays(
                sandbox.analyse(sandbox.open(Inputs.shared("traces/applications/lammpspppm-eztrace-8"))));
        assertTrue(Verdict.of(delays).findings().get(0).text().endsWith("ranks may be waiting for a core."));
    }

    @Test
    void receivesThatSimGridCancelsTakeNoLaterMessages() throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.fixture("cancel-smpi-4.paje.gz")));
        assertTrue(
                Describe.patterns(run).contains("Ring +1 x5"),
                Describe.patterns(run).toString());
        assertTrue(run.trace().clocks().agree());
    }
}
