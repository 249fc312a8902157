package org.commglyph.report.plot;

import org.commglyph.analysis.profile.Scope;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.table.Unit;

/** The axes of a scope. */
final class ScopeAxes {
    private ScopeAxes() {}

    static Axis.Measured time(Scope scope) {
        return new Axis.Measured("time", Unit.TIME, scope.from(), new Span(0, Math.max(1, scope.to() - scope.from())));
    }
    /** A stretch of time, as a span of the {@link #time} axis. */
    static Span spanOf(Scope scope, long from, long to) {
        return new Span(from - scope.from(), to - scope.from());
    }

    /** The ranks of a scope, by their places. */
    static Axis.Named places(Scope scope) {
        return new Axis.Named(
                scope.trace().isByChare() ? "chare" : "rank",
                new Span(0, scope.places()),
                place -> scope.trace().nameOf(scope.rank(place)),
                false);
    }
}
