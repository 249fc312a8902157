package org.commglyph.chart;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.commglyph.analysis.delays.Wait;
import org.commglyph.analysis.delays.Waits;
import org.commglyph.chart.messages.Flag;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Abbreviations;
import org.commglyph.display.draw.ImageFormat;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.LineNote;
import org.commglyph.explore.Navigator;
import org.commglyph.explore.Plate;
import org.commglyph.explore.Standpoint;
import org.commglyph.explore.Strip;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mesh;
import org.commglyph.testing.Simulation;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Words;
import org.junit.jupiter.api.Test;

/** A solver on 6 × 4 ranks: a broadcast, and 20 iterations of a halo exchange by axis and a reduction. */
class FirstScreenTest extends Scenes {
    private static final int ITERATIONS = 20;
    private static final int LATE_RANK = 9;
    private static final int LATE_ITERATION = 13;
    private static final Mesh MESH = new Mesh(List.of(6, 4), false);

    private Chart chart;

    private void solve(int iterations) throws IOException {
        Simulation program =
                new Simulation(MESH.size()).compute(rank -> 5_000_000).collective("MPI_Bcast", 5);
        for (int turn = 0; turn < iterations; turn++) {
            long late = turn == LATE_ITERATION ? 30_000_000 : 0;
            long usual = 1_000_000 + 1000L * turn;
            program.compute(rank -> usual + (rank == LATE_RANK ? late : 0))
                    .exchange(10, rank -> MESH.bothAlong(rank, 0), MESH::bytes)
                    .exchange(20, rank -> MESH.bothAlong(rank, 1), MESH::bytes)
                    .compute(rank -> 200_000)
                    .collective("MPI_Allreduce", 30);
        }
        chart = new Chart(sandbox.analyse(sandbox.build(program)));
        chart.setDelays(sandbox.delays(chart.run()));
        explorer = new Explorer(chart);
        navigator = new Navigator(explorer);
        navigator.showFirst();
    }

    private String shown() {
        return chart.partOf(explorer.window()).orElseThrow().label();
    }

    private Strip strip() {
        return new Strip(chart, Frame.of(explorer.viewport(), 1000, 600), explorer.glyph());
    }

    private List<String> plate() {
        return Plate.of(explorer, List.of(), 1000, 600).stream()
                .filter(Shape.Text.class::isInstance)
                .map(shape -> ((Shape.Text) shape).text())
                .toList();
    }

    @Test
    void itIsOneUsualIterationWithAGlyphOverEachOperation() throws IOException {
        solve(ITERATIONS);
        Picture picture = draw();

        assertTrue(shown().matches("Iteration (8|9|10|11)"), shown());
        assertEquals(
                List.of("Halo exchange", "Allreduce"),
                picture.slots().stream().map(slot -> slot.item().name()).toList());
        assertEquals(
                List.of(4, 1),
                picture.slots().stream().map(slot -> slot.occurrences().length).toList());
        assertTrue(plate().stream().anyMatch(text -> text.startsWith("Main loop × 20")), plate().toString());
        assertTrue(plate().stream().anyMatch(text -> text.startsWith("Rank 9 ")), plate().toString());
    }

    @Test
    void aRunThatHungOpensWhereItStopped() throws IOException {
        chart = new Chart(sandbox.analyse(sandbox.open(Inputs.known("training/hang-absent/fr"))));
        chart.setDelays(sandbox.delays(chart.run()));
        explorer = new Explorer(chart);
        new Navigator(explorer).showFirst();
        assertEquals(chart.run().steps().count(), explorer.viewport().time().to());
        assertTrue(explorer.viewport().time().length() <= 3, explorer.viewport().toString());
    }

    @Test
    void aShortRunIsShownWhole() throws IOException {
        solve(4);

        assertEquals(chart.whole(TimeAxis.LOGICAL), explorer.viewport());
    }

    @Test
    void anOperationOpensIntoItsRoundsAsOneZooms() throws IOException {
        solve(ITERATIONS);
        navigator.zoomTo(draw().slots().get(0).occurrences());
        Picture picture = draw();

        assertEquals(
                List.of("Halo exchange"),
                picture.labels().stream().map(slot -> slot.item().name()).toList());
        assertEquals(4, picture.slots().size());
        assertTrue(picture.slots().stream()
                .allMatch(slot -> slot.item().operation().isEmpty()));
    }

    @Test
    void theStripLeadsToEveryIterationInOrder() throws IOException {
        solve(ITERATIONS);
        Set<String> reached = new LinkedHashSet<>();
        for (int x = Frame.LEFT; x < 1000 - Frame.RIGHT; x += 5) {
            strip().click(x, Strip.HEIGHT - 10, navigator);
            reached.add(shown());
        }

        assertEquals(
                Stream.concat(
                                Stream.of("Set-up"),
                                IntStream.range(0, ITERATIONS).mapToObj(turn -> "Iteration " + turn))
                        .toList(),
                reached.stream().filter(name -> !name.equals("Output")).toList());
    }

    @Test
    void theFirstFindingLeadsToTheLateRankInItsIterationAndKeysGoOn() throws IOException {
        solve(ITERATIONS);
        strip().click(300, 8, navigator);

        assertEquals("Iteration " + LATE_ITERATION, shown());
        assertEquals(
                OptionalInt.of(LATE_RANK),
                explorer.item().orElseThrow().rankIn(chart.run().trace()));
        assertTrue(navigator.nextTurn(1));
        assertEquals("Iteration " + (LATE_ITERATION + 1), shown());
        explorer.setAxis(TimeAxis.PHYSICAL);
        assertTrue(navigator.nextTurn(-1));
        assertEquals("Iteration " + LATE_ITERATION, shown());
    }

    @Test
    void aSelectionIsOutlinedAtItsRoundsOwnTimes() throws IOException {
        solve(ITERATIONS);
        explorer.place(chart.whole(TimeAxis.PHYSICAL));
        int round = chart.run()
                .patterns()
                .occurrences()
                .of(chart.run().trace().messages().count() - 1);
        explorer.select(
                Optional.of(new Item.Glyph(chart.run().patterns().of(round), new int[] {round})), Optional.empty());
        Picture picture = draw();
        Span own = picture.frame().x(TimeAxis.PHYSICAL.extentOf(chart.run(), round));
        List<Shape.Line> inPlot = explorer.overlay(picture, List.of()).shapes().stream()
                .filter(Shape.Line.class::isInstance)
                .map(Shape.Line.class::cast)
                .toList();

        assertFalse(inPlot.isEmpty());
        inPlot.forEach(line -> assertEquals(own.middle(), line.x1(), own.length() / 2 + 1));
    }

    @Test
    void aBookmarkOnALateCallStandsAtItsStep() throws IOException {
        solve(ITERATIONS);
        Item call = chart.flag().flatMap(Flag::item).orElseThrow();
        Bookmark mark = new Bookmark(
                "too late",
                new Window(call.timeIn(chart.run()), call.timeIn(chart.run())),
                0xFFFF0000,
                OptionalInt.of(LATE_RANK));
        navigator.visit(call);

        assertEquals(call.extent(chart.run(), TimeAxis.LOGICAL), mark.on(chart, TimeAxis.LOGICAL));
        assertTrue(explorer.overlay(draw(), List.of(mark)).shapes().stream()
                .anyMatch(shape -> shape instanceof Shape.Text text
                        && text.text().contains("too late")
                        && text.text().contains("9")));
    }

    @Test
    void aLineGetsOnlyTheWaitingOfItsOwnCalls() throws IOException {
        solve(ITERATIONS);
        Waits waits = chart.delays().orElseThrow().waits();
        Trace trace = chart.run().trace();
        Map<CallSite, Long> waited = IntStream.range(0, waits.count())
                .mapToObj(waits::get)
                .collect(Collectors.toMap(
                        wait -> trace.definitions().siteOf(trace.calls().path(wait.call())), Wait::nanos, Long::sum));
        double all = waited.values().stream().mapToLong(Long::longValue).sum();

        assertTrue(chart.sites().uses().size() > waited.size());
        chart.sites().uses().forEach((site, uses) -> {
            LineNote note = LineNote.of(chart, uses);
            assertEquals(
                    waited.getOrDefault(site, 0L) > 0 ? Words.percent(waited.get(site) / all) + " of waiting" : "",
                    note.waiting(),
                    site.toString());
            assertEquals(
                    site.call().line() % 100 == 10 || site.call().line() % 100 == 20,
                    note.brief().contains("Halo exchange"),
                    note.brief());
        });
    }

    @Test
    void aStandpointComesBackInAnotherAnalysisOfTheRunAndInNoOtherRun() throws IOException {
        solve(ITERATIONS);
        explorer.setFilter(filter("2-17", "MPI_*", "0"));
        explorer.toggleExpanded(3);
        explorer.show(draw().labels().get(0).item());
        explorer.setAxis(TimeAxis.PHYSICAL);
        Explorer before = explorer;
        Standpoint standpoint = Standpoint.of(before);

        solve(ITERATIONS);
        assertTrue(standpoint.applyTo(explorer));
        assertEquals(
                List.of(before.viewport(), before.period(), before.look().filter(), Set.of(3)),
                List.of(
                        explorer.viewport(),
                        explorer.period(),
                        explorer.look().filter(),
                        explorer.look().rows().expanded()));
        assertArrayEquals(
                before.glyph().orElseThrow().occurrences(),
                explorer.glyph().orElseThrow().occurrences());
        solve(ITERATIONS + 1);
        assertFalse(standpoint.applyTo(explorer));
    }

    @Test
    void fewIntervalsAreVectorsAndAPdfKeepsItsWords() throws IOException {
        solve(ITERATIONS);
        ByteArrayOutputStream svg = new ByteArrayOutputStream();
        ByteArrayOutputStream pdf = new ByteArrayOutputStream();
        ImageFormat.SVG.write(Plate.of(explorer, List.of(), 900, 500), 900, 500, svg);
        ImageFormat.PDF.write(Plate.of(explorer, List.of(), 900, 500), 900, 500, pdf);

        assertFalse(svg.toString(StandardCharsets.UTF_8).contains("<image"));
        try (PDDocument document = Loader.loadPDF(pdf.toByteArray())) {
            assertTrue(new PDFTextStripper().getText(document).contains("Halo exchange"));
            assertFalse(document.getPage(0)
                    .getResources()
                    .getXObjectNames()
                    .iterator()
                    .hasNext());
        }
    }

    @Test
    void namesAreCutSoThatWhatDiffersRemains() {
        List<String> names = List.of(
                "module_small_step_em_advance_uv", "module_small_step_em_advance_w", "module_small_step_em_calc_p_rho");
        Typeface face = new Typeface(11, false);

        for (int room = 40; room < 200; room += 10) {
            int width = room;
            List<String> cut = names.stream()
                    .map(name -> new Abbreviations(names).fit(name, face, width))
                    .toList();
            assertEquals(names.size(), Set.copyOf(cut).size(), cut.toString());
            assertTrue(cut.stream().allMatch(name -> face.width(name) <= width), cut.toString());
        }
    }
}
