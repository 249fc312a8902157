package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectionsTest extends InSandbox {
    private Trace open(String version, String... logs) throws IOException {
        boolean old = Double.parseDouble(version) < 9;
        String names = old
                ? "CHARE 1 Cell\nENTRY CHARE 1 ghost(int n, Msg* m) 1 -1\nENTRY CHARE 2 deliver(Msg* m) 1 0\n"
                : "CHARE 1 \"Cell\" 2\nENTRY CHARE 1 \"ghost(int n, Msg* m)\" 1 -1\n"
                        + "ENTRY CHARE 2 \"deliver(Msg* m)\" 1 0\nENTRY CHARE 3 \"Cell(int n)\" 1 0\n";
        for (int processor = 0; processor < logs.length; processor++) {
            sandbox.write(
                    version + "/a.b." + processor + ".log", "PROJECTIONS-RECORD\n6 0\n" + logs[processor] + "7 99\n");
        }
        sandbox.write(
                version + "/a.b.sts",
                "VERSION " + version + "\r\nprocessors 3\r\nTOTAL_EPS 3\nEVENT 4 flush\nENTRY CHARE 0 null 0 0\n"
                        + names + "END\n");
        return sandbox.open(sandbox.path(version + "/a.b.0.log"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "3.0||",
                "6.0|0 5 6 0|Cell[5,6,0]",
                "7.0|18446744073709551615 5 6 0 0 77|Cell[5,6,0,0]",
                "11.0|0 5 6 77|Cell[5,6]"
            })
    void eachVersionHasItsOwnLayout(String version, String index, String chare) throws IOException {
        Trace trace = open(
                version,
                "1 3 1 10 0 0 112\n",
                "14 1 1\n15 12 1\n2 4 1 20 0 0 112 " + Objects.toString(index, "")
                        + "\n16 21 1\n17 22 1\n3 0 1 30 0 0 0\n");
        assertEquals(
                List.of("1 Idle 1000-12000", "1 Cell::ghost 20000-30000", "1 .Pack 21000-22000"),
                Describe.calls(trace));
        assertEquals(List.of("0@10000>1@20000"), Describe.messages(trace));
        assertEquals(
                Objects.toString(chare, ""),
                trace.definitions().chare(trace.calls().chare(1)).toString());
        assertEquals(List.of(3, 2), List.of(trace.ranks(), trace.locations().threads()));
        assertEquals(
                List.of(new Damage(Damage.Kind.MISSING_FILE, 1, "processor 2")),
                trace.summary().damage());
    }

    private static String execution(int entry, int time, int event, int source, int index) {
        return "2 4 %d %d %d %d 8 0 %d 0 0\n3 0 %1$d %2$d %3$d %4$d 0 0\n".formatted(entry, time, event, source, index);
    }

    @Test
    void eachDeliveryOfABroadcastCountsAndFalseMatchesDoNot() throws IOException {
        String deliveries = execution(1, 20, 0, 0, 1) + execution(1, 21, 0, 0, 2);
        String resumedAgainAndUnrelated =
                execution(0, 22, 0, 0, 0) + execution(1, 23, 0, 0, 2) + execution(2, 24, 0, 0, 3);
        String forwarded = execution(1, 25, 1, 0, 1);
        Trace trace = open(
                "11.0",
                "20 3 1 10 0 0 8 0 3\n1 3 2 11 1 0 8 0\n",
                deliveries + resumedAgainAndUnrelated + forwarded,
                "");
        assertEquals(List.of("0@10000>1@20000", "0@10000>1@21000", "0@11000>1@25000"), Describe.messages(trace));
    }

    @Test
    void twoArraysOfOneClassAreReportedButAConstructorThatResumesIsNot() throws IOException {
        String first = execution(3, 20, -1, 0, 1)
                + execution(1, 21, -1, 0, 1)
                + execution(3, 22, -1, 0, 1)
                + execution(3, 23, -1, 0, 2);
        assertEquals(Map.of(), Describe.damage(open("11.0", first, "", "")));
        String second = execution(3, 30, -1, 0, 1) + execution(3, 31, -1, 0, 2);
        open("10.0", first + second, "", "");
        assertEquals(
                List.of(new Damage(Damage.Kind.MERGED_ARRAYS, 2, "Cell[1,0]")),
                sandbox.openByChare(sandbox.path("10.0/a.b.sts")).summary().damage());
    }

    @Test
    void aSourceOutOfRangeOrAnEventInTheFutureIsCountedAndStillOrdered() throws IOException {
        Trace trace = open(
                "11.0", execution(1, 5, 0, 302_710_943, 1) + execution(1, 6, 0, 0, 1) + "1 3 1 10 0 0 8 0\n", "", "");
        assertEquals(Map.of("unmatched-receive", 1L), Describe.damage(trace));
        assertEquals(
                Damage.Kind.CYCLIC_MESSAGE,
                sandbox.analyse(trace).steps().damage().get(0).kind());
    }

    @Test
    void userEventsAndMemoryAreSamples() throws IOException {
        Trace trace = open(
                "11.0", "13 4 5 0 0\n100 4 6 1 0 0\n100 4 9 1 0 0\n27 4096 10\n55 a record of the future\n", "", "");
        assertEquals(List.of("flush@5000=0.0", "flush@6000=3000.0", "Memory@10000=4096.0"), Describe.samples(trace));
    }

    @Test
    void theRecordedRingAndOffsetGoBetweenTheRightChares() throws IOException {
        Trace trace = sandbox.open(Inputs.fixture("ringshift-projections-8.tar.xz"));
        IntFunction<Integer> index = action -> trace.definitions()
                .chare(trace.calls().chare(trace.actions().call(action)))
                .index()
                .get(0);
        Messages messages = trace.messages();
        Map<String, Long> counts = IntStream.range(0, messages.count())
                .filter(each -> trace.function(trace.actions().call(messages.receive(each)))
                        .name()
                        .matches("Worker::(ring|offset)"))
                .mapToObj(each -> trace.function(trace.actions().call(messages.receive(each)))
                                .name() + " "
                        + Math.floorMod(index.apply(messages.receive(each)) - index.apply(messages.send(each)), 64))
                .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
        assertEquals(Map.of("Worker::ring 1", 640L, "Worker::offset 3", 610L), counts);
    }

    @Test
    void aSummaryHasUtilisationAndTotals() throws IOException {
        sandbox.write("s.sum.sts", "PROCESSORS 1\nTOTAL_EPS 2\nCHARE 0 Main\nENTRY CHARE 1 go(void) 0 0\n");
        Trace trace = sandbox.open(sandbox.write(
                "s.0.sum",
                "ver:7.1 0/1 count:5 ep:2 interval:1.000000e-06 phases:0\n"
                        + "  0+3 74 100\nEPExeTime: 0 2\nEPCallTime: 0 7\n"));
        assertEquals(
                List.of(
                        "Utilisation@0=0.0",
                        "Utilisation@3000=74.0",
                        "Utilisation@4000=100.0",
                        "Time in Main::go@5000=2000.0",
                        "Calls of Main::go@5000=7.0"),
                Describe.samples(trace));
        Samples recorded =
                sandbox.open(Inputs.fixture("ringshift-summary-8.tar.xz")).samples();
        assertEquals(
                640,
                IntStream.range(0, recorded.count())
                        .filter(each -> recorded.series(each).name().equals("Calls of Worker::ring"))
                        .mapToDouble(recorded::value)
                        .sum());
    }
}
