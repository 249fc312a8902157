package org.commglyph.report.plot;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Link;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;

/** Where the things of a run lead. */
final class Links {
    private Links() {}

    static Link toCall(Trace trace, int call) {
        return call == Calls.NONE
                ? Link.NONE
                : new Link(
                        Optional.of(new Item.Call(call)),
                        Optional.empty(),
                        trace.definitions().sitesOf(trace.calls().path(call), 8));
    }

    static Link toMessage(Trace trace, int message, boolean atReceiver) {
        Item.Message end = new Item.Message(message, atReceiver);
        return new Link(
                Optional.of(end),
                Optional.empty(),
                toCall(trace, end.call(trace)).sources());
    }

    static Link toRank(Scope scope, int rank) {
        return new Link(toCall(scope.trace(), scope.callOn(rank)).item(), Optional.empty(), List.of(), 0, true);
    }
    /** To a call of it if there is one, and else only to its definition. */
    static Link toFunction(Scope scope, int function, int call) {
        CallSite site = new CallSite(scope.functions().get(function), SourceLine.UNKNOWN);
        return call != Calls.NONE
                ? toCall(scope.trace(), call)
                : new Link(
                        Optional.empty(),
                        Optional.empty(),
                        site.isKnown() && site.caller().isUseful() ? List.of(site) : List.of());
    }
}
