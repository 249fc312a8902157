package org.commglyph.chart;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.table.Unit;
import org.commglyph.report.plot.Plot;
import org.commglyph.report.plot.Question;
import org.commglyph.report.plot.Statistic;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Timed;
import org.commglyph.trace.Window;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class PlotsTest extends InSandbox {
    private static Plot plot(Run run, Question question) {
        return question.answer(new Scope(run, Window.ALL, Filter.NONE, Progress.NONE), Optional.empty());
    }

    @Test
    void everyPlotOfEveryFormatKeepsWithinItsAxesOrSaysWhatIsLacking() throws IOException {
        for (String name : List.of(
                "patterns-subcomm-scorep-16.tar.xz",
                "patterns-nonblocking-extrae-16.tar.xz",
                "ringshift-projections-8.tar.xz",
                "ringshift-summary-8.tar.xz",
                "handwritten-otf1.tar.xz",
                "patterns-blocking-smpi-16.csv.gz")) {
            Run run = sandbox.analyse(sandbox.open(Inputs.fixture(name)));
            Optional<Delays> delays = Optional.of(sandbox.delays(run));
            long middle = (run.trace().summary().start() + run.trace().summary().end()) / 2;
            for (long reach : new long[] {0, 3, middle}) {
                Scope scope = new Scope(run, new Window(middle - reach, middle + reach), Filter.NONE, Progress.NONE);
                for (Statistic statistic : Statistic.values()) {
                    Question usual = Question.of(statistic, run.trace(), 600, 300);
                    Stream.concat(
                                    Stream.of(usual.measure()),
                                    statistic.measures(run.trace()).stream()
                                            .skip(1)
                                            .limit(4))
                            .forEach(measure -> check(
                                    name + " " + statistic + " " + measure,
                                    usual.with(measure, reach > 3, Palette.DARK).answer(scope, delays)));
                }
            }
        }
    }

    private static void check(String what, Plot plot) {
        assertTrue(
                plot.figure().isPresent()
                        ? !plot.listing("", 9).lines().isEmpty()
                        : plot.note().endsWith("."),
                what);
        plot.figure().ifPresent(figure -> {
            assertTrue(
                    new FigureLayout(figure, 600, 0, 300, Palette.DARK).shapes().size()
                            > figure.blocks().size(),
                    what);
            for (Figure.Block block : figure.blocks()) {
                assertEquals(
                        List.of(block.x(), block.y()),
                        List.of(
                                figure.x().range().clamp(block.x()),
                                figure.y().range().clamp(block.y())),
                        what);
                assertFalse(
                        block.tip().get().contains("NaN")
                                || block.link().get().sources().stream().anyMatch(site -> !site.isKnown()),
                        what);
            }
        });
    }

    @Test
    void amongGroupsOfRanksAWhiskerShowsTheOneThatComputesLongest() throws IOException {
        Timed program = new Timed(4096);
        IntStream.range(0, 4096).forEach(rank -> program.call(rank, "work", 0, rank == 777 ? 900 : 100));
        Run run = sandbox.analyse(sandbox.build(program));
        Figure.Block highest = Collections.max(
                plot(run, Question.of(Statistic.USAGE, run.trace(), 600, 300))
                        .figure()
                        .orElseThrow()
                        .blocks(),
                Comparator.comparingDouble(block -> block.y().to()));

        assertEquals(900, highest.y().to());
        assertEquals(
                OptionalInt.of(777), Item.of(highest.link().get()).orElseThrow().rankIn(run.trace()));
    }

    @Test
    void theLayersOfAStackDifferInColourAndNearlyEqualCellsHardlyDo() throws IOException {
        Timed program = new Timed(2);
        IntStream.range(0, 9).forEach(each -> program.call(0, "f" + each, each, each + 1));
        program.send(0, "MPI_Send", 10, 11, 1, 1000)
                .receive(1, "MPI_Recv", 10, 12, 0)
                .send(1, "MPI_Send", 12, 13, 0, 1001)
                .receive(0, "MPI_Recv", 12, 14, 1);
        Run run = sandbox.analyse(sandbox.build(program));

        Figure time = plot(run, Question.of(Statistic.TIME, run.trace(), 600, 300))
                .figure()
                .orElseThrow();
        assertEquals(12, time.legend().stream().map(Key::colour).distinct().count());
        Figure matrix = plot(
                        run,
                        Question.of(Statistic.MATRIX, run.trace(), 600, 300).with("bytes", false, Palette.LIGHT))
                .figure()
                .orElseThrow();
        assertEquals(
                1, matrix.blocks().stream().map(Figure.Block::colour).distinct().count());
    }

    @Test
    void theMatrixSumsBlocksAndZoomsToExactPairs() throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.ROOT.resolve("examples/patterns-1280.paje.gz")));
        Question all = Question.of(Statistic.MATRIX, run.trace(), 600, 300);
        FigureLayout near = new FigureLayout(
                plot(run, all.with(all.bins(), new Span(0, 1), new Span(5, 6)))
                        .figure()
                        .orElseThrow(),
                600,
                0,
                300,
                Palette.LIGHT);

        assertEquals(
                12_310,
                plot(run, all)
                        .values()
                        .rows()
                        .get()
                        .mapToLong(row -> (Long) row.cells().get(4))
                        .sum());
        assertTrue(plot(run, all).note().endsWith("A cell sums 16 × 16 ranks."));
        // Twice each: an offset of 1 KiB, and a ring of 3 KiB.
        assertEquals(
                "rank 0 → rank 5\n4 messages, 8,192 bytes",
                near.blockAt(300, 150).orElseThrow().tip().get());
    }

    @Test
    void ticksOfALateAndShortTimeAreExact() {
        Axis axis = new Axis.Measured("time", Unit.TIME, 1_700_000_000_000_000_003L, new Span(0, 20));
        assertEquals(
                List.of(new Axis.Tick(7, "1700000000.00000001"), new Axis.Tick(17, "1700000000.00000002")),
                axis.ticks(label -> 0.3));
        assertEquals("time in s", axis.title());
    }
}
