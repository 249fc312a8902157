package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of many ranges, which the cores decode side by side. */
class RangesTest extends InSandbox {
    private static final int TURNS = 40_000;

    /**
     * Late in the file names are defined, an alias comes to mean another container, and lines are spoiled. Links end
     * long after they start, and use their keys again.
     */
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aPajeFileMeansWhatItsOrderSays(String ending) throws IOException {
        Random random = new Random(ending.hashCode());
        List<String> lines = new ArrayList<>(PajeTest.HEADER.lines().toList());
        List<String> calls = new ArrayList<>();
        List<String> messages = new ArrayList<>();
        List<Integer> spoiled = new ArrayList<>();
        int unbalanced = 0;
        // Ranks count in the order of their first use.
        lines.addAll(List.of("6 0 1 S w", "7 0 1 S", "6 0 2 S w", "7 0 2 S"));
        calls.addAll(List.of("0 hard work 0-0", "1 hard work 0-0"));
        int rankOfAlias = 1;
        int values = 1;
        for (int turn = 1; turn <= TURNS; turn++) {
            if (random.nextInt(TURNS / 2) == 0) {
                lines.add("5 " + turn + "e-8 2 1 other" + ++rankOfAlias);
            } else if (random.nextInt(TURNS / 3) == 0) {
                lines.add("4 v" + values + " S name" + values++);
            } else if (random.nextInt(2000) == 0) {
                lines.add("6 spoiled 1 S w");
                spoiled.add(lines.size());
            }
            int value = random.nextInt(values);
            lines.add("6 " + turn + "e-8 2 S " + (value == 0 ? "w" : "v" + value));
            lines.add("9 " + turn + "e-8 L 2 key" + turn % 9001 + " 8");
            lines.add("7 " + turn + "5e-9 2 S");
            calls.add(rankOfAlias + (value == 0 ? " hard work " : " name" + value + " ") + turn + "0-" + turn + "5");
            messages.add(rankOfAlias + "@" + turn + "0>0@" + Math.min(TURNS + 1, turn + 9000) + "0");
            if (turn > 9000) {
                lines.add("10 " + turn + "e-8 L 1 key" + (turn - 9000) % 9001);
            }
            if (turn == TURNS - 7) {
                lines.add("7 " + turn + "e-8 1 S");
                unbalanced = lines.size();
            }
        }
        IntStream.rangeClosed(TURNS - 8999, TURNS)
                .forEach(turn -> lines.add("10 " + (TURNS + 1) + "e-8 L 1 key" + turn % 9001));
        Trace trace =
                sandbox.open(sandbox.write("t", lines.stream().collect(Collectors.joining(ending, "", ending))), 5000);
        calls.sort(Comparator.comparingInt(call -> Integer.parseInt(call.split(" ")[0])));
        assertEquals(calls, Describe.calls(trace));
        assertEquals(messages, Describe.messages(trace));
        assertEquals(
                List.of(
                        new Damage(Damage.Kind.UNREADABLE_RECORD, spoiled.size(), "t:" + spoiled.get(0)),
                        new Damage(Damage.Kind.UNBALANCED_LEAVE, 1, "t:" + unbalanced)),
                trace.summary().damage().stream()
                        .filter(each -> each.kind() != Damage.Kind.ASSUMED_TIME_UNIT)
                        .toList());
        assertEquals(4L * TURNS + 7 + rankOfAlias - 1, trace.summary().events());
    }

    /** The first value is set before its container has a state, and the machine never has one. */
    @Test
    void variablesAddUpInTheFilesOrder() throws IOException {
        StringBuilder text = new StringBuilder();
        List<String> events = List.of("SetVariable", "AddVariable", "SubVariable", "NewEvent");
        events.forEach(name -> text.append("%EventDef Paje" + name + " " + (11 + events.indexOf(name))
                + "\n% Time date\n% Container string\n% Type string\n% Value string\n%EndEventDef\n"));
        text.append(PajeTest.HEADER + "2 V load\n5 0 3 1 machine\n11 0 1 V 7\n6 0 1 S w\n7 0 1 S\n");
        Map<String, List<String>> samples = new TreeMap<>(Map.of("load", new ArrayList<>(List.of("load@0=7.0"))));
        double[] values = {7, 0};
        Random random = new Random(1);
        for (int turn = 1; turn <= 2 * TURNS; turn++) {
            int owner = random.nextInt(2);
            int kind = random.nextInt(events.size());
            int value = random.nextInt(3);
            text.append("%d %de-9 %d V %d\n".formatted(11 + kind, turn, 1 + 2 * owner, value));
            values[owner] = kind == 0 ? value : values[owner] + (kind == 1 ? value : kind == 2 ? -value : 0);
            String name = (owner == 0 ? "load" : "machine load") + (kind == 3 ? ": " + value : "");
            samples.computeIfAbsent(name, any -> new ArrayList<>())
                    .add(name + "@" + turn + "=" + (kind == 3 ? 0 : values[owner]));
        }
        assertEquals(
                samples,
                Describe.samples(sandbox.open(sandbox.write("t", text.toString()))).stream()
                        .collect(Collectors.groupingBy(each -> each.split("@")[0])));
    }

    /** SimGrid numbers its ranks' aliases in a row. Here one comes to mean another rank, and a rank has two types. */
    @Test
    void aliasesInARowMeanWhatOthersDo() throws IOException {
        List<List<String>> calls = new ArrayList<>();
        for (String prefix : List.of("", "c")) {
            StringBuilder text = new StringBuilder(PajeTest.HEADER.substring(0, PajeTest.HEADER.indexOf("1 Process")));
            text.append("1 MPI 0 1\n2 S MPI_STATE\n2 T OTHER\n");
            IntStream.range(0, 6)
                    .forEach(rank -> text.append("5 0 %s%d 1 rank-%d\n".formatted(prefix, 3 + rank, rank)));
            Random random = new Random(1);
            for (int turn = 1; turn <= TURNS; turn++) {
                text.append(turn == TURNS / 2 ? "5 0 " + prefix + "6 1 rank-6\n" : "");
                int alias = 3 + random.nextInt(6);
                String type = alias == 4 && turn % 3 > 0 || alias == 5 ? "T" : "S";
                text.append("6 %de-8 %s%d %s f\n7 %1$d5e-9 %2$s%3$d %4$s\n".formatted(turn, prefix, alias, type));
            }
            Trace trace = sandbox.open(sandbox.write("t" + prefix, text.toString()));
            assertEquals(List.of(7, 8), List.of(trace.ranks(), trace.locations().count()));
            calls.add(Describe.calls(trace));
        }
        assertEquals(calls.get(1), calls.get(0));
    }

    /** The containers' rows come last, and the last line is cut. */
    @ParameterizedTest
    @ValueSource(ints = {3, 700})
    void soDoesADump(int ranks) throws IOException {
        StringBuilder text = new StringBuilder();
        List<String> calls = new ArrayList<>();
        Random random = new Random(ranks);
        for (int turn = 0; turn < TURNS; turn++) {
            int rank = random.nextInt(ranks);
            String name = "work" + turn / 5000;
            text.append("State, rank-%d, STATE, %d.0, %d.5, 0.5, 0, %s\n".formatted(rank, turn, turn, name));
            calls.add(rank + " " + name + " " + turn * 1_000_000_000L + "-" + (turn * 1_000_000_000L + 500_000_000));
        }
        IntStream.range(0, ranks).forEach(rank -> text.append("Container, 0, MPI, 0, 9, 9, rank-" + rank + "\n"));
        Trace trace = sandbox.open(sandbox.write("t.csv", text + "State, rank-1, STA"), 5000);
        calls.sort(Comparator.comparingInt(call -> Integer.parseInt(call.split(" ")[0])));
        assertEquals(calls, Describe.calls(trace));
        assertEquals(1, trace.summary().count(Damage.Kind.CUT_SHORT));
        assertEquals(TURNS, trace.summary().events());
    }
}
