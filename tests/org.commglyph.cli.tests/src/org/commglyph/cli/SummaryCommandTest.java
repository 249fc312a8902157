package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.report.text.DelayListings;
import org.commglyph.report.text.Synopsis;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryCommandTest extends InCommand {
    private static final String HEAT =
            Inputs.ROOT.resolve("examples/heat-24.paje.gz").toString();

    private static List<String> fieldOf(JsonObject json, String list, String field) {
        return json.getAsJsonArray(list).asList().stream()
                .map(each -> each.getAsJsonObject().get(field).getAsString())
                .toList();
    }

    private static void assertFits(String text) {
        assertTrue(
                text.lines().count() <= Screen.LINES && text.lines().allMatch(line -> line.length() <= Screen.COLUMNS),
                text);
    }

    @Test
    void aTraceAloneAsksForItsSummaryWhichTheReadmeShows() throws IOException {
        String text = run(HEAT).out();
        assertEquals(text, run("summary", HEAT).out());
        assertEquals(run("--json", HEAT).out(), run("summary", HEAT, "--json").out());
        assertTrue(Files.readString(Inputs.ROOT.resolve("README.md")).contains(text), text);
        assertEquals(
                List.of(2, 1),
                List.of(run("sumary", HEAT).status(), run("absent.otf2").status()));
    }

    /** The figures follow from heat.c. */
    @Test
    void theJsonHasTheGridThePhasesTheLoopAndTheOperations() {
        JsonObject json = run(HEAT, "--json").json();
        // Its ranks on the edges exchange with MPI_PROC_NULL, for which SimGrid writes links.
        assertHas("{damage: []}", json);
        assertHas("{shape: [6, 4], periodic: [false, false]}", json.get("grid"));
        assertEquals(List.of("setup", "loop", "output"), fieldOf(json, "phases", "kind"));
        assertEquals(
                fieldOf(json, "phases", "toNs").subList(0, 2),
                fieldOf(json, "phases", "fromNs").subList(1, 3));
        assertHas(
                "{level: main, iterations: 40, phase: 1}",
                json.getAsJsonArray("loops").get(0));
        assertEquals(
                40,
                json.getAsJsonArray("phases")
                        .get(1)
                        .getAsJsonObject()
                        .getAsJsonArray("iterations")
                        .size());
        int messages = 40 * 2 * (5 * 4 + 6 * 3);
        assertHas(
                "{neighbours: 4, occurrences: 40, messages: " + messages + ", bytes: " + messages * 16_384 + "}",
                json.getAsJsonArray("operations")
                        .get(fieldOf(json, "operations", "kind").indexOf("halo")));
        assertEquals(
                List.of("imbalance", "serial-phase"),
                fieldOf(json, "findings", "kind").subList(0, 2));
        assertEquals(json.get("findings"), run("delays", HEAT, "--json").json().get("findings"));
    }

    @Test
    void aPhaseOrAnIterationHasItsOwnOperationsAndFindings() {
        JsonObject setUp = run(HEAT, "--phase", "setup", "--json").json();
        assertEquals(
                List.of(List.of("broadcast"), List.of("serial-phase")),
                List.of(fieldOf(setUp, "operations", "kind"), fieldOf(setUp, "findings", "kind")));
        JsonObject tenth = run(HEAT, "--iteration", "9", "--json").json();
        assertEquals(List.of("1", "1", "1"), fieldOf(tenth, "operations", "occurrences"));
        assertTrue(fieldOf(tenth, "operations", "messages").contains("76"));
        assertEquals(
                2,
                fieldOf(run(HEAT, "--iteration", "8", "--json").json(), "operations", "kind")
                        .size());
        assertTrue(run(HEAT, "--iteration", "40").err().contains("none of 0:39"));
    }

    @Test
    void aDigestAndAReportBeginWithIt() throws IOException {
        String digest = sandbox.path("heat.digest").toString();
        assertEquals(0, run("index", HEAT, "--digest", digest).status());
        assertEquals(run(HEAT).out(), run(digest).out());
        assertEquals(
                run(HEAT, "--json").json().get("operations"),
                run(digest, "--json").json().get("operations"));
        for (String source : List.of(HEAT, digest)) {
            run("report", source, "-o", sandbox.path("page.html").toString());
            assertTrue(Files.readString(sandbox.path("page.html"))
                    .contains("</nav>\n<h2 id=\"section0\">Summary</h2>\n<p>24 ranks on a 6×4 grid with edges"));
        }
    }

    @Test
    void anyProgramFitsTheScreen() throws IOException {
        Simulation program = new Simulation(6);
        IntStream.range(0, 300)
                .forEach(call -> program.compute(rank -> 1000L * ((rank + call) % 6))
                        .collective("MPI_Allreduce", 1 + call % 60));
        Synopsis synopsis = Synopsis.of(
                sandbox.analyse(sandbox.build(program)),
                Optional.of(Verdict.of(sandbox.delays(sandbox.analyse(sandbox.build(program))))));
        Listing.Row line = new Listing.Row(List.of("1 s", "x".repeat(500) + " y".repeat(2000)), Link.NONE);
        Listing findings = new Listing(
                DelayListings.FINDINGS, "", "rl", List.of("Cost", "Finding"), Collections.nCopies(50, line));
        assertFits(String.join(
                "\n",
                Screen.of(new Synopsis(
                        synopsis.headline(),
                        List.of(synopsis.listings().get(0), synopsis.listings().get(1), findings),
                        List.of("A limit.")))));
    }

    @Test
    void aWideTableLosesNamespacesAndTheMiddlesOfNamesAndThenItsLastClauses() {
        Listing table = new Listing(
                "",
                "",
                "ll",
                List.of("In a mean iteration", "Source"),
                List.of(
                        new Listing.Row(List.of("Halo exchange, 6 directions", "LAMMPS_NS::Comm::forward and 2 more")),
                        new Listing.Row(List.of("Allreduce", "hypre_ParCSRMatrixMatvecOutOfPlace"))));
        assertEquals(
                List.of(
                        "In a mean iteration          Source",
                        "Halo exchange, 6 directions  Comm::forward and 2 more",
                        "Allreduce                    hypre_Pa…atvecOutOfPlace"),
                TextTable.linesOf(table, 53));
        assertEquals(
                "Halo exchange…       Comm::forward and 2 more",
                TextTable.linesOf(table, 45).get(1));
    }

    /** What the programs' authors would say, from the README beside the traces. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            public/otf1/wrf-16 | 4×4 grid; Main loop × 15; Iterations 0 and 7 take 3.8; set-up is partly serial
            applications/prkpic-smpi-24 | 4×6 torus; counts and data; 1. The load is uneven; from x = 0 to 1 to 2
            applications/snap-smpi-24 | from 4 corners in turn; 1. The sweep (plib.F90:767) fills and drains
            applications/snapmulti-smpi-24 | from 4 corners at once; 1. The ranks poll
            applications/cloverleaf-smpi-24 | Main loop × 20; 5 every 10th; 1. In the halo exchange (clover.f90:894
            applications/hpcg-smpi-12 | Main loop × 30; 26 directions, 4 levels
            applications/hpl-smpi-24 | Main loop × 16; Broadcast by ring, in rows; butterfly, in columns
            applications/lammps-eztrace-12 | Main loop × 40; 2, +1 every 10th; waiting for a core
            recorded/jacobi2d-projections-8 | 8×8 grid with edges; Reduction, by the runtime
            """)
    void realApplicationsAreToldAsTheirAuthorsWould(String trace, String truths) {
        String text = run(Inputs.shared("traces/" + trace).toString()).out();
        assertFits(text);
        Stream.of(truths.split("; "))
                .forEach(truth ->
                        assertTrue(text.replaceAll("\\s+", " ").contains(truth), truth + " is not in\n" + text));
    }
}
