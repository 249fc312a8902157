package org.commglyph.chart.report;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.chart.Item;
import org.commglyph.chart.plot.Listing;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.build.Detail;
import org.commglyph.trace.digest.Digest;

/** Tables as a digest keeps them. */
final class KeptListings {
    /** @param call in the digest, or {@link Calls#NONE}; a pattern's index is likewise negative if there is none */
    private record Line(List<String> cells, int call, int pattern, List<CallSite> sources) {}

    private record Table(String title, String note, String alignments, List<String> headings, List<Line> lines) {}

    private KeptListings() {}

    static List<Listing> read(Digest digest, String section, Run run) {
        java.util.function.Function<Line, Optional<Item>> itemOf = line -> line.call != Calls.NONE
                ? Optional.of(new Item.Call(line.call))
                : line.pattern >= 0
                        ? Optional.of(Item.Glyph.whole(run, run.patterns().all().get(line.pattern)))
                        : Optional.empty();
        return digest.list(section, Table.class).stream()
                .map(table -> new Listing(
                        table.title,
                        table.note,
                        table.alignments,
                        table.headings,
                        table.lines.stream()
                                .map(line -> new Listing.Line(line.cells, itemOf.apply(line), line.sources))
                                .toList()))
                .toList();
    }

    static void write(List<Listing> listings, Digest digest, String section, Detail detail) {
        digest.put(
                section,
                listings.stream()
                        .map(listing -> new Table(
                                listing.title(),
                                listing.note(),
                                listing.alignments(),
                                listing.headings(),
                                listing.lines().stream()
                                        .map(line -> keep(line, detail))
                                        .toList()))
                        .toList());
    }

    private static Line keep(Listing.Line line, Detail detail) {
        return new Line(
                line.cells(),
                line.link()
                        .item()
                        .map(item -> item instanceof Item.Call own ? detail.call(own.call()) : Calls.NONE)
                        .orElse(Calls.NONE),
                line.link()
                        .item()
                        .map(item -> item instanceof Item.Glyph glyph
                                ? glyph.pattern().index()
                                : -1)
                        .orElse(-1),
                line.link().sources());
    }
}
