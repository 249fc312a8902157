package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.commglyph.testing.Inputs;
import org.junit.jupiter.api.Test;

/** Totals against counts that other tools make, or that are taken from the raw records here. */
class ProfileCommandTest extends InCommand {
    private List<JsonObject> rows(Path trace, String statistic, String... options) {
        return run(Stream.concat(
                                Stream.of("profile", trace.toString(), "--json", "--show", statistic),
                                Stream.of(options))
                        .toArray(String[]::new))
                .json()
                .getAsJsonArray(statistic)
                .asList()
                .stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    /** A field's sums by the texts of others. */
    private static Map<String, Long> sums(List<JsonObject> rows, String field, String... keys) {
        Map<String, Long> sums = new TreeMap<>();
        rows.forEach(row -> sums.merge(
                Stream.of(keys).map(key -> row.get(key).getAsString()).collect(Collectors.joining(" ")),
                row.get(field).getAsLong(),
                Long::sum));
        sums.values().removeIf(sum -> sum == 0);
        return sums;
    }

    private static String gunzip(Path file) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private Path unpack(String name) throws IOException {
        return sandbox.unpack(Inputs.fixture(name + ".tar.xz")).resolve(name);
    }

    /** Every statistic of calls has the function summary's totals, and every one of messages the matrix's. */
    private void assertAllAgree(Path trace) {
        List<JsonObject> functions = rows(trace, "functions");
        for (String statistic : List.of("tree", "time", "usage")) {
            assertEquals(
                    sums(functions, "exclusiveNs", "name"),
                    sums(rows(trace, statistic), "exclusiveNs", "name"),
                    statistic);
        }
        assertEquals(sums(functions, "calls", "name"), sums(rows(trace, "durations"), "calls", "name"));
        assertEquals(
                sums(rows(trace, "matrix"), "messages"), sums(rows(trace, "traffic", "--by", "function"), "messages"));
    }

    @Test
    void pajeAndItsCsvAgreeWithPjDump() throws IOException {
        Path paje = Inputs.fixture("patterns-blocking-smpi-16.paje.gz");
        Map<String, Long> calls = new TreeMap<>();
        Map<String, Long> nanos = new TreeMap<>();
        Map<String, Long> messages = new TreeMap<>();
        for (String line : Inputs.tool(
                        "pj_dump",
                        "-l",
                        "9",
                        sandbox.write("trace.paje", gunzip(paje)).toString())
                .split("\n")) {
            String[] row = line.replace("PMPI", "MPI").replace("rank-", "").split(", ");
            if (row[0].equals("State")) {
                calls.merge(row[7], 1L, Long::sum);
                nanos.merge(row[7], Math.round(1e9 * Double.parseDouble(row[5])), Long::sum);
            } else if (row[0].equals("Link") && row[6].equals("PTP")) {
                messages.merge(row[7] + " " + row[8], 1L, Long::sum);
            }
        }
        nanos.values().removeIf(sum -> sum == 0);
        for (Path trace : List.of(paje, Inputs.fixture("patterns-blocking-smpi-16.csv.gz"))) {
            assertEquals(calls, sums(rows(trace, "functions"), "calls", "name"));
            assertEquals(nanos, sums(rows(trace, "functions", "--functions", "MPI_*"), "inclusiveNs", "name"));
            assertEquals(messages, sums(rows(trace, "matrix"), "messages", "from", "to"));
            assertAllAgree(trace);
        }
    }

    @Test
    void otf2AgreesWithOtf2Print() throws IOException {
        Path trace = unpack("patterns-subcomm-scorep-16").resolve("traces.otf2");
        Map<String, Long> calls = new TreeMap<>();
        Map<String, Long> ticks = new TreeMap<>();
        Map<String, Long> bytes = new TreeMap<>();
        Matcher event = Pattern.compile("(?m)^(ENTER|LEAVE|MPI_I?SEND) +(\\d+) +(\\d+)" + " +(?:Region: \"(.*)\" <"
                        + "|Receiver: \\d+ \\(\"[^\"]*\" <(\\d+)>.*Length: (\\d+))")
                .matcher(Inputs.tool("otf2-print", trace.toString()));
        while (event.find()) {
            if (event.group(4) == null) {
                bytes.merge(event.group(2) + " " + event.group(5), Long.parseLong(event.group(6)), Long::sum);
            } else {
                boolean enters = event.group(1).equals("ENTER");
                calls.merge(event.group(4), enters ? 1L : 0, Long::sum);
                ticks.merge(event.group(4), (enters ? -1 : 1) * Long.parseLong(event.group(3)), Long::sum);
            }
        }
        Map<String, Long> inclusive = sums(rows(trace, "functions"), "inclusiveNs", "name");

        assertEquals(calls, sums(rows(trace, "functions"), "calls", "name"));
        // Its clock has 1,995,327,089 ticks a second, and each time is rounded.
        ticks.forEach((name, sum) -> assertEquals(sum / 1.995327089, inclusive.get(name), calls.get(name), name));
        assertEquals(bytes, sums(rows(trace, "matrix"), "bytes", "from", "to"));
        assertAllAgree(trace);
    }

    @Test
    void paraverAgreesWithItsRecords() throws IOException {
        Path trace = unpack("patterns-nonblocking-extrae-16").resolve("trace.prv");
        Map<String, Long> bytes = new TreeMap<>();
        Map<String, Long> sizes = new TreeMap<>();
        long running = 0;
        long isends = 0;
        for (String line : Files.readAllLines(trace)) {
            String[] record = line.split(":");
            if (record[0].equals("3")) {
                bytes.merge(
                        Integer.parseInt(record[3]) - 1 + " " + (Integer.parseInt(record[9]) - 1),
                        Long.parseLong(record[13]),
                        Long::sum);
                sizes.merge(Long.toString(Long.highestOneBit(Long.parseLong(record[13]))), 1L, Long::sum);
            }
            running += record[0].equals("1") && record[7].equals("1")
                    ? Long.parseLong(record[6]) - Long.parseLong(record[5])
                    : 0;
            isends += line.matches("2:.*:50000001:3(:.*)?") ? 1 : 0;
        }

        assertEquals(bytes, sums(rows(trace, "matrix"), "bytes", "from", "to"));
        assertEquals(sizes, sums(rows(trace, "sizes"), "messages", "fromBytes"));
        assertEquals(
                running, sums(rows(trace, "functions"), "exclusiveNs", "name").get("Running"));
        assertEquals(isends, sums(rows(trace, "functions"), "calls", "name").get("MPI_Isend"));
        assertAllAgree(trace);
    }

    @Test
    void projectionsAgreesWithItsLogsAndASummaryWithItsTotals() throws IOException {
        Path logs = unpack("ringshift-projections-8");
        Path summary = unpack("ringshift-summary-8");
        // Worker::step is entry 154. Record 2 begins it and 3 ends it, in microseconds.
        long[] logged = new long[2];
        long[] summed = new long[2];
        for (int processor = 0; processor < 8; processor++) {
            for (String[] record : gunzip(logs.resolve("ringshift." + processor + ".log.gz"))
                    .lines()
                    .filter(line -> line.matches("[23] \\d+ 154 .*"))
                    .map(line -> line.split(" "))
                    .toList()) {
                logged[0] += record[0].equals("2") ? 1 : 0;
                logged[1] += (record[0].equals("2") ? -1000 : 1000) * Long.parseLong(record[3]);
            }
            List<String> lines = Files.readAllLines(summary.resolve("ringshift." + processor + ".sum"));
            summed[0] += Stream.of(lines.get(3).split(" +"))
                    .skip(1)
                    .mapToLong(Long::parseLong)
                    .sum();
            summed[1] += Stream.of(lines.get(2).split(" +"))
                            .skip(1)
                            .mapToLong(Long::parseLong)
                            .sum()
                    * 1000;
        }
        List<JsonObject> entries = rows(summary, "functions").stream()
                .filter(row -> !row.get("name").getAsString().equals("idle or overhead"))
                .toList();

        for (String rows : List.of("processors", "chares")) {
            assertHas(
                    "{calls: %d, inclusiveNs: %d}".formatted(logged[0], logged[1]),
                    rows(logs, "functions", "--rows", rows).stream()
                            .filter(row -> row.get("name").getAsString().equals("Worker::step"))
                            .findFirst()
                            .orElseThrow());
        }
        assertAllAgree(logs);
        assertEquals(
                List.of(summed[0], summed[1]),
                List.of(
                        sums(entries, "calls").get(""),
                        sums(entries, "exclusiveNs").get("")));
        assertEquals(
                "A Charm++ summary records no point-to-point messages.",
                run("profile", summary.toString(), "--show=matrix", "--json")
                        .json()
                        .get("note")
                        .getAsString());
    }

    @Test
    void otfAgreesWithItsHandWrittenRecords() throws IOException {
        // main lasts from 16 to 80, around a send from 32 to 48 and a broadcast from 48 to 64. Rank 1's takes 8.
        Path trace = Inputs.fixture("handwritten-otf1.tar.xz");
        assertEquals(
                Map.of("main", 32L, "MPI_Send", 16L, "MPI_Bcast", 24L, "MPI_Recv", 32L, "work", 32L),
                sums(rows(trace, "functions"), "exclusiveNs", "name"));
        assertHas(
                "{from: 0, to: 1, messages: 1, bytes: 376320}",
                rows(trace, "matrix").get(0));
        assertHas(
                "{firstRank: 0, readings: 1, max: 2.5}",
                rows(trace, "scatter", "--measure", "energy").get(0));
        assertAllAgree(trace);
    }

    @Test
    void theWaitingInTheMatrixIsThatOfDelays() {
        Path trace = Inputs.fixture("straggler-ring-smpi-16.paje.gz");
        assertEquals(
                run("delays", "--json", trace.toString())
                        .json()
                        .getAsJsonObject("waits")
                        .get("totalNs")
                        .getAsLong(),
                sums(rows(trace, "matrix", "--measure", "waiting"), "waitNs").get(""));
        assertHas(
                "{role: extreme, rank: 5}",
                rows(trace, "outliers", "--measure", "computing").get(0));
    }

    /** In each of ten turns all 16 ranks send and receive once, and rank 5 is late in the fourth. */
    @Test
    void stepsHaveTheirOwnMessagesHoweverLateARankIsAndShareNoCall() {
        Path trace = Inputs.fixture("straggler-ring-smpi-16.paje.gz");
        for (int step = 1; step < 20; step += 2) {
            String turn = step + ":" + (step + 1);
            assertEquals(Map.of("", 16L), sums(rows(trace, "matrix", "--window", turn), "messages"), turn);
        }
        for (String field : List.of("calls", "exclusiveNs")) {
            Map<String, Long> joined = new HashMap<>();
            Stream.of(":6", "7:7", "8:13", "14:")
                    .forEach(steps -> sums(rows(trace, "functions", "--window", steps), field)
                            .forEach((name, sum) -> joined.merge(name, sum, Long::sum)));
            assertEquals(sums(rows(trace, "functions"), field), joined);
        }
    }

    @Test
    void theStepsOfACharmRunShareOutAllItsMessages() {
        Path trace = Inputs.fixture("ringshift-projections-8.tar.xz");
        for (String kind : List.of("--rows=chares", "--rows=processors")) {
            long joined = Stream.of("0:0", "1:1", "2:9", "10:")
                    .mapToLong(steps -> sums(rows(trace, "matrix", kind, "--window", steps), "messages")
                            .getOrDefault("", 0L))
                    .sum();
            assertEquals(sums(rows(trace, "matrix", kind), "messages").get(""), joined, kind);
        }
    }

    @Test
    void inCsvANameStaysTextAndWrongOptionsAreRefused() throws IOException {
        String trace = sandbox.write("trace.csv", "State, rank-0, STATE, 1, 3, 2, 0, =cmd()\n")
                .toString();
        assertEquals(
                "name,calls,inclusiveNs,exclusiveNs,minNs,meanNs,maxNs,maxRank\n"
                        + "\"'=cmd()\",1,1000000000,1000000000,1000000000,1000000000,1000000000,0\n",
                run("profile", trace, "--csv", "--window", "2s:").out());
        assertTrue(run("profile", trace, "--functions", "other")
                .out()
                .contains("This time has no calls that pass the filter."));
        for (String wrong : List.of(
                "--window=5s:6s",
                "--window=900:901",
                "--measure=bytes",
                "--ranks=x",
                "--bins=1",
                "--senders=4:5",
                "--show=pie",
                "-o=a.gif")) {
            assertEquals(2, run("profile", trace, wrong).status(), wrong);
        }
    }
}
