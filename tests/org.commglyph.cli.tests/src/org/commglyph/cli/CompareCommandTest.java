package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Otf2Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompareCommandTest extends InCommand {
    private static final String REAL =
            Inputs.ROOT.resolve("examples/real.tar.xz").toString();
    private static final String SIMULATED =
            Inputs.ROOT.resolve("examples/simulated.paje.gz").toString();

    private JsonObject compare(Object... arguments) {
        return run(Stream.concat(
                                Stream.of("compare", "--json"),
                                Stream.of(arguments).map(Object::toString))
                        .toArray(String[]::new))
                .json();
    }

    private static List<JsonObject> objects(JsonObject parent, String field) {
        return parent.getAsJsonArray(field).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    /** Of the functions that all runs call. */
    private static Map<String, List<Long>> calls(JsonObject comparison) {
        Map<String, List<Long>> calls = new TreeMap<>();
        objects(comparison, "functions")
                .forEach(function -> calls.put(
                        function.get("name").getAsString(),
                        objects(function, "runs").stream()
                                .map(run -> run.get("calls").isJsonNull()
                                        ? 0
                                        : run.get("calls").getAsLong())
                                .toList()));
        calls.values().removeIf(counts -> counts.contains(0L));
        return calls;
    }

    @Test
    void realAndSimulatedRunsHaveTheSameCallsButForTheSendrecvThatSimGridDrops() throws IOException {
        Path table = Inputs.shared("traces/recorded/pairs.tsv");
        for (String[] pair : Files.readAllLines(table).stream()
                .skip(1)
                .map(line -> line.split("\t"))
                .toList()) {
            JsonObject result = compare(table.resolveSibling(pair[0]), table.resolveSibling(pair[1]));
            Map<String, List<Long>> calls = calls(result);
            assertTrue(calls.size() > 1, pair[0]);
            calls.values().removeIf(counts -> counts.get(0).equals(counts.get(1)));
            boolean drops = pair[0].contains("sendrecv");
            // Of 16 ranks 3 at either end lack a partner at stride 3, and 8 in groups of 4 at stride 1, three times.
            assertEquals(drops ? Map.of("MPI_Sendrecv", List.of(240L, 240L - 3 * (6 + 8))) : Map.of(), calls, pair[0]);
            assertEquals(drops, result.get("notes").toString().contains("differs for MPI_Sendrecv (240 and 198)"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "patterns-anysource-smpi-16.paje.gz",
                "patterns-sendrecv-smpi-16.paje.gz",
                "patterns-nonblocking-extrae-16.tar.xz",
                "patterns-subcomm-scorep-16.tar.xz",
                "requests-eztrace-13.tar.xz",
                "requests-smpi-13.paje.gz",
                "ringshift-projections-8.tar.xz",
                "handwritten-otf1.tar.xz"
            })
    void aTraceDoesNotDifferFromItselfOrFromItsPajeExport(String fixture) {
        Path trace = Inputs.fixture(fixture);
        Path export = sandbox.path("export.paje");
        assertEquals(0, run("export", trace.toString(), "-o", export.toString()).status());
        JsonObject result = compare(trace, trace, export, "--fail-if-slower", "0");
        assertHas("{differs: false, summary: 'The runs do not differ.'}", result);
        assertEquals(
                1,
                objects(result, "scaling").stream()
                        .peek(row -> row.remove("run"))
                        .distinct()
                        .count());
    }

    /** The counts are those of the programs' sources, but EZTrace cannot tell LULESH's three halos apart. */
    @ParameterizedTest
    @CsvSource({
        "applications/comd-smpi-24, applications/comd-smpi-64, halo, 1, ''",
        "applications/cloverleaf-smpi-24, applications/cloverleaf-smpi-64, halo, 1, ''",
        "applications/snap-smpi-24, applications/snapmulti-smpi-24, wavefront, 1,"
                + " from 4 corners in turn → from 4 corners at once",
        "recorded/lulesh-smpi-27, recorded/lulesh-smpi-64, halo, 3, ''",
        "recorded/lulesh-smpi-27, recorded/lulesh-extrae-27, halo, 3, ''",
        "recorded/lulesh-eztrace-27, recorded/lulesh-smpi-64, halo, 1, ''",
        "recorded/npb-mg-smpi-16, recorded/npb-mg-smpi-64, halo, 1, ''",
        "recorded/npb-mg-extrae-16, recorded/npb-mg-eztrace-16, halo, 1, ''",
        "recorded/npb-bt-smpi-16, recorded/npb-bt-smpi-64, wavefront, 3, ''",
        "recorded/npb-bt-extrae-16, recorded/npb-bt-smpi-64, wavefront, 3, ''"
    })
    void aRealProgramHasTheSameOperationsAtAnySizeAndUnderAnyTracer(
            String one, String other, String kind, int count, String change) {
        JsonObject result = compare(Inputs.shared("traces/" + one), Inputs.shared("traces/" + other));
        assertEquals(
                Collections.nCopies(count, change),
                objects(result, "operations").stream()
                        .filter(each -> each.get("phase").getAsString().equals("main")
                                && each.get("kind").getAsString().equals(kind))
                        .map(each -> objects(each, "runs").get(1).get("change").getAsString())
                        .toList());
        for (String part : List.of("operations", "patterns")) {
            assertEquals(
                    List.of(),
                    objects(result, part).stream()
                            .filter(each -> objects(each, "runs")
                                    .get(1)
                                    .get("status")
                                    .getAsString()
                                    .matches("appeared|vanished"))
                            .toList());
        }
    }

    @Test
    void aFunctionIsShownAsInTheSourceAndAnswersToItsSymbolToo() throws IOException {
        String symbol = "__deck_MOD_read_deck";
        String trace = new Otf2Text(2)
                .each(rank -> Otf2Text.call(symbol, 1, 4) + Otf2Text.call("_ZN4Grid4stepEv", 5, 9))
                .write(sandbox)
                .toString();
        for (String name : List.of(symbol, "read_deck")) {
            String profile = run("profile", trace, "--functions", name).out();
            assertTrue(profile.contains("\nread_deck ") && !profile.contains("step"), profile);
            String aliased =
                    run("compare", trace, trace, "--alias", name + "=input").out();
            assertTrue(aliased.contains("input") && !aliased.contains("read_deck"), aliased);
            String rest = run("compare", trace, trace, "--from", name).out();
            assertTrue(rest.contains("Grid::step"), rest);
        }
    }

    @Test
    void anotherAlgorithmPutsAllreduceFirstAndFailsACheck() {
        String usual = Inputs.fixture("stencil-default-smpi-16.paje.gz").toString();
        String other = Inputs.fixture("stencil-rab2-smpi-16.paje.gz").toString();
        assertHas(
                "{name: MPI_Allreduce}",
                objects(compare(usual, other), "functions").get(0));
        assertEquals(
                List.of(3, 0, 0),
                List.of(
                        run("compare", usual, other, "--fail-if-slower", "1%").status(),
                        run("compare", usual, other, "--fail-if-slower", "0.1").status(),
                        run("compare", other, usual, "--fail-if-slower", "0").status()));
    }

    @Test
    void bigDftIsCutAtItsLastReduceScatter() throws IOException {
        Path trace = Inputs.shared("traces/public/paraver/bigdft-8/EXTRAE_Paraver_trace_mpich.prv");
        // Event 50000002 begins a collective, 80 being MPI_Reduce_scatter and 10 MPI_Allreduce, and ends it with 0.
        Map<String, String> open = new HashMap<>();
        long last = 0;
        long[] allreduces = new long[9];
        long[] kept = new long[9];
        Pattern event = Pattern.compile("2:\\d+:\\d+:(\\d+):\\d+:(\\d+)(?::.*)?:50000002:(\\d+)(:.*)?");
        for (Matcher record : Files.readAllLines(trace).stream()
                .map(event::matcher)
                .filter(Matcher::matches)
                .toList()) {
            int task = Integer.parseInt(record.group(1));
            allreduces[task] += record.group(3).equals("10") ? 1 : 0;
            if ("80".equals(open.put(record.group(1), record.group(3)))) {
                last = Math.max(last, Long.parseLong(record.group(2)));
                kept[task] = allreduces[task];
            }
        }
        JsonObject result = compare(trace, trace, "--to", "MPI_Reduce_scatter:last", "--no-clock-correction");
        assertHas("{toNs: " + last + "}", objects(result, "runs").get(0));
        assertEquals(
                LongStream.of(kept).sum(), calls(result).get("MPI_Allreduce").get(0));
        assertTrue(LongStream.of(kept).sum() < LongStream.of(allreduces).sum());
    }

    @Test
    void theTableTheCsvAndThePageTellTheSame() throws IOException {
        UnaryOperator<String> out = options -> run(Stream.concat(
                                Stream.of(options.split(" (?=[-/])")),
                                Stream.of(REAL, SIMULATED, "--from", "init", "--to", "finalize"))
                        .toArray(String[]::new))
                .out();
        String verdict = "MPI_Send differs most: the mean rank spends 0 ns there in simulated.paje.gz,"
                + " against 46.5 ms in real.tar.xz.";
        String opening = out.apply("compare").lines().findFirst().orElseThrow();
        assertTrue(opening.startsWith("Ring +1 (ring · straggler.c:21) in the main loop differs most"), opening);
        assertTrue(out.apply("compare").contains(verdict));
        // The program passes 2,048 bytes round the ring in each of 10 iterations.
        assertTrue(out.apply("compare --csv --show=operations")
                .contains("simulated.paje.gz,main,0,ring,ring · straggler.c:21,same,,Ring +1,1.0,2048,"));
        assertTrue(out.apply("compare --csv --show=phases")
                .lines()
                .anyMatch(line -> line.matches("real.tar.xz,main,\\d+,[\\d.]+,10,\\d+")));
        assertEquals(
                List.of(
                        "run,name,calls,totalNs,meanNs,differenceNs,minNs,q1Ns,medianNs,q3Ns,maxNs",
                        "real.tar.xz,MPI_Send,160"),
                out.apply("compare --csv")
                        .lines()
                        .limit(2)
                        .map(line -> line.replaceFirst("(,160),.*", "$1"))
                        .toList());
        assertTrue(out.apply("compare --csv --show=patterns").contains("changed,Ring +1,ring,1,all,,10,160,327680,"));
        out.apply("report -o " + sandbox.path("a.html") + " --source " + Inputs.ROOT.resolve("examples"));
        out.apply("compare --time=logical -o " + sandbox.path("a.svg"));
        assertTrue(Stream.of(opening, verdict, "In an iteration", "<mark>   21 ", "Strong scaling")
                .allMatch(Files.readString(sandbox.path("a.html"))::contains));
        assertTrue(Files.readString(sandbox.path("a.svg"))
                .contains("simulated.paje.gz: 16 ranks, 21 steps in 310 ms; 0 is the end of MPI_Init"));
    }

    @Test
    void aBadTraceNamesItselfAndWrongOptionsAreRefused() throws IOException {
        Result bad = run("compare", REAL, sandbox.write("junk", "junk").toString());
        assertTrue(bad.status() == 1 && bad.err().contains("junk: not a trace"), bad.err());
        assertEquals(1, run("compare", REAL, SIMULATED, "--to", "MPI_Scan:last").status());
        assertEquals(2, run("compare", REAL).status());
        for (String wrong : List.of(
                "--to=MPI_Send:0", "--alias=a", "--fail-if-slower=5", "--show=timelines", "--top=0", "-o=a.gif")) {
            assertEquals(2, run("compare", REAL, SIMULATED, wrong).status(), wrong);
        }
    }
}
