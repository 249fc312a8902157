package org.commglyph.chart.report;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.chart.Item;
import org.commglyph.chart.plot.Listing;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.build.Detail;
import org.commglyph.trace.digest.Digest;

/**
 * Why a run is slow, in words: from its delays, or as a digest keeps them.
 *
 * @param listings the findings, the efficiencies, and then the tables that they rest on
 */
public record Diagnosis(List<Listing> listings, List<String> remarks) {
    /** @param call in the digest, or {@link Calls#NONE}; a pattern's index is likewise negative if there is none */
    private record Line(List<String> cells, int call, int pattern, List<CallSite> sources) {}

    private record Table(String title, String note, String alignments, List<String> headings, List<Line> lines) {}

    /** It needs the delays, unless the run is a digest's. */
    public static Diagnosis of(Run run, Optional<Delays> delays) {
        return run.trace().digest().map(digest -> restore(digest, run)).orElseGet(() -> {
            DelayListings all = new DelayListings(run, delays.orElseThrow());
            return new Diagnosis(all.all(), all.remarks());
        });
    }

    public Listing findings() {
        return listings.get(0);
    }

    public Listing efficiency() {
        return listings.get(1);
    }

    /** The tables that those two rest on. */
    public List<Listing> details() {
        return listings.subList(2, listings.size());
    }

    private static Diagnosis restore(Digest digest, Run run) {
        Function<Line, Optional<Item>> itemOf = line -> line.call != Calls.NONE
                ? Optional.of(new Item.Call(line.call))
                : line.pattern >= 0
                        ? Optional.of(Item.Glyph.whole(run, run.patterns().all().get(line.pattern)))
                        : Optional.empty();
        return new Diagnosis(
                digest.list("diagnosis", Table.class).stream()
                        .map(table -> new Listing(
                                table.title,
                                table.note,
                                table.alignments,
                                table.headings,
                                table.lines.stream()
                                        .map(line -> new Listing.Line(line.cells, itemOf.apply(line), line.sources))
                                        .toList()))
                        .toList(),
                digest.list("diagnosis.remarks", String.class));
    }

    public void addTo(Digest digest, Detail detail) {
        digest.put("diagnosis.remarks", remarks);
        digest.put(
                "diagnosis",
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
