package org.commglyph.chart.plot;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.commglyph.chart.Item;
import org.commglyph.trace.CallSite;

/**
 * A table for people, the same in the command, the IDE and a report.
 *
 * @param note a sentence or two; all there is to say if it has no rows
 * @param alignments a letter for each column: l to align it left, r to align it right
 */
public record Listing(String title, String note, String alignments, List<String> headings, List<Listing.Line> lines) {
    /** A row, and where it leads in the chart and in the code. */
    public record Line(List<String> cells, Link link) {
        public Line(List<String> cells, Optional<Item> item, List<CallSite> sources) {
            this(cells, new Link(item, Optional.empty(), sources));
        }
    }

    /** A line for each sentence. */
    public static Listing ofRemarks(List<String> remarks) {
        return new Listing(
                "Remarks (" + remarks.size() + ")",
                remarks.isEmpty() ? "There are none." : "",
                "l",
                List.of("Remark"),
                remarks.stream()
                        .map(remark -> new Line(List.of(remark), Link.NONE))
                        .toList());
    }

    public Listing only(Predicate<Line> kept) {
        return new Listing(
                title, note, alignments, headings, lines.stream().filter(kept).toList());
    }

    /** With only its first lines, and a word of the others. */
    public Listing first(int count) {
        return lines.size() <= count
                ? this
                : new Listing(
                        title,
                        (note + " These are the first " + count + ".").strip(),
                        alignments,
                        headings,
                        lines.subList(0, count));
    }
}
