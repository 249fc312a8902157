package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.builder.ByChare;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Chare;
import org.commglyph.trace.Function;
import org.commglyph.trace.Shards;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

/** A made-up runtime runs the chares in a random order on three processors, and moves them at every execution. */
class CharesTest extends InSandbox {
    private static final int PROCESSORS = 3;

    private record Letter(int to, int record) {}

    private Trace simulate(int width, int height, int iterations, Random random) throws IOException {
        return sandbox.build(builder -> {
            for (int processor = 0; processor < PROCESSORS; processor++) {
                builder.locations().add(processor, "");
            }
            int size = width * height;
            int[] received = new int[size];
            List<Letter> queue = new ArrayList<>();
            IntStream.range(0, size).forEach(chare -> queue.add(new Letter(chare, -1)));
            int[] sent = new int[size];
            for (long time = 0; !queue.isEmpty(); time += 10) {
                Letter letter = queue.remove(random.nextInt(queue.size()));
                int chare = letter.to;
                int location = random.nextInt(PROCESSORS);
                builder.event(time);
                builder.calls()
                        .enter(
                                location,
                                time,
                                builder.definitions().define(Function.named("Cell::run", SourceLine.UNKNOWN)),
                                0);
                builder.calls()
                        .setChare(
                                location,
                                builder.definitions().define(new Chare("Cell", List.of(chare % width, chare / width))));
                if (letter.record >= 0) {
                    builder.amend().link(letter.record, letter.record);
                    builder.amend()
                            .link(builder.records().receive(location, time, TraceBuilder.ANY, 0, 7, 8), letter.record);
                    received[chare]++;
                }
                if (sent[chare] < iterations
                        && received[chare] >= 4 * sent[chare]
                        && (sent[chare] > 0 || letter.record < 0)) {
                    sent[chare]++;
                    int row = chare - chare % width;
                    for (int to : new int[] {
                        row + (chare + 1) % width,
                        row + (chare + width - 1) % width,
                        (chare + width) % size,
                        (chare + size - width) % size
                    }) {
                        queue.add(new Letter(
                                to, builder.records().send(location, time + 1, false, TraceBuilder.ANY, 0, 7, 8)));
                    }
                }
                builder.calls().leaveAll(location, time + 5);
                builder.event(time + 5);
            }
        });
    }

    /** The limit on a slab is also that on a block. */
    @Test
    void blocksOfCharesGiveWhatOneDoes() throws IOException {
        for (Trace processors : List.of(
                simulate(4, 3, 40, new Random(2)), sandbox.open(Inputs.fixture("ringshift-projections-8.tar.xz")))) {
            Run inBlocks = analyse(processors, 300);
            assertTrue(
                    inBlocks.trace().stored().list(Shards.BLOCKS, Integer.class).size() > 1);
            assertEquals(Describe.all(analyse(processors, Integer.MAX_VALUE)), Describe.all(inBlocks));
        }
    }

    private Run analyse(Trace processors, long slab) throws IOException {
        return sandbox.analyse(sandbox.build(builder -> {
            builder.cutEvery(slab);
            ByChare.feed(processors, builder, Progress.NONE);
        }));
    }

    @Test
    void aStencilOfCharesIsFoundWhateverRunsWhereAndWhen() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 10; trial++) {
            int width = 3 + random.nextInt(4);
            int height = 3 + random.nextInt(4);
            Trace processors = simulate(width, height, 2, random);
            Trace chares = sandbox.build(builder -> ByChare.feed(processors, builder, Progress.NONE));
            Run run = sandbox.analyse(chares);
            assertEquals("2 × [5-point stencil, " + width + "×" + height + " torus, Cell]", Describe.outline(run));
            assertEquals(List.of(), run.damage());
            assertEquals(processors.calls().count(), chares.calls().count());
            assertEquals(processors.messages().count(), chares.messages().count());
            assertEquals(
                    List.of("Cell[1,0]", "Cell[0,1]", "PE 2"),
                    Stream.of(1, width, width * height + 2).map(chares::nameOf).toList());
        }
    }
}
