package org.commglyph.chart;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.chart.cells.Backdrop;
import org.commglyph.chart.cells.Overview;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.chart.colour.Hues;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.testing.Mpi;
import org.commglyph.trace.Function;
import org.commglyph.trace.FunctionGroup;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class ColoursTest extends Scenes {
    /** Machado, Oliveira and Fernandes (2009) at full severity, on linear RGB: none, protan, deutan and tritan. */
    private static final double[][] VISIONS = {
        {1, 0, 0, 0, 1, 0, 0, 0, 1},
        {0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998},
        {0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881},
        {1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900}
    };

    private static final double[] TO_XYZ = {0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728};

    private static DoubleStream times(double[] matrix, DoubleStream vector) {
        double[] values = vector.toArray();
        return IntStream.range(0, 3)
                .mapToDouble(row -> IntStream.range(0, 3)
                        .mapToDouble(at -> matrix[3 * row + at] * values[at])
                        .sum());
    }

    private static double[] lab(int colour, double[] vision) {
        DoubleStream linear = IntStream.of(16, 8, 0)
                .mapToDouble(shift -> (colour >> shift & 0xFF) / 255.0)
                .map(value -> value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4));
        double[] roots = times(TO_XYZ, times(vision, linear).map(value -> Math.max(0, Math.min(1, value))))
                .map(Math::cbrt)
                .toArray();
        return new double[] {116 * roots[1] - 16, 500 * (roots[0] - roots[1]), 200 * (roots[1] - roots[2])};
    }

    private static double difference(int one, int other, double[] vision) {
        return Math.sqrt(IntStream.range(0, 3)
                .mapToDouble(at -> Math.pow(lab(one, vision)[at] - lab(other, vision)[at], 2))
                .sum());
    }

    private void colourBy(ColourBy.Kind kind, String counter) {
        explorer.setLook(explorer.look().with(new ColourBy(kind, counter)).with(MessageStyle.NONE));
    }

    private static FunctionGroup groupOf(Key key) {
        return FunctionGroup.of(Function.named(key.name(), SourceLine.UNKNOWN));
    }

    @Test
    void aColourThatWasSavedUnderASymbolStillHolds() throws IOException {
        Trace trace = sandbox.build(builder -> builder.calls()
                .add(builder.locations().add(0, ""), Function.named("solve_em_", SourceLine.UNKNOWN), 0, 1));
        assertEquals(
                new Key("solve_em", 0xFF123456),
                Hues.keyOf(
                        Palette.LIGHT.with(Map.of("solve_em_", 0xFF123456)),
                        trace.function(0),
                        sandbox.analyse(trace)));
    }

    @Test
    void functionsOfDifferentGroupsDifferAndScalesGrowEvenlyForEveryDichromatInBothThemes() throws IOException {
        Mpi program = new Mpi(1);
        Stream.of("Send Isend Recv Irecv Sendrecv Wait Barrier Allreduce Alltoall Bcast Init".split(" "))
                .forEach(name -> program.call(0, "MPI_" + name, 1));
        Stream.of("a b c d e f g pthread_join".split(" ")).forEach(name -> program.call(0, name, 1));
        explore(program);
        explorer.setAxis(TimeAxis.PHYSICAL);
        for (Palette palette : List.of(Palette.LIGHT, Palette.DARK)) {
            explorer.setLook(explorer.look().with(palette, 1));
            List<Key> keys = draw().keys();
            int[] ramp = new Preparation(
                            explorer.chart(),
                            explorer.look().with(new ColourBy(ColourBy.Kind.DURATION, "")),
                            Progress.NONE)
                    .colouring.ramp();
            assertEquals(20, keys.size());
            for (double[] vision : VISIONS) {
                keys.forEach(one -> keys.stream()
                        .filter(other -> groupOf(one) != groupOf(other))
                        .forEach(other -> assertTrue(
                                difference(one.colour(), other.colour(), vision) > 10,
                                one + " and " + other + " on " + palette.paper())));
                double[] apart = IntStream.of(ramp)
                        .mapToDouble(colour -> Math.abs(lab(colour, vision)[0] - lab(palette.paper(), vision)[0]))
                        .toArray();
                assertArrayEquals(DoubleStream.of(apart).sorted().toArray(), apart);
            }
        }
    }

    @Test
    void coloursAreTheSameInAnotherTraceAndCanBeEdited() throws IOException {
        for (ColourBy.Kind kind : List.of(ColourBy.Kind.FUNCTION, ColourBy.Kind.GROUP, ColourBy.Kind.PATTERN)) {
            explore(new Mpi(16).all("MPI_Bcast", 1).phase(3, 8, true, 20));
            colourBy(kind, "");
            int first = pixel(draw(), 1.5, 0.5);
            explore(rings(32, 1));
            colourBy(kind, "");
            String name = keyAt(draw(), 2.5, 0.5);

            assertEquals(
                    List.of("MPI_Isend", "MPI send", "Ring +3, groups of 8").get(kind.ordinal()), name);
            assertEquals(first, pixel(draw(), 2.5, 0.5));
            explorer.setLook(explorer.look().with(Palette.DARK.with(Map.of(name, 0xFF123456)), 2));
            assertEquals(0xFF123456, pixel(draw(), 2.5, 0.5));
        }
    }

    @Test
    void oneLongCallAmongThousandsOfRanksAndStepsKeepsTheScalesHighestColour() throws IOException {
        explore(builder -> {
            int barrier = builder.definitions().define(Function.named("MPI_Barrier", SourceLine.UNKNOWN));
            for (int rank = 0; rank < 700; rank++) {
                int location = builder.locations().add(rank, "");
                for (int turn = 0; turn < 300; turn++) {
                    builder.event(10_000L * turn);
                    builder.calls().enter(location, 10_000L * turn, barrier, 0);
                    builder.records().collective(location, 10_000L * turn);
                    builder.calls().leave(location, 10_000L * turn + (rank == 333 && turn == 77 ? 900 : 10), barrier);
                }
            }
        });
        colourBy(ColourBy.Kind.DURATION, "");
        Colouring colouring = new Preparation(explorer.chart(), explorer.look(), Progress.NONE).colouring;
        for (TimeAxis axis : TimeAxis.values()) {
            Scene scene = new Scene(
                    explorer.chart().run(), Frame.of(explorer.chart().whole(axis), 150, 200), explorer.look());
            Backdrop backdrop = new Backdrop(scene, colouring);
            for (int[] pixels : List.of(
                    backdrop.paint(Integer.MAX_VALUE, Progress.NONE),
                    backdrop.paint(
                            Overview.levels(scene, colouring, Progress.NONE).get(0), Progress.NONE))) {
                int[] hits = IntStream.range(0, pixels.length)
                        .filter(at -> pixels[at] == colouring.ramp()[11])
                        .toArray();
                assertTrue(hits.length == 1 || hits.length == 2, axis + ": " + hits.length);
                assertEquals(
                        333,
                        scene.frame().row(Frame.TOP + hits[0] / scene.frame().plotWidth()),
                        10);
            }
        }
        assertTrue(
                texts(draw()).containsAll(List.of("call duration (log): 10 ns", "900 ns")),
                texts(draw()).toString());
    }

    @Test
    void aCounterHoldsUntilItsNextReadingAndItsRateIsBetweenTwo() throws IOException {
        explore(builder -> {
            int location = builder.locations().add(0, "");
            int series = builder.samples().define("flops", "", Series.Kind.COUNTER);
            builder.samples().add(Samples.NONE, 0, builder.samples().define("link", "", Series.Kind.COUNTER), 1);
            Map.of(100L, 0, 200L, 90, 300L, 100)
                    .forEach((time, value) -> builder.samples().add(location, time, series, value));
            builder.cover(0);
            builder.cover(400);
        });
        assertEquals(
                List.of("flops", "flops/s"),
                ColourBy.offered(explorer.chart().run().trace()).stream()
                        .filter(choice -> !choice.counter().isEmpty())
                        .map(ColourBy::id)
                        .toList());
        for (ColourBy.Kind kind : List.of(ColourBy.Kind.COUNTER, ColourBy.Kind.RATE)) {
            colourBy(kind, "flops");
            IntArrayList ramp = IntArrayList.wrap(
                    new Preparation(explorer.chart(), explorer.look(), Progress.NONE).colouring.ramp());
            assertEquals(
                    kind == ColourBy.Kind.COUNTER ? List.of(-1, 0, 10, 11) : List.of(-1, 11, 0, -1),
                    IntStream.of(50, 150, 250, 350)
                            .mapToObj(time -> ramp.indexOf(pixel(draw(), time, 0.5)))
                            .toList());
        }
    }
}
