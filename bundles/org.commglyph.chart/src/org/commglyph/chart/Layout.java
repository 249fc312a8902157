package org.commglyph.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.CriticalPath;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.chart.colour.Key;
import org.commglyph.chart.draw.Colours;
import org.commglyph.chart.draw.Shape;
import org.commglyph.chart.draw.Typeface;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** Lays out one picture, layer by layer. */
final class Layout {
    /** Lines can be read from this row height on, if each rank has at most one for so many pixels of width. */
    private static final double READABLE_ROW = 6;

    private static final double PIXELS_PER_LINE = 7;
    private static final int MOST_LINES = 200_000;

    private final Scene scene;
    private final Frame frame;
    private final Preparation preparation;
    private final IntFunction<List<Deviation>> deviations;
    private final List<Shape> shapes = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    /** The occurrences in view that pass the filter, in the outline's order. */
    private final int[] visible;

    Layout(Scene scene, Preparation preparation, IntFunction<List<Deviation>> deviations) {
        this.scene = scene;
        this.preparation = preparation;
        this.deviations = deviations;
        frame = scene.frame();
        Viewport viewport = frame.viewport();
        visible = scene.run()
                .outline()
                .occurrences()
                .filter(each -> preparation.occurrences.get(each)
                        && Chart.extent(scene.run(), viewport.axis(), each).overlaps(viewport.time())
                        && scene.look()
                                .alignment()
                                .map(place -> place.part().overlaps(Chart.extent(scene.run(), viewport.axis(), each)))
                                .orElse(true)
                        && scene.rowsOf(each).overlaps(viewport.rows()))
                .toArray();
    }

    /** Of the ranks that share a pixel, at most {@code voters} have a say. */
    Picture draw(int voters, Progress progress) {
        Optional<List<Wire>> wires = wires();
        MessageStyle style = wires.isPresent()
                ? MessageStyle.LINES
                : scene.look().messages() == MessageStyle.NONE ? MessageStyle.NONE : MessageStyle.GLYPHS;
        Colouring colouring = preparation.colouring;
        // A blur would hide the one rank that a scale is there to show.
        boolean softens = style == MessageStyle.GLYPHS
                && visible.length > 0
                && colouring.scale().isEmpty()
                && !showsLanes();
        List<Key> keys = drawBackdrop(voters, softens, progress);
        wires.ifPresent(all -> all.forEach(wire -> shapes.add(wire.line())));
        shapes.addAll(softens ? List.of() : new CallNames(scene).shapes());
        shapes.addAll(scene.look().colourBy().needsDelays() ? List.of() : new Stragglers(scene).bars());

        scene.look().alignment().ifPresent(this::drawAlignment);
        Optional<CriticalPath> path =
                scene.look().delays().filter(any -> scene.look().showsPath()).flatMap(Delays::criticalPath);
        path.ifPresent(known -> shapes.addAll(new PathLine(scene, known).shapes()));

        Placement placement = new Placement(
                scene.run(), frame, style == MessageStyle.NONE ? new int[0] : visible, style == MessageStyle.LINES);
        GlyphLayer glyphs = new GlyphLayer(scene, deviations, shapes);
        if (style == MessageStyle.GLYPHS) {
            placement.slots().forEach(glyphs::drawGlyph);
        }
        placement.slots().forEach(glyphs::drawExceptions);
        new Captions(placement, scene.palette(), shapes).draw();

        explain(placement.omitted());
        Axes axes = new Axes(scene, shapes);
        axes.drawRows();
        notes.add(axes.drawTime());
        Footer footer = new Footer(scene, String.join(" · ", notes), shapes);
        path.ifPresent(known -> footer.add(new int[] {scene.palette().path()}, "critical path"));
        colouring.scale().ifPresent(scale -> footer.add(scale, colouring.ramp()));
        keys.forEach(key -> footer.add(
                new int[] {softens ? Blur.veiled(key.colour(), scene.palette().paper()) : key.colour()}, key.name()));
        return new Picture(
                frame,
                scene.look(),
                style,
                voters == Integer.MAX_VALUE,
                placement.slots(),
                glyphs.marks(),
                wires.orElse(List.of()),
                keys,
                shapes);
    }

    private void drawAlignment(Alignment place) {
        Span columns = frame.columns();
        Span part = columns.clamp(
                new Span(frame.x(place.part().from()), frame.x(place.part().to())));
        int veil = Colours.faded(scene.palette().paper(), 0.85);
        shapes.add(new Shape.Box(
                columns.from(), Frame.TOP, Math.floor(part.from() - columns.from()), frame.plotHeight(), veil));
        shapes.add(new Shape.Box(
                Math.ceil(part.to()), Frame.TOP, columns.to() - Math.ceil(part.to()), frame.plotHeight(), veil));
        double x = frame.x(place.zero());
        if (x > columns.from() && x <= columns.to()) {
            shapes.add(new Shape.Box(
                    Math.floor(x),
                    Frame.TOP,
                    1,
                    frame.plotHeight(),
                    scene.palette().ink()));
        }
    }

    private boolean showsDetail() {
        return !scene.trace().isDigest()
                || scene.trace().ranksInFull().stream()
                        .anyMatch(rank -> frame.rows().contains(scene.yOf(rank)));
    }

    private boolean showsLanes() {
        return frame.rowHeight() >= READABLE_ROW
                && scene.rows()
                        .within(frame.viewport().rows())
                        .anyMatch(row -> scene.rows().lane(row).isPresent());
    }

    /** Empty unless lines are asked for, or may be chosen and can be read. */
    private Optional<List<Wire>> wires() {
        boolean isAsked = scene.look().messages() == MessageStyle.LINES;
        if (!isAsked
                && (scene.look().messages() != MessageStyle.AUTO
                        || frame.rowHeight() < READABLE_ROW
                        || !showsDetail())) {
            return Optional.empty();
        }
        int readable = (int) (frame.viewport().rows().length() * frame.plotWidth() / PIXELS_PER_LINE);
        MessageLines lines = new MessageLines(scene, preparation.sieve, visible, isAsked ? MOST_LINES : readable);
        if (isAsked && !lines.isComplete()) {
            notes.add("only the first " + Words.count(MOST_LINES) + " lines");
            return Optional.of(lines.wires().subList(0, MOST_LINES));
        }
        return isAsked || lines.isComplete() && !lines.smear() ? Optional.of(lines.wires()) : Optional.empty();
    }

    private List<Key> drawBackdrop(int voters, boolean softens, Progress progress) {
        int density = softens ? 1 : scene.look().density();
        Frame dense = frame.dense(density);
        Backdrop backdrop = new Backdrop(scene.in(dense), preparation.colouring);
        int[] pixels = preparation
                .overviewFor(dense)
                .map(overview -> backdrop.paint(overview, progress))
                .or(() -> preparation
                        .keptOverview(frame.viewport().axis())
                        .map(overview -> backdrop.paintDigest(overview, progress)))
                .orElseGet(() -> backdrop.paint(voters, progress));
        if (softens) {
            Blur.soften(
                    pixels,
                    frame.plotWidth(),
                    frame.plotHeight(),
                    frame.isLogical() ? frame.x(1) - frame.x(0) : frame.plotWidth(),
                    scene.palette().paper());
        }
        shapes.add(new Shape.Box(
                0, 0, frame.width(), frame.height(), scene.palette().paper()));
        shapes.add(new Shape.Bitmap(frame.left(), Frame.TOP, frame.plotWidth(), frame.plotHeight(), density, pixels));
        return backdrop.keys();
    }

    private void explain(int omittedGlyphs) {
        Run run = scene.run();
        if (omittedGlyphs > 0) {
            notes.add("zoom in for " + Words.count(omittedGlyphs, "more glyph"));
        }
        if (run.trace().isDigest()) {
            notes.add("digest: "
                    + (preparation.keptOverview(frame.viewport().axis()).isPresent() ? "detail" : "colours")
                    + " only for the " + Words.count(run.trace().ranksInFull().size(), "marked row"));
        } else if (run.trace().calls().count() == 0 && run.steps().count() == 0) {
            notes.add("the trace has no calls or states to draw, and "
                    + Words.count(run.trace().samples().count(), "sample"));
        } else if (frame.isLogical() && run.steps().count() == 0) {
            notes.add("no messages or collectives to order; see physical time");
        }
        boolean showsDelays =
                scene.look().colourBy().needsDelays() || scene.look().showsPath();
        if (!run.trace().clocks().agree() && (showsDelays || !frame.isLogical())) {
            notes.add(run.trace().clocks().areCorrected() ? "clocks corrected" : "clocks differ, uncorrected");
        }
        if (showsDelays) {
            scene.look()
                    .delays()
                    .ifPresentOrElse(
                            known -> notes.addAll(
                                    scene.look().showsPath()
                                                    && known.criticalPath().isEmpty()
                                            ? List.of("no critical path is known")
                                            : List.of()),
                            () -> notes.add(
                                    run.trace().isDigest()
                                            ? "it keeps no delays of single calls"
                                            : "the delays are not found yet"));
        }
        if (scene.look().filter().isOn()) {
            if (scene.rows().count() == 0) {
                shapes.add(new Shape.Text(
                        "No rank passes the filter.",
                        frame.columns().middle(),
                        0.5,
                        frame.rows().middle(),
                        new Typeface(13, true),
                        scene.palette().ink()));
            }
            notes.add("filter: " + Axes.PLAIN.fit(scene.look().filter().label(), frame.plotWidth() / 3.0));
        }
    }
}
