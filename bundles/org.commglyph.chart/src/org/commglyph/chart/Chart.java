package org.commglyph.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.chart.draw.Shape;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Words;

/** The timeline of a run. Any thread may use it while the run is open. */
public final class Chart {
    /** Lines can be read from this row height on, if each rank has at most one for so many pixels of width. */
    private static final double READABLE_ROW = 6;

    private static final double PIXELS_PER_LINE = 7;
    private static final int MOST_LINES = 200_000;

    /** What a close look spans. */
    private static final int CLOSE_STEPS = 10;

    private static final int CLOSE_RANKS = 24;

    /** In intervals: what a sketch may paint, from where on an overview is worth its memory, and a sketch its time. */
    private static final double SKETCH_COST = 500_000;

    private static final double QUICK_COST = 2_000_000;
    private static final double SLOW_COST = 12_000_000;
    private static final int USUAL_WIDTH = 1600;

    private static final int KEPT_DEVIATIONS = 512;

    private final Map<Integer, List<Deviation>> deviations = new ConcurrentHashMap<>();
    private final Run run;
    private final Clock clock;
    private final int[] colourOfPath;
    private final Map<TimeAxis, List<Overview>> overviews = new ConcurrentHashMap<>();

    public Chart(Run run) {
        this.run = run;
        clock = new Clock(run);
        Definitions definitions = run.trace().definitions();
        int[] colours = IntStream.range(0, definitions.functionCount())
                .map(id -> Palette.indexOf(definitions.function(id)))
                .toArray();
        colourOfPath = IntStream.range(0, definitions.pathCount())
                .map(path -> colours[definitions.functionOf(path)])
                .toArray();
    }

    /** Makes wide views on an axis quick from now on, if they are slow. It takes as long as a few of them. */
    public void summarise(TimeAxis axis, Progress progress) {
        if (!overviews.containsKey(axis) && cost(Frame.of(whole(axis), USUAL_WIDTH, 1)) > QUICK_COST) {
            overviews.put(axis, Overview.levels(run, whole(axis), colourOfPath, progress));
        }
    }

    private double cost(Frame frame) {
        return frame.viewport().ranks().length()
                * Backdrop.costOfRank(run, frame, clock.whole(frame.viewport().axis()));
    }

    private Optional<Overview> overviewFor(Frame frame) {
        return overviews.getOrDefault(frame.viewport().axis(), List.of()).stream()
                .filter(overview -> frame.rowHeight() < 1 && overview.resolves(frame))
                .findFirst();
    }

    public Run run() {
        return run;
    }

    public Clock clock() {
        return clock;
    }

    /** Logical time, unless the run has nothing to order. */
    public TimeAxis bestAxis() {
        return run.steps().count() == 0 ? TimeAxis.PHYSICAL : TimeAxis.LOGICAL;
    }

    public Viewport whole(TimeAxis axis) {
        return new Viewport(
                axis, clock.whole(axis), new Span(0, Math.max(1, run.trace().ranks())));
    }

    /** The nearest viewport that shows nothing outside the run. */
    public Viewport confine(Viewport viewport) {
        Viewport whole = whole(viewport.axis());
        return new Viewport(
                viewport.axis(),
                viewport.time().within(whole.time()),
                viewport.ranks().within(whole.ranks()));
    }

    /** The viewport, zoomed to the time that some occurrences span. */
    public Viewport zoomTo(int[] occurrences, Viewport viewport) {
        return viewport.withTime(IntStream.of(occurrences)
                .mapToObj(each -> extent(run, viewport.axis(), each))
                .reduce(Span::with)
                .orElse(viewport.time()));
    }

    /** The viewport, moved to the first of some occurrences if it shows none. */
    public Viewport reveal(int[] occurrences, Viewport viewport) {
        if (IntStream.of(occurrences).anyMatch(each -> isVisible(each, viewport))) {
            return viewport;
        }
        int first = occurrences[0];
        Viewport moved = viewport.withTime(viewport.time()
                .moved(extent(run, viewport.axis(), first).middle()
                        - viewport.time().middle()));
        return ranks(first).overlaps(viewport.ranks())
                ? moved
                : moved.withRanks(viewport.ranks()
                        .moved(ranks(first).from() - viewport.ranks().from()));
    }

    /** The viewport, zoomed so that the exact lines around an exception can be read. */
    public Viewport reveal(Deviant deviant, Viewport viewport) {
        Span steps = new Span(deviant.step() - CLOSE_STEPS / 2.0 + 1, deviant.step() + CLOSE_STEPS / 2.0 + 1);
        Span time =
                viewport.axis() == TimeAxis.LOGICAL ? steps : new Span(physical(steps.from()), physical(steps.to()));
        int rank = deviant.deviation().sender();
        return confine(new Viewport(viewport.axis(), time, new Span(rank - CLOSE_RANKS / 2, rank + CLOSE_RANKS / 2)));
    }

    private double physical(double step) {
        return clock.position(TimeAxis.PHYSICAL, clock.time(TimeAxis.LOGICAL, step));
    }

    private Span ranks(int occurrence) {
        Occurrences occurrences = run.patterns().occurrences();
        return new Span(occurrences.lowestRank(occurrence), occurrences.highestRank(occurrence) + 1);
    }

    /** The stretch of an axis that an occurrence spans. */
    public static Span extent(Run run, TimeAxis axis, int occurrence) {
        Occurrences occurrences = run.patterns().occurrences();
        long origin = run.trace().summary().start();
        return axis == TimeAxis.LOGICAL
                ? new Span(occurrences.firstStep(occurrence), occurrences.lastStep(occurrence) + 1)
                : new Span(occurrences.start(occurrence) - origin, occurrences.end(occurrence) - origin + 0.5);
    }

    /** A quick picture from a sample of the ranks, if the exact one would take much longer. */
    public Optional<Picture> sketch(Frame frame, MessageStyle wanted, Progress progress) {
        double cost =
                Backdrop.costOfRank(run, frame, clock.whole(frame.viewport().axis()));
        int voters = (int) Math.max(1, SKETCH_COST / cost / frame.plotHeight());
        return cost(frame) > SLOW_COST && overviewFor(frame).isEmpty() && 2 * voters < 1 / frame.rowHeight()
                ? Optional.of(draw(frame, wanted, voters, progress))
                : Optional.empty();
    }

    public Picture draw(Frame frame, MessageStyle wanted, Progress progress) {
        return draw(frame, wanted, Integer.MAX_VALUE, progress);
    }

    private Picture draw(Frame frame, MessageStyle wanted, int voters, Progress progress) {
        int[] visible = visible(frame.viewport());
        MessageStyle style = wanted == MessageStyle.AUTO ? MessageStyle.GLYPHS : wanted;
        List<Shape.Line> lines = List.of();
        List<String> notes = new ArrayList<>();
        if (wanted == MessageStyle.LINES || wanted == MessageStyle.AUTO && frame.rowHeight() >= READABLE_ROW) {
            int readable = (int) (frame.viewport().ranks().length() * frame.plotWidth() / PIXELS_PER_LINE);
            MessageLines exact =
                    new MessageLines(run, frame, visible, wanted == MessageStyle.LINES ? MOST_LINES : readable);
            if (exact.isComplete() && !exact.smear() || wanted == MessageStyle.LINES) {
                style = MessageStyle.LINES;
                lines = exact.shapes();
            }
            if (!exact.isComplete() && wanted == MessageStyle.LINES) {
                notes.add("only the first " + Words.count(lines.size()) + " lines");
            }
        }
        Backdrop backdrop = new Backdrop(run, frame, colourOfPath);
        int[] pixels = overviewFor(frame)
                .map(overview -> backdrop.paint(overview, progress))
                .orElseGet(() -> backdrop.paint(voters, progress));
        boolean softened = style == MessageStyle.GLYPHS && visible.length > 0;
        if (softened) {
            Blur.soften(
                    pixels,
                    frame.plotWidth(),
                    frame.plotHeight(),
                    frame.isLogical() ? frame.x(1) - frame.x(0) : frame.plotWidth());
        }
        List<Shape> shapes = new ArrayList<>();
        shapes.add(new Shape.Box(0, 0, frame.width(), frame.height(), Palette.PAPER));
        shapes.add(new Shape.Bitmap(frame.left(), Frame.TOP, frame.plotWidth(), frame.plotHeight(), pixels));
        shapes.addAll(lines);
        shapes.addAll(new Stragglers(run, frame).bars());

        Placement placement = new Placement(run, frame, style == MessageStyle.NONE ? new int[0] : visible);
        GlyphLayer glyphs = new GlyphLayer(run.patterns(), this::deviations, frame, shapes);
        if (style == MessageStyle.GLYPHS) {
            placement.slots().forEach(glyphs::drawGlyph);
        }
        placement.slots().forEach(glyphs::drawExceptions);
        new Captions(placement, shapes).draw();
        if (placement.omitted() > 0) {
            notes.add("zoom in for " + Words.count(placement.omitted(), "more glyph"));
        }
        if (run.trace().calls().count() == 0 && run.steps().count() == 0) {
            notes.add("the trace has no calls or states to draw, and "
                    + Words.count(run.trace().samples().count(), "sample"));
        } else if (frame.isLogical() && run.steps().count() == 0) {
            notes.add("no messages or collectives to order; see physical time");
        }
        Axes axes = new Axes(frame, shapes);
        axes.drawRanks(run.trace());
        axes.drawThreads(run.trace());
        notes.add(axes.drawTime(run.trace().summary().start()));
        axes.drawLegend(backdrop.functions(), softened ? Blur::veiled : colour -> colour, String.join("  ·  ", notes));
        return new Picture(frame, style, voters == Integer.MAX_VALUE, placement.slots(), glyphs.marks(), shapes);
    }

    /** Finding them sorts the occurrence's messages, which is too slow for every frame. */
    private List<Deviation> deviations(int occurrence) {
        if (deviations.size() > KEPT_DEVIATIONS) {
            deviations.clear();
        }
        return deviations.computeIfAbsent(occurrence, run.patterns()::deviations);
    }

    private int[] visible(Viewport viewport) {
        return run.outline()
                .occurrences()
                .filter(each -> isVisible(each, viewport))
                .toArray();
    }

    private boolean isVisible(int occurrence, Viewport viewport) {
        return extent(run, viewport.axis(), occurrence).overlaps(viewport.time())
                && ranks(occurrence).overlaps(viewport.ranks());
    }
}
