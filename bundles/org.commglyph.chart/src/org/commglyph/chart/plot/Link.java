package org.commglyph.chart.plot;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.Item;
import org.commglyph.chart.explore.Navigator;
import org.commglyph.chart.explore.Period;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;

/**
 * Where a part of a plot or a table leads, in the timeline and in the code.
 *
 * @param run in a comparison, the one that the sources are of
 * @param isToRank whether its call only stands for its rank, so that the time in view stays
 */
public record Link(Optional<Item> item, Optional<Period> period, List<CallSite> sources, int run, boolean isToRank) {
    public static final Link NONE = toCode(List.of(), 0);

    public Link(Optional<Item> item, Optional<Period> period, List<CallSite> sources) {
        this(item, period, sources, 0, false);
    }

    public static Link toCode(List<CallSite> sources, int run) {
        return new Link(Optional.empty(), Optional.empty(), sources, run, false);
    }

    static Link toCall(Trace trace, int call) {
        return call == Calls.NONE
                ? NONE
                : new Link(
                        Optional.of(new Item.Call(call)),
                        Optional.empty(),
                        trace.definitions().sitesOf(trace.calls().path(call), 8));
    }

    static Link toMessage(Trace trace, int message, boolean atReceiver) {
        Item.Message end = new Item.Message(message, atReceiver);
        return new Link(Optional.of(end), Optional.empty(), toCall(trace, end.call(trace)).sources);
    }

    static Link toRank(Scope scope, int rank) {
        return new Link(toCall(scope.trace(), scope.callOn(rank)).item, Optional.empty(), List.of(), 0, true);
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

    /** To a stretch of time, and the same code. */
    Link during(long from, long to) {
        return new Link(Optional.empty(), Optional.of(new Period(from, to)), sources);
    }

    /** Zooms in on a call. */
    public void follow(Navigator navigator) {
        go(navigator, own -> navigator.showClosely(Optional.of(own)));
    }

    /** Shows a call in its iteration. */
    public void visit(Navigator navigator) {
        go(navigator, navigator::visit);
    }

    /** A period goes first. A digest keeps only the item. */
    private void go(Navigator navigator, Consumer<Item> show) {
        period.ifPresentOrElse(
                navigator::showTime,
                () -> item.ifPresent(
                        isToRank
                                ? call -> call.rankIn(navigator.run().trace()).ifPresent(navigator::selectRank)
                                : show));
    }
}
