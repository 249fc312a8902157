package org.commglyph.chart;

import static org.commglyph.chart.ChartTest.chart;
import static org.commglyph.chart.ChartTest.draw;
import static org.commglyph.chart.ChartTest.shapes;
import static org.commglyph.chart.ChartTest.texts;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.commglyph.chart.draw.Shape;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.junit.jupiter.api.Test;

class PlacementTest extends InSandbox {
    /** Five steps of a solver that takes 4 to 8 iterations, and 20 broadcasts before them. */
    private Chart solver() throws IOException {
        Mpi program = new Mpi(64);
        IntStream.range(0, 20).forEach(line -> program.all("MPI_Bcast", line));
        for (int step = 0; step < 5; step++) {
            program.phase(3, 8, true, 30);
            IntStream.range(0, 4 + step)
                    .forEach(turn -> program.phase(1, 64, false, 40).all("MPI_Allreduce", 50));
        }
        return new Chart(sandbox.analyse(program));
    }

    @Test
    void nestedLoopsFoldUnderNestedBracketsAndLightGlyphsGiveWay() throws IOException {
        Chart chart = solver();
        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL), 400);
        assertEquals(
                List.of("Ring +3 5", "Offset +1 30", "Allreduce 30"),
                picture.slots().stream()
                        .map(slot -> slot.pattern().formula().title() + " " + slot.occurrences().length)
                        .toList());
        assertTrue(
                texts(picture).containsAll(List.of("× 5", "× 4–8")),
                texts(picture).toString());
    }

    @Test
    void aSliverOfARoundGetsNoGlyphAndOverLinesAFoldIsLabelledOnARoundOfItsOwn() throws IOException {
        Chart chart = chart(sandbox, 16, 6);
        Picture cut = draw(chart, chart.whole(TimeAxis.LOGICAL).withTime(new Span(1.9, 6)), 600);
        Picture folded = draw(chart, chart.whole(TimeAxis.LOGICAL), 1200);

        assertEquals(
                List.of("Ring +3", "Ring -1"),
                cut.slots().stream()
                        .map(slot -> slot.pattern().formula().title())
                        .toList());
        assertEquals(
                List.of(MessageStyle.LINES, 3),
                List.of(folded.style(), folded.slots().size()));
        folded.slots()
                .forEach(slot -> assertEquals(
                        slot.pattern().index(), (int) folded.frame().position(slot.x()) / 2 % 3));
    }

    @Test
    void aFoldedGlyphWithRoomStandsOnARoundOfItsOwn() throws IOException {
        Chart chart = chart(sandbox, 1024, 7);

        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL), 1400);

        assertEquals(
                List.of(MessageStyle.GLYPHS, 3),
                List.of(picture.style(), picture.slots().size()));
        picture.slots()
                .forEach(slot -> assertEquals(
                        2 * slot.pattern().index() + 1, picture.frame().position(slot.x()) % 6, 1e-6));
    }

    @Test
    void aGlyphStaysOnItsStepsWhileItsLabelIsPushedAside() throws IOException {
        Chart chart =
                new Chart(sandbox.analyse(new Mpi(1024).all("MPI_Barrier", 1).phase(1, 1024, true, 2)));

        // A step has about 35 pixels, and a label needs 88.
        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL).withTime(new Span(0, 26)), 1000);

        Slot barrier = picture.slots().get(0);
        assertTrue(picture.frame().position(barrier.x()) > 1);
        assertArrayEquals(
                new double[] {0, 1},
                new double[] {
                    picture.frame().position(barrier.glyph().from()),
                    picture.frame().position(barrier.glyph().to())
                },
                0.1);
    }

    @Test
    void whereStepsAreWideEachGlyphIsOnItsOwnOrIsLeftOut() throws IOException {
        Mpi program = new Mpi(256);
        IntStream.range(0, 10)
                .forEach(turn -> program.phase(1 + turn % 5, 256, true, 10 + 10 * (turn % 5))
                        .all("MPI_Barrier", 1));
        Chart chart = new Chart(sandbox.analyse(program));

        for (int width = 700; width < 2000; width += 50) {
            Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL), width);
            assertTrue(picture.slots().size() >= 5);
            for (Slot slot : picture.slots()) {
                assertTrue(
                        IntStream.of(slot.occurrences())
                                .mapToObj(each -> Chart.extent(chart.run(), TimeAxis.LOGICAL, each))
                                .anyMatch(steps -> steps.contains(picture.frame()
                                                .position(slot.glyph().from()))
                                        && steps.contains(picture.frame()
                                                .position(slot.glyph().to()))),
                        width + " pixels");
            }
        }
    }

    @Test
    void aFoldedLoopsGlyphsKeepTheOrderOfItsTurn() throws IOException {
        Mpi program = new Mpi(256);
        IntStream.range(0, 10).forEach(turn -> program.phase(1 + turn % 5, 256, true, 10 + 10 * (turn % 5)));
        Chart chart = new Chart(sandbox.analyse(program));

        for (int width = 600; width < 900; width += 25) {
            List<Integer> leaves = draw(chart, chart.whole(TimeAxis.LOGICAL), width).slots().stream()
                    .map(slot -> chart.run().outline().leafOf(slot.occurrences()[0]))
                    .toList();
            assertTrue(leaves.size() >= 4, width + " pixels");
            assertEquals(leaves.stream().sorted().toList(), leaves, width + " pixels");
        }
    }

    @Test
    void whereStepsAreNarrowALineLeadsFromAGlyphToItsRound() throws IOException {
        Chart chart = new Chart(sandbox.analyse(new Mpi(1024).phase(1, 1024, true, 2)));

        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL).withTime(new Span(0, 200)), 1000);

        assertTrue(picture.shapes().stream()
                .anyMatch(shape -> shape instanceof Shape.Line line
                        && line.x1() == picture.slots().get(0).x()
                        && picture.frame().position(line.x2()) < 2
                        && line.y2() < Frame.TOP));
    }

    @Test
    void glyphsAreLeftOutRatherThanDrawnFarFromTheirTime() throws IOException {
        // Eight rounds in the last twentieth of a run, in a chart that has room for ten labels.
        Mpi program = new Mpi(256);
        IntStream.range(0, 400).forEach(call -> program.all("work", 1));
        IntStream.rangeClosed(1, 8).forEach(stride -> program.phase(stride, 256, true, 10 * stride));
        Chart chart = new Chart(sandbox.analyse(program));

        Picture picture = draw(chart, chart.whole(TimeAxis.PHYSICAL), 1000);

        assertTrue(
                texts(picture).stream().anyMatch(text -> text.contains("more glyphs")),
                texts(picture).toString());
        assertFalse(picture.slots().isEmpty());
        picture.slots().forEach(slot -> assertEquals(slot.extent().clamp(slot.x()), slot.x(), Placement.NARROWEST));
    }

    @Test
    void noTwoTextsOverlapAtAnyZoom() throws IOException {
        Chart chart = solver();
        Random random = new Random(1);
        for (int turn = 0; turn < 150; turn++) {
            Viewport whole = chart.whole(TimeAxis.values()[turn % 2]);
            Viewport viewport = whole.zoomTime(Math.pow(0.5, 7 * random.nextDouble()), random.nextDouble())
                    .zoomRows(random.nextDouble(), random.nextDouble());
            List<Shape.Text> texts = shapes(
                    draw(chart, chart.confine(viewport, chart.plain().rows()), 300 + random.nextInt(900)),
                    Shape.Text.class);
            for (Shape.Text one : texts) {
                texts.stream()
                        .filter(other -> other != one)
                        .forEach(other -> assertFalse(bounds(one).intersects(bounds(other)), one + " and " + other));
            }
        }
    }

    private static Rectangle2D bounds(Shape.Text text) {
        double width = text.typeface().width(text.text());
        return new Rectangle2D.Double(
                text.x() - text.anchor() * width,
                text.y() - 0.8 * text.typeface().size(),
                width,
                text.typeface().size());
    }
}
