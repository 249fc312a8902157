package org.commglyph.chart.report;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.chart.Item;
import org.commglyph.chart.plot.Listing;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.build.Detail;
import org.commglyph.trace.digest.Digest;

/**
 * Why a run is slow, in words: from its delays, or as a digest keeps them.
 *
 * @param listings the accounts, the findings, the efficiencies, and then the tables that they rest on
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

    /** Those up to the efficiencies. */
    public List<Listing> overview() {
        return listings.stream().filter(Diagnosis::isOverview).toList();
    }

    /** The tables that those rest on. */
    public List<Listing> details() {
        return listings.stream().filter(listing -> !isOverview(listing)).toList();
    }

    private static boolean isOverview(Listing listing) {
        return List.of(DelayListings.ACCOUNTS, DelayListings.FINDINGS, DelayListings.EFFICIENCY)
                .contains(listing.title());
    }

    /** With the accounts and the efficiencies of a window. */
    public Diagnosis within(Run run, Delays delays, Optional<Accounts> accounts, Optional<Efficiency> efficiency) {
        return new Diagnosis(
                listings.stream()
                        .map(listing -> switch (listing.title()) {
                            case DelayListings.ACCOUNTS -> new AccountListings(run, delays).of(accounts);
                            case DelayListings.EFFICIENCY -> new DelayListings(run, delays).efficiency(efficiency);
                            default -> listing;
                        })
                        .toList(),
                remarks);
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
