package org.commglyph.report.text;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.delays.WaitTotals;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.text.Words;

/** Patterns and their totals as a table. */
public final class PatternListing {
    private PatternListing() {}

    /** With the waits it has a column for each one's share of them. */
    public static Listing of(List<Pattern> patterns, Optional<WaitTotals> waits) {
        Columns<Pattern> table = Columns.of(patterns)
                .text("Pattern", each -> each.formula().label())
                .text("Source", Pattern::sourceLabel)
                .figure("Ranks", each -> Words.count(each.ranks()))
                .figure("Times", each -> Words.count(each.occurrences()))
                .figure("Messages", each -> Words.count(each.messages()))
                .figure("Bytes", each -> Words.bytes(each.bytes()));
        waits.ifPresent(all -> table.figure("Of waiting", each -> Words.percent(all.shareOf(all.of(each)))));
        return table.text("Exceptions", Pattern::exceptionLabel)
                .linkedTo(each -> Link.toCode(each.sources(), 0))
                .titled("Patterns", patterns.isEmpty() ? "The trace has none." : "");
    }
}
