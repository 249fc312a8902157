package org.commglyph.chart;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.commglyph.chart.cells.Backdrop;
import org.commglyph.chart.cells.Overview;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.chart.scene.Clock;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Flattening;
import org.commglyph.display.draw.ImageFormat;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

class ChartTest extends InSandbox {
    static Chart chart(Sandbox sandbox, int ranks, int iterations) throws IOException {
        Mpi program = new Mpi(ranks);
        for (int iteration = 0; iteration < iterations; iteration++) {
            program.phase(3, ranks, false, 10).phase(3, 8, true, 20).phase(-1, ranks, true, 30);
        }
        return new Chart(sandbox.analyse(program));
    }

    static Picture draw(Chart chart, Viewport viewport, int width) {
        return chart.draw(Frame.of(viewport, width, 500), chart.plain(), Progress.NONE);
    }

    static <T extends Shape> List<T> shapes(Picture picture, Class<T> kind) {
        return picture.shapes().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    static List<String> texts(Picture picture) {
        return shapes(picture, Shape.Text.class).stream().map(Shape.Text::text).toList();
    }

    @Test
    void eachRoundHasALabelledGlyphOnItsSteps() throws IOException {
        Chart chart = chart(sandbox, 1024, 2);
        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL), 1400);
        assertEquals(MessageStyle.GLYPHS, picture.style());
        assertArrayEquals(
                new double[] {1, 3, 5, 7, 9, 11},
                picture.slots().stream()
                        .mapToDouble(
                                slot -> picture.frame().position(slot.area().middle()))
                        .toArray(),
                1e-6);
        assertTrue(
                texts(picture).containsAll(List.of("Offset +3", "Ring +3", "groups of 8", "Ring -1", "test.c:20")),
                texts(picture).toString());
    }

    @Test
    void tallRowsGetOneExactLineForEachMessage() throws IOException {
        Chart chart = chart(sandbox, 1024, 1);
        Picture picture = draw(chart, new Viewport(TimeAxis.LOGICAL, new Span(2, 4), new Span(8, 24)), 600);
        assertEquals(MessageStyle.LINES, picture.style());
        Frame frame = picture.frame();
        assertEquals(
                IntStream.range(8, 24)
                        .mapToObj(rank -> rank + ">" + (rank / 8 * 8 + (rank + 3) % 8))
                        .toList(),
                shapes(picture, Shape.Line.class).stream()
                        .map(line -> (int) frame.row(line.y1()) + ">" + (int) frame.row(line.y2()))
                        .toList());
    }

    @Test
    void manyRoundsShareALabelInTheBandAndLeaveThePlotClear() throws IOException {
        Chart chart = chart(sandbox, 16, 200);
        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL), 1000);

        assertEquals(
                List.of(200, 200, 200),
                picture.labels().stream().map(slot -> slot.occurrences().length).toList());
        assertTrue(texts(picture).contains("Offset +3 × 200"), texts(picture).toString());
        assertTrue(shapes(picture, Shape.Line.class).stream()
                .allMatch(line -> Math.max(line.y1(), line.y2()) <= Frame.TOP));
    }

    @Test
    void anIrregularRoundOfFewMessagesShowsThemAmongGlyphs() throws IOException {
        Mpi program = new Mpi(1024);
        Map<Integer, Integer> targets = Map.of(10, 700, 300, 41, 900, 555);
        targets.forEach((from, to) -> program.send(from, to, 0, 1).receive(to, from, 0, 2));
        Chart chart = new Chart(sandbox.analyse(program));

        Picture picture = chart.draw(
                Frame.of(chart.whole(TimeAxis.LOGICAL), 600, 500),
                chart.plain().with(MessageStyle.GLYPHS),
                Progress.NONE);

        Frame frame = picture.frame();
        assertEquals(
                targets,
                shapes(picture, Shape.Line.class).stream()
                        .collect(Collectors.toMap(
                                line -> (int) frame.row(line.y1()), line -> (int) frame.row(line.y2()))));
    }

    @Test
    void linesThatWouldSmearGiveWayToGlyphs() throws IOException {
        Chart chart = new Chart(sandbox.analyse(new Mpi(64).phase(31, 64, true, 1)));
        Viewport whole = chart.whole(TimeAxis.LOGICAL);
        assertEquals(MessageStyle.LINES, draw(chart, whole, 1400).style());
        assertEquals(MessageStyle.GLYPHS, draw(chart, whole, 200).style());
    }

    @Test
    void aPixelOfManyRanksShowsTheFunctionOfMost() throws IOException {
        Mpi program = new Mpi(3960);
        IntStream.range(0, 3960).forEach(rank -> program.call(rank, rank % 10 < 7 ? "MPI_Comm_rank" : "MPI_Recv", 1));
        Chart chart = new Chart(sandbox.analyse(program));
        Picture picture = draw(chart, chart.whole(TimeAxis.PHYSICAL), 300);
        int[] pixels = shapes(picture, Shape.Bitmap.class).get(0).pixels();
        int expected = picture.keys().stream()
                .filter(key -> key.name().equals("MPI_Comm_rank"))
                .findFirst()
                .orElseThrow()
                .colour();
        assertArrayEquals(new int[] {expected}, IntStream.of(pixels).distinct().toArray());
    }

    @Test
    void anExceptionIsMarkedAtItsRankAndNamedInTheTooltip() throws IOException {
        Chart chart = new Chart(sandbox.analyse(new Mpi(1280)
                .phase(Mpi.Style.NONBLOCKING, rank -> rank == 812 ? Mpi.NOBODY : (rank + 1) % 1280, 1, 1280, 0, 1)));
        Picture picture = draw(chart, chart.whole(TimeAxis.LOGICAL), 600);
        Shape.Line mark = shapes(picture, Shape.Line.class).stream()
                .filter(line -> line.colour() == Palette.LIGHT.exception())
                .findFirst()
                .orElseThrow();
        assertEquals(812, (int) picture.frame().row((mark.y1() + mark.y2()) / 2));
        String tooltip = new Probe(
                        chart, picture, picture.frame().x(0.5), picture.frame().y(7.5))
                .describe();
        assertTrue(
                tooltip.contains("1 exception: rank 812 does not send to 813") && tooltip.endsWith("7 → 8, 8 B, tag 0"),
                tooltip);
    }

    @Test
    void oneLateRankAmongThousandsIsMarkedOnBothAxesWhateverItsClock() throws IOException {
        Mpi program = new Mpi(5000).skewed(rank -> rank % 7 * 300).phase(1, 5000, true, 1);
        IntStream.range(0, 20).forEach(call -> program.call(3333, "work", 5));
        Chart chart = new Chart(sandbox.analyse(program.phase(1, 5000, true, 1)));
        chart.setDelays(sandbox.delays(chart.run()));
        for (TimeAxis axis : TimeAxis.values()) {
            Picture picture = draw(chart, chart.whole(axis), 600);
            List<Shape.Box> bars = shapes(picture, Shape.Box.class).stream()
                    .filter(box -> box.colour() == Palette.LIGHT.late())
                    .toList();
            assertEquals(1, bars.size());
            assertEquals(
                    picture.frame().y(3333.5), bars.get(0).y() + bars.get(0).height() / 2, 1);
            String tooltip =
                    new Probe(chart, picture, bars.get(0).x() + 1, bars.get(0).y()).describe();
            assertTrue(
                    tooltip.matches(
                            "(?s)Late: rank 3333 takes (1.[89]|2.0). µs longer than the others to reach step 2.*"),
                    tooltip);
        }
    }

    @Test
    void anOverviewGivesNearlyThePixelsOfTheRanksThemselves() throws IOException {
        Mpi program = new Mpi(8192).skewed(rank -> rank / 1024 * 70);
        IntStream.range(0, 3)
                .forEach(turn -> program.phase(3, 8192, true, 1)
                        .phase(Mpi.Style.SENDRECV, rank -> rank < 3000 ? rank ^ 1 : Mpi.NOBODY, 1, 2, 0, 9));
        Chart chart = new Chart(sandbox.analyse(program));
        Colouring colours = new Preparation(chart, chart.plain(), Progress.NONE).colouring;
        for (TimeAxis axis : TimeAxis.values()) {
            List<Overview> levels = Overview.levels(
                    new Scene(chart.run(), Frame.of(chart.whole(axis), 1, 1), chart.plain()), colours, Progress.NONE);
            Frame frame = Frame.of(chart.whole(axis).zoomTime(0.6, 0.3).zoomRows(0.7, 0.2), 700, 500);
            int[] exact = new Backdrop(new Scene(chart.run(), frame, chart.plain()), colours)
                    .paint(Integer.MAX_VALUE, Progress.NONE);
            // 384 pixels for 0.7 of the ranks need 549 rows, which the grids of 256 and 512 lack.
            assertEquals(
                    List.of(false, false, true, true, true),
                    levels.stream().map(level -> level.resolves(frame)).toList());
            assertTrue(IntStream.of(exact).distinct().count() > 3);
            for (Overview overview : levels.subList(2, 5)) {
                int[] summed = new Backdrop(new Scene(chart.run(), frame, chart.plain()), colours)
                        .paint(overview, Progress.NONE);
                assertTrue(
                        IntStream.range(0, exact.length)
                                        .filter(at -> exact[at] != summed[at])
                                        .count()
                                < exact.length / 50,
                        axis.toString());
            }
        }
    }

    @Test
    void flattenedLinesCoverAsMuchAsTheirWidthAndLength() {
        int[] white = new int[200 * 100];
        Arrays.fill(white, Palette.LIGHT.paper());
        List<Shape> shapes = new ArrayList<>(List.of(new Shape.Bitmap(10, 20, 200, 100, 1, white)));
        shapes.addAll(Collections.nCopies(2000, new Shape.Line(-90, -90, -80, -80, 1, 0xFF000000)));
        shapes.add(new Shape.Line(20, 30, 100, 90, 1, 0xFF000000));
        shapes.add(new Shape.Line(180, 110, 150, 70, 1, 0xFF000000));
        List<Shape> flat = Flattening.of(shapes);
        assertEquals(1, flat.size());
        assertEquals(
                100 + 50,
                IntStream.of(((Shape.Bitmap) flat.get(0)).pixels())
                                .map(pixel -> 255 - (pixel & 0xFF))
                                .sum()
                        / 255.0,
                4);
    }

    @Test
    void threadsShareTheirRanksRowInPhysicalTime() throws IOException {
        Chart chart = new Chart(sandbox.analyse(sandbox.build(builder -> {
            for (String thread : List.of("main", "helper")) {
                int location = builder.locations().add(0, thread);
                builder.calls()
                        .enter(
                                location,
                                0,
                                builder.definitions().define(Function.named("in " + thread, SourceLine.UNKNOWN)),
                                0);
                builder.calls().leaveAll(location, 100);
            }
            builder.cover(0);
            builder.cover(100);
        })));
        Picture picture = draw(chart, chart.whole(chart.bestAxis()), 600);
        assertTrue(
                texts(picture).containsAll(List.of("main", "helper", "in main", "in helper")),
                texts(picture).toString());
        String tooltip = new Probe(chart, picture, 300, picture.frame().y(0.75)).describe();
        assertTrue(tooltip.startsWith("Rank 0, helper") && tooltip.contains("in helper: 100 ns"), tooltip);
    }

    @Test
    void stepsAndTimesTranslateBothWays() throws IOException {
        Clock clock = chart(sandbox, 16, 5).clock();
        for (double step = 0; step <= 30; step += 0.25) {
            assertEquals(step, clock.position(TimeAxis.LOGICAL, clock.time(TimeAxis.LOGICAL, step)), 0.02);
        }
    }

    @Test
    void namesFromATraceStayTextInSvg() throws Exception {
        String hostile = "</text><script>&\001";
        Chart chart = new Chart(sandbox.analyse(new Mpi(1).call(0, hostile, 1)));
        ByteArrayOutputStream svg = new ByteArrayOutputStream();
        ImageFormat.SVG.write(draw(chart, chart.whole(TimeAxis.PHYSICAL), 600).shapes(), 600, 500, svg);
        NodeList texts = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.toByteArray()))
                .getElementsByTagName("text");
        assertEquals("</text><script>&?", texts.item(texts.getLength() - 1).getTextContent());
    }
}
