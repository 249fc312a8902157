package org.commglyph.chart.messages;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.program.Phase;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Turns;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;
import org.commglyph.trace.text.Words;

/**
 * The labels above the plot. A ribbon marks the times that a label stands for, and it has their glyph where the plot
 * has no room for that. Times of one kind in a row share a label; where those are too many, all of one kind do.
 */
public final class Band {
    private static final Typeface SMALL = new Typeface(10, false);
    private static final Typeface PLAIN = new Typeface(11, false);
    private static final Typeface SMALL_BOLD = new Typeface(10, true);
    private static final Typeface BOLD = new Typeface(12, true);
    private static final int LINE = 13;
    private static final int MARGIN = 5;
    private static final int EMBLEM = 38;
    private static final int RIBBON = 3;
    private static final int LANES = 2;
    /** The pixels for a label's text, and those that it may stand from its times. */
    static final double NARROWEST = 84;

    private static final double WIDEST = 250;
    private static final double FARTHEST = 2 * NARROWEST;

    private final Scene scene;
    private final Frame frame;
    private final List<Slot> times;
    private final Predicate<Slot> needsEmblem;
    private final Predicate<Slot> isFlagged;
    private final Span bounds;
    private final List<Slot> labels;
    private final int omitted;
    /** Whether the times of one label may lie between those of another. */
    private final boolean areMixed;

    /** @param needsEmblem whether a label must show the glyph of its times */
    public Band(Scene scene, List<Slot> times, Predicate<Slot> needsEmblem, Predicate<Slot> isFlagged) {
        this.isFlagged = isFlagged;
        this.scene = scene;
        this.times = times;
        this.needsEmblem = needsEmblem;
        frame = scene.frame();
        bounds = new Span(frame.left(), frame.columns().to() + Frame.RIGHT - 2);
        List<Slot> inRows = inRows();
        areMixed = inRows.isEmpty() || inRows.stream().anyMatch(label -> distanceOf(label) > FARTHEST);
        if (!areMixed) {
            labels = inRows;
            omitted = 0;
        } else {
            List<Slot> kinds = times.stream()
                    .collect(Collectors.groupingBy(Slot::subject, TreeMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .map(Slot::of)
                    .toList();
            labels = place(heaviest(kinds));
            omitted = kinds.size() - labels.size();
        }
    }

    /** None if they do not fit. */
    private List<Slot> inRows() {
        List<Slot> rows = new ArrayList<>();
        double taken = 0;
        for (int start = 0, end = 1; start < times.size() && taken <= bounds.length(); start = end++) {
            while (end < times.size()
                    && times.get(end).subject() == times.get(start).subject()) {
                end++;
            }
            Slot row = Slot.of(times.subList(start, end));
            rows.add(row);
            taken += leastWidthOf(row);
        }
        return taken > bounds.length() ? List.of() : place(rows);
    }

    /** By their messages, as many as fit. A collective counts as a few. */
    private List<Slot> heaviest(List<Slot> kinds) {
        Occurrences all = scene.run().patterns().occurrences();
        long[] weights = kinds.stream()
                .mapToLong(kind -> IntStream.of(kind.occurrences())
                        .mapToLong(each -> Math.max(
                                all.messageCount(each), 1 + kind.pattern().ranks() / 8))
                        .sum())
                .toArray();
        int[] order = IntStream.range(0, weights.length).toArray();
        IntArrays.mergeSort(order, (one, other) -> Long.compare(weights[other], weights[one]));
        List<Slot> kept = new ArrayList<>();
        double taken = 0;
        for (int at = 0; at < order.length && taken <= bounds.length(); at++) {
            // One that stands for much of the view is worth whole words.
            taken += (leastWidthOf(kinds.get(order[at])) + widthOf(kinds.get(order[at]))) / 2;
            if (taken <= bounds.length() || at == 0) {
                kept.add(kinds.get(order[at]));
            }
        }
        return kept;
    }

    private double leastWidthOf(Slot label) {
        return NARROWEST + emblemOf(label);
    }

    private double emblemOf(Slot label) {
        return needsEmblem.test(label) ? EMBLEM + MARGIN : 0;
    }

    private double flagOf(Slot label) {
        return isFlagged.test(label) ? Flag.SIZE + 2 : 0;
    }

    private double widthOf(Slot label) {
        double text = Math.max(
                BOLD.width(label.item().name() + countOf(label)) + flagOf(label),
                Math.max(
                        PLAIN.width(label.item().detail()),
                        PLAIN.width(label.item().sourceLabel())));
        return new Span(NARROWEST, WIDEST).clamp(text + 2 * MARGIN) + emblemOf(label);
    }

    /** Each has the width that it wants, or they all give up the same share of what they can spare. */
    private List<Slot> place(List<Slot> all) {
        double least = all.stream().mapToDouble(this::leastWidthOf).sum();
        double most = all.stream().mapToDouble(this::widthOf).sum();
        double share = most <= bounds.length() ? 1 : Math.max(0, new Span(least, most).shareOf(bounds.length()));
        return Slot.spread(
                all.stream()
                        .map(label -> label.in(Span.around(
                                label.extent().middle(), new Span(leastWidthOf(label), widthOf(label)).at(share))))
                        .toList(),
                bounds);
    }

    private static double distanceOf(Slot label) {
        return Math.abs(
                label.extent().clamp(label.area().middle()) - label.area().middle());
    }

    private String countOf(Slot label) {
        Viewport shown = frame.viewport();
        // Whole turns count as in the summary, though a neighbour's rounds reach into their time.
        List<Phase> turns = scene.structure()
                .map(known ->
                        new Turns(known, frame.axis()).exactly(frame.viewport().time()))
                .orElse(List.of());
        if (!turns.isEmpty()) {
            Span steps = new Span(
                    turns.get(0).firstStep(), turns.get(turns.size() - 1).endStep());
            shown = new Viewport(TimeAxis.LOGICAL, steps, shown.rows());
        }
        int count = label.item().timesIn(scene.run(), shown);
        return count > 1 ? " × " + Words.count(count) : "";
    }

    /** From left to right. */
    public List<Slot> labels() {
        return labels;
    }

    /** How many kinds in view have no label. */
    public int omitted() {
        return omitted;
    }

    /** The rounds are those that are labelled too, each in a line under the ribbons. */
    public List<Shape> shapes(List<Slot> rounds) {
        List<Shape> shapes = new ArrayList<>();
        Palette palette = scene.palette();
        for (Slot round : rounds) {
            double room = round.area().length() - MARGIN;
            String name = SMALL.fit(abbreviated(round.pattern().formula().label(), room), room);
            shapes.add(new Shape.Text(name, round.area().middle(), 0.5, Frame.TOP - 4, SMALL, palette.ink()));
        }
        double ribbons = Frame.TOP - 2 - LANES * RIBBON - (rounds.isEmpty() ? 0 : LINE);
        List<Integer> subjects =
                labels.stream().map(Slot::subject).distinct().sorted().toList();
        List<Span> upper = new ArrayList<>();
        for (Slot label : labels) {
            int colour = palette.series(subjects.indexOf(label.subject()));
            List<Span> own = ribbonOf(label);
            boolean isCovered = own.stream().anyMatch(span -> upper.stream().anyMatch(span::overlaps));
            upper.addAll(isCovered ? List.of() : own);
            double y = ribbons + (isCovered ? 0 : RIBBON);
            own.forEach(span -> shapes.add(new Shape.Box(span.from(), y, span.length(), RIBBON, colour)));
            drawLeader(label, own, ribbons - 7, y, colour, shapes);
            drawLabel(label, ribbons - 11, shapes);
        }
        return shapes;
    }

    /** Whole pixels, with a gap between two times where there is room for one. */
    private List<Span> ribbonOf(Slot label) {
        IntSet own = new IntOpenHashSet(label.occurrences());
        BitSet pixels = new BitSet();
        times.stream()
                .filter(time -> own.contains(time.occurrences()[0]))
                .map(Slot::extent)
                .forEach(extent -> {
                    int gap = extent.length() < 6 ? 0 : 1;
                    int from = (int) Math.round(extent.from()) + gap;
                    pixels.set(from, Math.max(from + 1, (int) Math.round(extent.to()) - gap));
                });
        List<Span> spans = new ArrayList<>();
        for (int from = pixels.nextSetBit(0); from >= 0; from = pixels.nextSetBit(pixels.nextClearBit(from))) {
            spans.add(new Span(from, pixels.nextClearBit(from)));
        }
        return spans;
    }

    /** Ties a label to the nearest of its times, unless it stands over them alone. */
    private void drawLeader(Slot label, List<Span> own, double top, double bottom, int colour, List<Shape> shapes) {
        Span under = new Span(label.area().from() + MARGIN, label.area().to() - MARGIN);
        double middle = under.middle();
        if (areMixed && labels.size() > 1 || !label.extent().contains(middle)) {
            double x = Collections.min(own, Comparator.comparingDouble(span -> Math.abs(span.clamp(middle) - middle)))
                    .middle();
            shapes.add(new Shape.Line(under.from(), top, under.to(), top, 1.5, colour));
            shapes.add(new Shape.Line(under.clamp(x), top, x, bottom, 1.5, colour));
        }
    }

    /** Its lines end at a baseline. */
    private void drawLabel(Slot label, double baseline, List<Shape> shapes) {
        Palette palette = scene.palette();
        Item.Glyph item = label.item();
        double emblem = emblemOf(label);
        double room = label.area().length() - emblem - MARGIN;
        double flag = flagOf(label);
        double x = emblem > 0
                ? label.area().from() + MARGIN + emblem
                : label.area().middle();
        double anchor = emblem > 0 ? 0 : 0.5;
        if (emblem > 0) {
            shapes.addAll(GlyphLayer.tile(scene, item, label.area().from() + MARGIN, baseline + 1 - EMBLEM, EMBLEM));
        }
        double y = baseline;
        String source = sourceOf(item, room);
        if (!source.isEmpty()) {
            Typeface face = PLAIN.width(source) <= room ? PLAIN : SMALL;
            shapes.add(new Shape.Text(
                    face.fitEnd(source, room),
                    x,
                    anchor,
                    y,
                    face,
                    item.sources().isEmpty() ? palette.muted() : palette.accent()));
            y -= LINE;
        }
        String count = countOf(label);
        boolean hasCount = SMALL_BOLD.width(item.name() + count) <= room - flag;
        String name = item.name() + (hasCount ? count : "");
        String detail = Formula.join(hasCount ? "" : count.strip(), item.detail());
        if (!detail.isEmpty()) {
            Typeface face = PLAIN.width(detail) <= room ? PLAIN : SMALL;
            shapes.add(new Shape.Text(face.fit(abbreviated(detail, room), room), x, anchor, y, face, palette.ink()));
            y -= LINE;
        }
        Typeface face = BOLD.width(name) <= room - flag ? BOLD : SMALL_BOLD;
        Shape.Text title = new Shape.Text(
                face.fit(name, room - flag), x + flag * (1 - anchor), anchor, y - 1, face, palette.ink());
        shapes.add(title);
        if (flag > 0) {
            shapes.addAll(Flag.at(title.x() - anchor * face.width(title.text()) - flag / 2 - 1, y - 5, palette));
        }
    }

    private static String abbreviated(String text, double room) {
        return SMALL.width(text) <= room
                ? text
                : text.replace("-point", "-pt")
                        .replace("groups", "grps")
                        .replace("directions", "dirs")
                        .replace("strides ", "");
    }

    /** Of "function · file:line", the line goes last, or the function if there is no line. */
    private static String sourceOf(Item.Glyph item, double room) {
        String label = item.sourceLabel();
        int dot = label.indexOf(" · ");
        if (dot >= 0 && SMALL.width(label) > room) {
            label = item.sources().get(0).call().isKnown() ? label.substring(dot + 3) : label.substring(0, dot);
        }
        return SMALL.width(label) <= room ? label : label.replaceFirst("((,\\d+)+| and \\d+ more)$", "+");
    }
}
