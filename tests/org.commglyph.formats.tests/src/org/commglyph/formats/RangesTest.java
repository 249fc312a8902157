package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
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
