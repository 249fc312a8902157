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
import org.commglyph.chart.messages.Slot;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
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

    private static List<String> names(List<Slot> slots) {
        return slots.stream()
                .map(slot -> slot.item().name() + " " + slot.occurrences().length)
                .toList();
    }

    @Test
    void whereRoundsAreManyEachKindHasOneLabel() throws IOException {
        Chart chart = solver();
        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL).withTime(new Span(20, 120)), 600);

        assertEquals(
                List.of("Allreduce 30", "Offset +1 30", "Ring +3 5"),
                names(picture.labels()).stream().sorted().toList());
    }

    @Test
    void aSliverOfARoundGetsNoLabel() throws IOException {
        Chart chart = chart(sandbox, 16, 6);

        assertEquals(
                List.of("Ring +3 1", "Ring -1 1"),
                names(draw(chart, chart.whole(TimeAxis.LOGICAL).withTime(new Span(1.9, 6)), 600)
                        .labels()));
    }

    @Test
    void aGlyphStaysOnItsStepsWhileItsLabelIsPushedAside() throws IOException {
        Chart chart =
                new Chart(sandbox.analyse(new Mpi(1024).all("MPI_Barrier", 1).phase(1, 1024, true, 2)));
        // A step has about 35 pixels, and a label needs 84.
        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL).withTime(new Span(0, 26)), 1000);
        Span glyph = picture.slots().get(0).area();

        assertTrue(picture.frame().position(picture.labels().get(0).area().middle()) > 1);
        assertArrayEquals(
                new double[] {0, 1},
                new double[] {
                    picture.frame().position(glyph.from()), picture.frame().position(glyph.to())
                },
                0.1);
    }

    @Test
    void aLabelThatDoesNotFitIsCounted() throws IOException {
        Mpi program = new Mpi(256);
        IntStream.rangeClosed(1, 12).forEach(stride -> program.phase(stride, 256, true, 10 * stride));
        Chart chart = new Chart(sandbox.analyse(program));
        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL), 600);

        assertTrue(
                texts(picture).stream()
                        .anyMatch(text -> text.contains(12 - picture.labels().size() + " more")),
                texts(picture).toString());
    }

    @Test
    void noGlyphLeavesItsOwnTimesAndNoTwoTextsOverlapAtAnyZoom() throws IOException {
        Chart chart = solver();
        chart.setDelays(sandbox.delays(chart.run()));
        Random random = new Random(1);
        for (int turn = 0; turn < 150; turn++) {
            Viewport whole = chart.whole(TimeAxis.values()[turn % 2]);
            Viewport viewport = whole.zoomTime(Math.pow(0.5, 7 * random.nextDouble()), random.nextDouble())
                    .zoomRows(random.nextDouble(), random.nextDouble());
            Picture picture = draw(chart, chart.confine(viewport, chart.plain().rows()), 300 + random.nextInt(900));
            for (Slot slot : picture.slots()) {
                Span own = picture.frame().x(slot.item().extent(chart.run(), viewport.axis()));
                assertTrue(
                        slot.area().from() >= own.from() - 1e-6 && slot.area().to() <= own.to() + 1e-6,
                        slot + " is not on " + own);
            }
            List<Shape.Text> texts = shapes(picture, Shape.Text.class);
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
