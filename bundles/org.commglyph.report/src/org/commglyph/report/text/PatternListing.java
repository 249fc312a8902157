package org.commglyph.report.text;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.WaitTotals;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.text.Words;

/** Patterns and their totals as a table. */
public final class PatternListing {
    private PatternListing() {}

    /** With the waits it has a column for each one's share of them. */
    public static Listing of(List<Pattern> patterns, Optional<WaitTotals> waits) {
        return new Listing(
                "Patterns",
                patterns.isEmpty() ? "The trace has none." : "",
                waits.isPresent() ? "llrrrrrl" : "llrrrrl",
                with(
                        List.of("Pattern", "Source", "Ranks", "Times", "Messages", "Bytes"),
                        waits.map(any -> "Of waiting"),
                        "Exceptions"),
                patterns.stream()
                        .map(each -> new Listing.Row(
                                with(
                                        List.of(
                                                each.formula().label(),
                                                each.sourceLabel(),
                                                Words.count(each.ranks()),
                                                Words.count(each.occurrences()),
                                                Words.count(each.messages()),
                                                Words.bytes(each.bytes())),
                                        waits.map(totals -> Words.percent(totals.shareOf(totals.of(each)))),
                                        each.exceptionLabel()),
                                Optional.empty(),
                                each.sources()))
                        .toList());
    }

    private static List<String> with(List<String> first, Optional<String> more, String last) {
        return Stream.of(first.stream(), more.stream(), Stream.of(last))
                .flatMap(some -> some)
                .toList();
    }
}
