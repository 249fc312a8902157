package org.commglyph.chart;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.commglyph.trace.text.Words;

/**
 * Says that the glyphs under it repeat.
 *
 * @param row 0 for the top one, 1 for a loop within that
 * @param members the {@link Slot#occurrences} of its glyphs, by identity
 */
record Bracket(String text, int row, Set<int[]> members) {
    static Bracket over(List<Slot> slots, String text, int row) {
        return new Bracket(text, row, slots.stream().map(Slot::occurrences).collect(Collectors.toSet()));
    }

    /** "× 200", or "× 3–4" where a view cuts a turn. */
    static String times(IntSummaryStatistics counts) {
        return "× " + Words.count(counts.getMin())
                + (counts.getMax() > counts.getMin() ? "–" + Words.count(counts.getMax()) : "");
    }
}
