package org.commglyph.report.text;

import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.commglyph.analysis.Run;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.report.plot.Links;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Stored;

/** Listings as they are stored with a trace. */
final class StoredListings {
    /** @param call in that trace, or {@link Calls#NONE}; a pattern's index is likewise negative if there is none */
    @Stored("Line")
    private record Line(List<String> cells, int call, int pattern, List<CallSite> sources) {}

    @Stored("Listing")
    private record Table(String title, String note, String alignments, List<String> headings, List<Line> lines) {}

    private StoredListings() {}

    private static Listing.Row restore(Line line, Run run) {
        Optional<Link.Target> item = line.call == Calls.NONE && line.pattern >= 0
                ? Optional.of(Item.Glyph.whole(run, run.patterns().all().get(line.pattern)))
                : Links.itemOf(line.call);
        return new Listing.Row(line.cells, Link.to(item, line.sources));
    }

    static List<Listing> read(Run run, Sections stored, String section) {
        return stored.list(section, Table.class).stream()
                .map(table -> new Listing(
                        table.title,
                        table.note,
                        table.alignments,
                        table.headings,
                        table.lines.stream().map(line -> restore(line, run)).toList()))
                .toList();
    }

    /** {@code calls} gives a call its id in that trace. */
    static Object of(List<Listing> listings, IntUnaryOperator calls) {
        return listings.stream()
                .map(listing -> new Table(
                        listing.title(),
                        listing.note(),
                        listing.columns().stream()
                                .map(column -> column.isFigure() ? "r" : "l")
                                .collect(Collectors.joining()),
                        listing.headings(),
                        listing.lines().stream().map(line -> keep(line, calls)).toList()))
                .toList();
    }

    private static Line keep(Listing.Row line, IntUnaryOperator calls) {
        Link link = line.link();
        int pattern = link.item()
                .map(item -> item instanceof Item.Glyph glyph ? glyph.pattern().index() : -1)
                .orElse(-1);
        return new Line(line.texts(), Links.callOf(link, calls), pattern, link.sources());
    }
}
