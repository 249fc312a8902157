package org.commglyph.explore;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Phase;
import org.commglyph.chart.Bookmark;
import org.commglyph.chart.Chart;
import org.commglyph.chart.messages.Flag;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Turns;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.text.Words;

/**
 * The whole run above the chart: the first finding, the phases, and a bar for each iteration. A frame marks the window.
 * The main loop has most of the width, and its iterations are equally wide, so that each can be reached.
 */
public final class Strip {
    public static final int HEIGHT = 66;
    /** The pixels at which the finding's line and the phases' names end. */
    private static final int FINDING = 19;

    private static final int NAMES = 33;
    private static final int BASE = HEIGHT - 5;
    private static final Typeface PLAIN = new Typeface(11, false);
    private static final Typeface SMALL = new Typeface(10, false);
    private static final double NARROWEST_WINDOW = 6;

    /** The share of the width that the main loop has at least, since its iterations are what a user picks from. */
    private static final double LEAST_MAIN = 0.6;

    private final Chart chart;
    private final Frame frame;
    private final Optional<Turns> turns;
    /** The pixel at which each phase begins, and the last one ends. */
    private final double[] edges;

    private final Bars bars;
    private final BitSet selected = new BitSet();

    /** {@code under} is the frame of the chart under the strip. */
    public Strip(Chart chart, Frame under, Optional<Item.Glyph> selection) {
        this.chart = chart;
        TimeAxis axis = under.viewport().axis();
        frame = new Frame(chart.whole(axis), under.width(), HEIGHT, under.left(), under.plotWidth());
        turns = chart.turns(axis)
                .filter(known -> known.structure().phases().stream().anyMatch(Phase::isLoop));
        edges = turns.map(known -> edgesOf(known.structure().phases())).orElse(new double[0]);
        bars = turns.flatMap(any -> chart.verdict())
                .flatMap(Verdict::costs)
                .map(costs -> Bars.ofTurns(costs, phase -> pixelsOf(phase)))
                .orElseGet(() -> Bars.ofMessages(chart.run(), frame));
        selection.stream()
                .flatMapToInt(glyph -> IntStream.of(glyph.occurrences()))
                .mapToObj(each -> axis.extentOf(chart.run(), each))
                .forEach(time ->
                        selected.set((int) x(time.from()), Math.max((int) x(time.from()) + 1, (int) x(time.to()))));
    }

    /** The other phases share the rest by the roots of their lengths, so that a short one still shows. */
    private double[] edgesOf(List<Phase> phases) {
        ToDoubleFunction<Phase> weight = phase -> phase.isMain() ? phase.turns() : Math.sqrt(phase.length());
        double main = phases.stream().filter(Phase::isMain).mapToDouble(weight).sum();
        double others = phases.stream().mapToDouble(weight).sum() - main;
        double rootOfMain = Math.sqrt(
                phases.stream().filter(Phase::isMain).mapToLong(Phase::length).sum());
        double share = main == 0 ? 0 : others <= 0 ? 1 : Math.max(LEAST_MAIN, rootOfMain / (rootOfMain + others));
        double[] all = new double[phases.size() + 1];
        all[0] = frame.left();
        for (Phase phase : phases) {
            all[phase.index() + 1] = all[phase.index()]
                    + frame.plotWidth()
                            * weight.applyAsDouble(phase)
                            * (phase.isMain() ? share / main : (1 - share) / Math.max(1, others));
        }
        return all;
    }

    private Span pixelsOf(Phase phase) {
        return new Span(edges[phase.index()], edges[phase.index() + 1]);
    }

    private double x(double position) {
        return turns.map(known -> {
                    Phase phase = known.phaseAt(position);
                    int turn = known.turnAt(phase, position);
                    Span own = new Span(known.edge(phase, turn), known.edge(phase, turn + 1));
                    return pixelsOf(phase)
                            .at((turn + (own.length() > 0 ? own.shareOf(own.clamp(position)) : 1)) / phase.turns());
                })
                .orElse(frame.columns().clamp(frame.x(position)));
    }

    private Optional<Phase> phaseAt(double x) {
        return turns.map(known ->
                known.structure().phases().get(Search.first(1, edges.length - 1, at -> edges[at] > x) - 1));
    }

    /** How many of a phase's turns lie before a pixel; less than all. */
    private double turnsBefore(Phase phase, double x) {
        Span own = pixelsOf(phase);
        return Math.min(
                Math.nextDown((double) phase.turns()),
                phase.turns() * (own.clamp(x) - own.from()) / Math.max(1e-9, own.length()));
    }

    /** The iteration whose bar is at a point, or the phase whose name is; empty if the run has no loop. */
    private Optional<Phase> partAt(double x, double y) {
        return phaseAt(x)
                .map(phase ->
                        y < NAMES ? phase : phase.cut((int) turnsBefore(phase, x), (int) turnsBefore(phase, x) + 1));
    }

    /** The first finding, if its line is at a height. */
    private Optional<Flag> flagAt(double y) {
        return chart.flag().filter(any -> y < FINDING);
    }

    /** Goes to what is at a point. Where the run has no loop, the window is brought there. */
    public void click(double x, double y, Navigator to) {
        Viewport viewport = to.explorer().viewport();
        if (flagAt(y).isPresent()) {
            flagAt(y).flatMap(Flag::item).ifPresent(to::visit);
        } else {
            partAt(x, y)
                    .ifPresentOrElse(
                            to::showPart, () -> to.explorer().jump(viewport.withTime(moved(viewport.time(), x, 0))));
        }
    }

    /** A window that is dragged to a pixel, with its middle at an offset from there. That of one turn stays one. */
    public Span moved(Span window, double x, double offset) {
        return turns.filter(known ->
                        known.exactly(window).stream().mapToInt(Phase::turns).sum() == 1)
                .map(known -> partAt(x, BASE)
                        .map(known::spanOf)
                        .filter(own -> own.length() > 0)
                        .orElse(window))
                .orElse(Span.around(position(x) + offset, window.length()));
    }

    /** The position on the time axis under a pixel. */
    public double position(double x) {
        return phaseAt(x)
                .flatMap(phase -> turns.map(known -> {
                    double before = turnsBefore(phase, x);
                    return new Span(known.edge(phase, (int) before), known.edge(phase, (int) before + 1))
                            .at(before % 1);
                }))
                .orElse(frame.position(x));
    }

    /** The pixels of a window's frame. */
    public Span pixels(Span window) {
        double from = window.from() <= 0 ? frame.left() : x(window.from());
        double to =
                window.to() >= frame.viewport().time().to() ? frame.columns().to() : x(Math.nextDown(window.to()));
        return Span.around((from + to) / 2, Math.max(NARROWEST_WINDOW, to - from));
    }

    /** A tooltip. */
    public String describe(double x, double y) {
        return flagAt(y)
                .map(Flag::text)
                .or(() -> partAt(x, y)
                        .flatMap(part -> chart.verdict().flatMap(Verdict::costs).map(costs -> {
                            Breakdown own = Bars.breakdownOf(costs, part);
                            return turns.orElseThrow()
                                            .structure()
                                            .partOf(List.of(part))
                                            .label() + ": " + Words.duration(own.length())
                                    + ", " + Words.percent(own.shareOf(own.of(Account.COMPUTING))) + " computing, "
                                    + Words.percent(own.shareOf(own.of(Account.WAITING) + own.of(Account.POLLING)))
                                    + " waiting";
                        })))
                .orElse("Messages over the whole run. Drag the window or its edges; double-click for all.");
    }

    public List<Shape> shapes(Span window, Palette palette, List<Bookmark> bookmarks) {
        List<Shape> shapes = new ArrayList<>(List.of(new Shape.Box(0, 0, frame.width(), HEIGHT, palette.paper())));
        Span box = pixels(window);
        shapes.add(new Shape.Box(
                box.from(), NAMES, box.length(), HEIGHT - NAMES - 1, Colours.faded(palette.accent(), 0.1)));
        shapes.addAll(bars.shapes(new Span(NAMES + 3, BASE), frame.left(), palette));
        shapes.add(new Shape.Box(frame.left(), BASE, frame.plotWidth(), 1, palette.rule()));
        for (int from = selected.nextSetBit(0); from >= 0; from = selected.nextSetBit(selected.nextClearBit(from))) {
            shapes.add(new Shape.Box(from, BASE, selected.nextClearBit(from) - from, 3, palette.accent()));
        }
        turns.ifPresent(known -> drawNames(known, window, palette, shapes));
        TimeAxis axis = frame.axis();
        bookmarks.forEach(each -> shapes.add(
                new Shape.Box(x(each.on(chart, axis).from()) - 1, NAMES + 2, 2, BASE - NAMES - 2, each.colour())));
        for (int side = 0; side <= 1; side++) {
            shapes.add(
                    new Shape.Box(box.from(), NAMES + side * (HEIGHT - NAMES - 2), box.length(), 1, palette.accent()));
            shapes.add(new Shape.Box(box.at(side) - 1, NAMES, 2, HEIGHT - NAMES - 1, palette.accent()));
        }
        chart.flag().ifPresent(flag -> drawFlag(flag, palette, shapes));
        return shapes;
    }

    /** The iteration in view is named over its frame, and the phases in the room that this leaves. */
    private void drawNames(Turns known, Span window, Palette palette, List<Shape> shapes) {
        List<Phase> shown = known.exactly(window);
        String label =
                shown.size() == 1 && shown.get(0).isLoop() && shown.get(0).turns() == 1
                        ? known.structure().partOf(shown).label() + ", "
                                + Words.duration(shown.get(0).length())
                        : "";
        Span taken = Span.around(pixels(window).middle(), SMALL.width(label) + (label.isEmpty() ? 0 : 12))
                .within(frame.columns());
        if (!label.isEmpty()) {
            shapes.add(new Shape.Text(label, taken.middle(), 0.5, NAMES - 3, SMALL, palette.accent()));
        }
        for (Phase phase : known.structure().phases()) {
            Span own = pixelsOf(phase);
            String name = phase.name() + (phase.isLoop() ? " × " + Words.count(phase.turns()) : "");
            shapes.add(new Shape.Box(
                    Math.round(own.from()), FINDING + 3, own.length() < 4 ? 0 : 1, BASE - FINDING - 3, palette.rule()));
            Stream.of(name + ", " + Words.duration(phase.length()), name)
                    .flatMap(text -> DoubleStream.of(own.from() + 4, Math.max(own.from() + 4, taken.to()))
                            .filter(x -> x + SMALL.width(text) <= own.to()
                                    && (label.isEmpty() || !taken.overlaps(new Span(x, x + SMALL.width(text)))))
                            .mapToObj(x -> new Shape.Text(text, x, 0, NAMES - 3, SMALL, palette.ink())))
                    .findFirst()
                    .ifPresent(shapes::add);
        }
    }

    private void drawFlag(Flag flag, Palette palette, List<Shape> shapes) {
        shapes.addAll(Flag.at(frame.left() - Flag.SIZE, FINDING / 2.0 + 1, palette));
        shapes.add(
                new Shape.Text(flag.fit(PLAIN, frame.plotWidth()), frame.left(), 0, FINDING - 5, PLAIN, palette.ink()));
        flag.item().filter(Item.Call.class::isInstance).ifPresent(call -> {
            Span time = call.extent(chart.run(), frame.axis());
            double x = x(time.middle());
            double middle = phaseAt(x)
                    .filter(Phase::isLoop)
                    .map(phase -> pixelsOf(phase).at(((int) turnsBefore(phase, x) + 0.5) / phase.turns()))
                    .orElse(x);
            Shape.Line dot = new Shape.Line(middle - 0.1, BASE + 1, middle + 0.1, BASE + 1, 7, palette.exception());
            shapes.addAll(List.of(dot.drawn(9, palette.paper()), dot));
        });
    }
}
