package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.analysis.formulas.Reduction;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;

/** Charm++'s reductions, in a real run and in the logs of a made-up runtime. */
class ReductionsTest extends InSandbox {
    private static final int WORK = 1;
    private static final int COLLECT = 2;
    private static final int DONE = 3;
    private static final int CHARES_EACH = 3;

    /** A message's size is the number of its reduction. */
    private record Letter(int entry, int from, int event, int to, int chare, int turn) {}

    /** Its chares contribute in every turn and never wait, so that several reductions are under way at once. */
    private static final class Machine {
        final int arity;
        final int turns;
        final List<StringBuilder> logs;
        final List<Letter> queue = new ArrayList<>();
        final int[][] arrived;
        int time;

        Machine(int processors, int arity, int turns, Random random) {
            this.arity = arity;
            this.turns = turns;
            logs = Stream.generate(StringBuilder::new).limit(processors).toList();
            arrived = new int[processors][turns];
            for (int chare = 0; chare < CHARES_EACH * processors; chare++) {
                queue.add(new Letter(WORK, 0, -1, chare / CHARES_EACH, chare, 0));
            }
            while (!queue.isEmpty()) {
                Letter any = queue.get(random.nextInt(queue.size()));
                Letter first = queue.stream()
                        .filter(each -> each.from == any.from && each.to == any.to && each.chare == any.chare)
                        .findFirst()
                        .orElseThrow();
                queue.remove(first);
                execute(first);
            }
        }

        private void execute(Letter letter) {
            int own = letter.to;
            String record = " 4 " + letter.entry + " %d " + letter.event + " " + letter.from + " 0 0 ";
            logs.get(own).append("2" + record.formatted(++time) + letter.chare + " 0 0 0 0\n");
            long children = IntStream.range(1, logs.size())
                    .filter(child -> (child - 1) / arity == own)
                    .count();
            if (letter.entry != DONE && ++arrived[own][letter.turn] == CHARES_EACH + children) {
                send(new Letter(own == 0 ? DONE : COLLECT, own, time, Math.max(0, own - 1) / arity, -1, letter.turn));
            }
            if (letter.entry == WORK && letter.turn + 1 < turns) {
                send(new Letter(WORK, own, time, own, letter.chare, letter.turn + 1));
            }
            logs.get(own).append("3" + record.formatted(++time) + "\n");
        }

        private void send(Letter letter) {
            logs.get(letter.from)
                    .append("1 3 %d %d %d %d %d 0\n"
                            .formatted(letter.entry, ++time, letter.event, letter.from, letter.turn));
            queue.add(letter);
        }
    }

    private Path write(Machine machine, String folder) throws IOException {
        for (int own = 0; own < machine.logs.size(); own++) {
            sandbox.write(
                    folder + "/a." + own + ".log",
                    "PROJECTIONS-RECORD\n6 0\n" + machine.logs.get(own) + "7 " + machine.time + "\n");
        }
        return sandbox.write(folder + "/a.sts", """
                TOTAL_EPS 4
                VERSION 11.0
                PROCESSORS %d
                CHARE 1 "Cell" 1
                CHARE 2 "CkReductionMgr" -1
                CHARE 3 "Main" -1
                ENTRY CHARE 1 "work()" 1 0
                ENTRY CHARE 2 "RecvMsg(CkReductionMsg* impl_msg)" 2 0
                ENTRY CHARE 3 "done(CkReductionMsg* impl_msg)" 3 0
                END
                """.formatted(machine.logs.size()));
    }

    @Test
    void eachReductionIsOneOccurrenceOnAnyTreeHoweverTheyOverlap() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 20; trial++) {
            int processors = 2 + random.nextInt(12);
            int turns = 2 + random.nextInt(5);
            Trace trace = sandbox.openByChare(
                    write(new Machine(processors, 1 + random.nextInt(4), turns, random), "run" + trial));
            Run run = sandbox.analyse(trace);
            assertEquals(
                    List.of("Reduction, root PE 0, " + processors + " processors x" + turns),
                    Describe.patterns(run).stream()
                            .filter(label -> !label.startsWith("To itself"))
                            .toList());
            assertEquals(List.of(), run.damage());
            Pattern pattern = run.patterns().all().stream()
                    .filter(each -> each.formula() instanceof Reduction)
                    .findFirst()
                    .orElseThrow();
            assertEquals("Cell::work", pattern.sourceLabel());
            long turn = 0;
            for (int occurrence : run.patterns().occurrencesOf(pattern)) {
                int[] ids = run.patterns().occurrences().messages(occurrence);
                assertEquals(
                        Set.of(turn++),
                        IntStream.of(ids).mapToObj(trace.messages()::bytes).collect(Collectors.toSet()));
                assertEquals(
                        List.of(), Deviation.between((Reduction) pattern.formula(), Pairs.of(ids, trace.messages())));
            }
        }
    }

    @Test
    void aRealRunReducesOnceInEachIteration() throws IOException {
        Path logs = Inputs.fixture("ringshift-projections-8.tar.xz");
        for (Trace trace : List.of(sandbox.open(logs), sandbox.openByChare(logs))) {
            Map<Purpose, Long> counts = IntStream.range(0, trace.messages().count())
                    .mapToObj(trace::purposeOf)
                    .collect(Collectors.groupingBy(purpose -> purpose, Collectors.counting()));
            // In each of ten iterations: seven processors to the root, a ring of 64 and an offset of 61.
            assertEquals(
                    List.of(70L, 10L, 1250L),
                    Stream.of(Purpose.CONTRIBUTION, Purpose.RESULT, Purpose.PROGRAM)
                            .map(counts::get)
                            .toList());
        }
        String outline = Describe.outline(sandbox.analyse(sandbox.openByChare(logs)));
        assertTrue(
                outline.contains(
                        "Offset +3, Worker; Reduction, root PE 0, 8 processors; One to all, root PE 0, Worker; Ring"),
                outline);
    }
}
