package org.commglyph.explore;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.source.Sites;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;

/**
 * The places in the source that a selected thing leads to.
 *
 * @param own the sending calls, or a selected call's own place
 * @param receiving the calls that post and then those that complete
 * @param callers of the own calls, the innermost first
 */
public record CallSites(List<CallSite> own, List<CallSite> receiving, List<CallSite> callers) {
    public static CallSites of(Chart chart, Item item) {
        Trace trace = chart.trace();
        Definitions definitions = trace.definitions();
        if (item instanceof Item.Glyph glyph) {
            List<Pattern> patterns = glyph.operation().map(Operation::patterns).orElse(List.of(glyph.pattern()));
            Sites sites = chart.sites();
            return new CallSites(
                    ownOf(chart, item),
                    known(Stream.of(Sites.Side.POST, Sites.Side.RECEIVE)
                            .flatMap(side -> patterns.stream().flatMap(pattern -> sites.of(pattern, side).stream()))),
                    known(patterns.stream()
                            .flatMap(pattern -> sites.callersOf(pattern).stream())
                            .filter(site -> !glyph.sources().contains(site))));
        }
        Stream<CallSite> receiving = item instanceof Item.Message end
                ? IntStream.of(
                                trace.messages().postingCall(end.message()),
                                new Item.Message(end.message(), true).call(trace))
                        .map(trace.calls()::path)
                        .mapToObj(definitions::siteOf)
                : Stream.empty();
        return new CallSites(ownOf(chart, item), known(receiving), Sites.callersOf(definitions, pathOf(trace, item)));
    }

    /** Takes no pass over the trace. */
    public static List<CallSite> ownOf(Chart chart, Item item) {
        Trace trace = chart.trace();
        return known(
                item instanceof Item.Glyph glyph
                        ? Stream.concat(glyph.sources().stream(), glyph.wrapped().stream())
                        : Stream.of(trace.definitions().siteOf(pathOf(trace, item))));
    }

    private static int pathOf(Trace trace, Item item) {
        Item own = item instanceof Item.Message end ? new Item.Message(end.message(), false) : item;
        return trace.calls().path(own.call(trace));
    }

    private static List<CallSite> known(Stream<CallSite> sites) {
        return sites.filter(CallSite::isKnown).distinct().toList();
    }
}
