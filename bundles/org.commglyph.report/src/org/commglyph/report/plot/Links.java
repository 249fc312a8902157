package org.commglyph.report.plot;

import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Link;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;

/** Where the things of a run lead. */
public final class Links {
    /** A link to a call has at most so many of its callers' sites. */
    private static final int MOST_SITES = 8;

    private Links() {}

    /** Empty for {@link Calls#NONE}. */
    public static Optional<Link.Target> itemOf(int call) {
        return call == Calls.NONE ? Optional.empty() : Optional.of(new Item.Call(call));
    }

    /** The call that a link selects, by the id that {@code calls} gives it; or else {@link Calls#NONE}. */
    public static int callOf(Link link, IntUnaryOperator calls) {
        return link.item()
                .map(item -> item instanceof Item.Call own ? calls.applyAsInt(own.call()) : Calls.NONE)
                .orElse(Calls.NONE);
    }

    static Link toCall(Trace trace, int call) {
        return call == Calls.NONE
                ? Link.NONE
                : Link.to(
                        itemOf(call), trace.definitions().sitesOf(trace.calls().path(call), MOST_SITES));
    }

    /** With the sources that the delays know of it. */
    public static Link toCall(Delays delays, int call) {
        return Link.to(itemOf(call), delays.sourcesOf(call));
    }

    static Link toMessage(Trace trace, int message, boolean atReceiver) {
        Item.Message end = new Item.Message(message, atReceiver);
        return Link.to(Optional.of(end), toCall(trace, end.call(trace)).sources());
    }

    static Link toRank(Scope scope, int rank) {
        return new Link(itemOf(scope.callOn(rank)), Optional.empty(), List.of(), 0, true);
    }

    /** To a call of it if there is one, and else only to its definition. */
    static Link toFunction(Scope scope, int function, int call) {
        return call != Calls.NONE
                ? toCall(scope.trace(), call)
                : toDefinition(scope.functions().get(function));
    }

    /** Only the program's own functions have one. */
    public static Link toDefinition(Function function) {
        CallSite site = new CallSite(function, SourceLine.UNKNOWN);
        return site.isKnown() && function.isUseful() ? Link.toCode(List.of(site), 0) : Link.NONE;
    }
}
