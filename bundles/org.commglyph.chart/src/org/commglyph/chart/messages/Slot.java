package org.commglyph.chart.messages;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.draw.Span;

/**
 * The place of a label or a glyph.
 *
 * @param extent the pixels that its rounds span
 * @param area the pixels that it takes. A glyph's lie within its extent; a label's may not.
 */
public record Slot(Item.Glyph item, Span extent, Span area) {
    /** Of things that are of one operation, or else of one pattern. The one with most messages gives its pattern. */
    static Slot of(List<Slot> alike) {
        Item.Glyph heaviest = Collections.max(
                        alike, Comparator.comparingLong(slot -> slot.pattern().messages()))
                .item;
        Span extent = alike.stream().map(Slot::extent).reduce(Span::with).orElseThrow();
        int[] all = alike.stream()
                .flatMapToInt(slot -> IntStream.of(slot.occurrences()))
                .toArray();
        return new Slot(new Item.Glyph(heaviest.operation(), heaviest.pattern(), all), extent, extent);
    }

    public Pattern pattern() {
        return item.pattern();
    }

    public int[] occurrences() {
        return item.occurrences();
    }

    /** The same for all of one operation, or else of one pattern. */
    int subject() {
        return item.operation().map(Operation::index).orElse(-1 - pattern().index());
    }

    Slot in(Span pixels) {
        return new Slot(item, extent, pixels);
    }

    /** Moves the areas apart as little as possible, and into some bounds if they fit. They come from left to right. */
    static List<Slot> spread(List<Slot> wanted, Span bounds) {
        List<Slot> sorted = wanted.stream()
                .sorted(Comparator.comparingDouble(slot -> slot.area.middle()))
                .toList();
        int count = sorted.size();
        double[] widths = new double[count + 1];
        double[] sums = new double[count + 1];
        // Neighbours pool until no two pools overlap. A pool's shift is the mean of those that its members want.
        IntArrayList starts = new IntArrayList();
        for (int end = 1; end <= count; end++) {
            Span area = sorted.get(end - 1).area;
            widths[end] = widths[end - 1] + area.length();
            sums[end] = sums[end - 1] + area.from() - widths[end - 1];
            int start = end - 1;
            while (!starts.isEmpty() && mean(sums, starts.topInt(), start) > mean(sums, start, end)) {
                start = starts.popInt();
            }
            starts.add(start);
        }
        starts.add(count);
        List<Slot> spread = new ArrayList<>();
        for (int pool = 1; pool < starts.size(); pool++) {
            double shift = new Span(bounds.from(), bounds.to() - widths[count])
                    .clamp(mean(sums, starts.getInt(pool - 1), starts.getInt(pool)));
            for (int at = starts.getInt(pool - 1); at < starts.getInt(pool); at++) {
                spread.add(sorted.get(at).in(new Span(shift + widths[at], shift + widths[at + 1])));
            }
        }
        return spread;
    }

    private static double mean(double[] sums, int from, int to) {
        return (sums[to] - sums[from]) / (to - from);
    }
}
