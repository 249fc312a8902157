package org.commglyph.chart;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.CriticalPath;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.chart.cells.Backdrop;
import org.commglyph.chart.cells.CallNames;
import org.commglyph.chart.cells.PathLine;
import org.commglyph.chart.cells.Stragglers;
import org.commglyph.chart.cells.WaitBars;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.margin.Axes;
import org.commglyph.chart.margin.Footer;
import org.commglyph.chart.messages.Band;
import org.commglyph.chart.messages.Flag;
import org.commglyph.chart.messages.GlyphLayer;
import org.commglyph.chart.messages.MessageLines;
import org.commglyph.chart.messages.Placement;
import org.commglyph.chart.messages.Slot;
import org.commglyph.chart.messages.Wire;
import org.commglyph.chart.scene.Alignment;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.Scene;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** Lays out one picture, layer by layer. */
final class Layout {
    /** Lines can be read from this row height on, if each rank has at most one for so many pixels of width. */
    private static final double READABLE_ROW = 6;

    private static final double PIXELS_PER_LINE = 7;
    private static final int MOST_LINES = 200_000;
    /** The cells are paler by this share under glyphs and waits, so that those stand out. */
    private static final double VEIL = 0.5;

    private final Scene scene;
    private final Frame frame;
    private final Palette palette;
    private final Preparation preparation;
    private final Chart chart;
    private final List<Shape> shapes = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    /** The occurrences in view that pass the filter, in the outline's order. */
    private final int[] visible;

    Layout(Chart chart, Scene scene, Preparation preparation) {
        this.scene = scene;
        this.preparation = preparation;
        this.chart = chart;
        frame = scene.frame();
        palette = scene.palette();
        visible = scene.run()
                .outline()
                .occurrences()
                .filter(preparation.occurrences::get)
                .filter(this::isInView)
                .toArray();
    }

    /** Among compared runs, only what is in the compared part counts. */
    private boolean isInView(int occurrence) {
        Span time = frame.axis().extentOf(scene.run(), occurrence);
        return time.overlaps(frame.viewport().time())
                && scene.look()
                        .alignment()
                        .map(place -> place.part().overlaps(time))
                        .orElse(true)
                && scene.rowsOf(occurrence).overlaps(frame.viewport().rows());
    }

    /** Of the ranks that share a pixel, at most {@code voters} have a say. */
    Picture draw(int voters, Progress progress) {
        Look look = scene.look();
        Placement placement = new Placement(scene, look.messages() == MessageStyle.NONE ? new int[0] : visible);
        Optional<List<Wire>> wires = wires(placement.isOverview());
        MessageStyle style = wires.isPresent()
                ? MessageStyle.LINES
                : look.messages() == MessageStyle.NONE ? MessageStyle.NONE : MessageStyle.GLYPHS;
        List<Key> keys = drawBackdrop(voters, progress);
        List<Slot> rounds = style == MessageStyle.GLYPHS && placement.isOverview() ? List.of() : placement.ofRounds();
        List<Slot> slots = rounds.isEmpty() ? placement.ofTimes() : rounds;
        WaitBars waits = new WaitBars(
                scene,
                chart.clock(),
                style == MessageStyle.GLYPHS && look.colourBy().equals(ColourBy.FUNCTION));
        double veil = waits.key().isPresent()
                        || style == MessageStyle.GLYPHS
                                && !slots.isEmpty()
                                && frame.isLogical()
                                && preparation.colouring.scale().isEmpty()
                ? VEIL
                : 0;
        wires.ifPresent(all -> all.forEach(wire -> shapes.add(wire.line())));
        if (veil > 0) {
            shapes.add(frame.stripe(frame.left(), frame.plotWidth(), Colours.faded(palette.paper(), veil)));
        }
        shapes.addAll(waits.shapes());
        shapes.addAll(new CallNames(scene, keys).shapes());
        look.alignment().ifPresent(this::drawAlignment);
        GlyphLayer glyphs = new GlyphLayer(scene, chart::deviations, shapes);
        if (style == MessageStyle.GLYPHS) {
            slots.forEach(glyphs::drawGlyph);
        }
        shapes.addAll(look.colourBy().needsDelays() ? List.of() : new Stragglers(scene).bars());
        Optional<CriticalPath> path =
                look.delays().filter(any -> look.showsPath()).flatMap(Delays::criticalPath);
        path.ifPresent(known -> shapes.addAll(new PathLine(scene, known).shapes()));
        glyphs.drawExceptions(style == MessageStyle.NONE ? new int[0] : visible, slots);
        List<Slot> labels = drawBand(placement.times(), slots, style, !rounds.isEmpty());
        explain();
        Axes axes = new Axes(scene, shapes);
        axes.drawRows();
        notes.add(axes.drawTime());
        flag().ifPresent(flag -> shapes.addAll(flag.shapes(scene)));
        Footer footer = new Footer(scene, String.join(" · ", notes), shapes);
        path.ifPresent(known -> footer.add(new Key("critical path", palette.path())));
        preparation.colouring.scale().ifPresent(scale -> footer.add(scale, preparation.colouring.ramp()));
        waits.key().ifPresent(footer::add);
        footer.add(keys.stream()
                .map(key -> new Key(key.name(), Colours.mix(key.colour(), palette.paper(), veil)))
                .toList());
        return new Picture(
                frame,
                look,
                style,
                voters == Integer.MAX_VALUE,
                labels,
                slots,
                glyphs.marks(),
                wires.orElse(List.of()),
                keys,
                shapes);
    }

    /** Among compared runs, no one finding is first. */
    private Optional<Flag> flag() {
        return chart.flag()
                .filter(any -> scene.look().delays().isPresent()
                        && scene.look().alignment().isEmpty());
    }

    /** Returns the labels. One has its glyph unless the plot has that, or the lines of its plain rounds. */
    private List<Slot> drawBand(List<Slot> times, List<Slot> slots, MessageStyle style, boolean areRounds) {
        IntSet drawn = new IntOpenHashSet();
        slots.forEach(slot -> IntStream.of(slot.occurrences()).forEach(drawn::add));
        Band band = new Band(
                scene,
                times,
                label -> label.item().composite().isPresent() && (areRounds || style == MessageStyle.LINES)
                        || style == MessageStyle.GLYPHS
                                && !IntStream.of(label.occurrences()).allMatch(drawn::contains),
                label -> flag().filter(flag -> flag.isAbout(scene, label)).isPresent());
        Predicate<Slot> isOfComposite = slot -> scene.structure()
                .filter(known -> known.operationOf(slot.occurrences()[0]).isComposite())
                .isPresent();
        shapes.addAll(
                band.shapes(areRounds ? slots.stream().filter(isOfComposite).toList() : List.of()));
        if (band.omitted() > 0) {
            notes.add("zoom in for " + Words.count(band.omitted(), "more glyph"));
        }
        return band.labels();
    }

    private void drawAlignment(Alignment place) {
        Span columns = frame.columns();
        Span part = columns.clamp(frame.x(place.part()));
        int veil = Colours.faded(palette.paper(), 0.85);
        shapes.add(frame.stripe(columns.from(), Math.floor(part.from() - columns.from()), veil));
        shapes.add(frame.stripe(Math.ceil(part.to()), columns.to() - Math.ceil(part.to()), veil));
        double x = frame.x(place.zero());
        if (x > columns.from() && x <= columns.to()) {
            shapes.add(frame.stripe(Math.floor(x), 1, palette.ink()));
        }
    }

    private boolean showsDetail() {
        return scene.rowsInView().map(scene.rows()::rank).anyMatch(scene.trace()::hasCallsOf);
    }

    /** Empty unless lines are asked for, or may be chosen and can be read. */
    private Optional<List<Wire>> wires(boolean isOverview) {
        boolean isAsked = scene.look().messages() == MessageStyle.LINES;
        if (!isAsked
                && (scene.look().messages() != MessageStyle.AUTO
                        || isOverview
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

    private List<Key> drawBackdrop(int voters, Progress progress) {
        int density = scene.look().density();
        Frame dense = frame.dense(density);
        Backdrop backdrop = new Backdrop(scene.in(dense), preparation.colouring);
        int[] pixels = preparation
                .overviewFor(dense)
                .map(overview -> backdrop.paint(overview, progress))
                .or(() -> preparation
                        .storedOverview(frame.axis())
                        .map(overview -> backdrop.paintAbridged(overview, progress)))
                .orElseGet(() -> backdrop.paint(voters, progress));

        shapes.add(new Shape.Box(0, 0, frame.width(), frame.height(), palette.paper()));
        shapes.add(new Shape.Bitmap(frame.left(), Frame.TOP, frame.plotWidth(), frame.plotHeight(), density, pixels));
        return backdrop.keys();
    }

    private void explain() {
        Run run = scene.run();
        if (run.trace().abridgement().isPresent()) {
            notes.add("digest: "
                    + (preparation.storedOverview(frame.axis()).isPresent() ? "detail" : "colours")
                    + " only for the "
                    + Words.count(run.trace().abridgement().get().ranksInFull().size(), "marked row"));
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
        Optional<Delays> delays = scene.look().delays();
        if (showsDelays && delays.isEmpty()) {
            notes.add(
                    run.trace().abridgement().isPresent()
                            ? "it keeps no delays of single calls"
                            : "the delays are not found yet");
        } else if (scene.look().showsPath()
                && delays.flatMap(Delays::criticalPath).isEmpty()) {
            notes.add("no critical path is known");
        }
        if (scene.look().filter().isOn()) {
            if (scene.rows().count() == 0) {
                shapes.add(new Shape.Text(
                        "No rank passes the filter.",
                        frame.columns().middle(),
                        0.5,
                        frame.rows().middle(),
                        new Typeface(13, true),
                        palette.ink()));
            }
            notes.add("filter: " + Axes.PLAIN.fit(scene.look().filter().label(), frame.plotWidth() / 3.0));
        }
    }
}
