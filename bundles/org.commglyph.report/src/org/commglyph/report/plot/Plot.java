package org.commglyph.report.plot;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Listing;

/**
 * A statistic, the same in the IDE, the command and a report. It may be used only while its run is open.
 *
 * @param note how to read it; all there is to say if it has no figure
 * @param ranks those that it singles out
 */
public record Plot(Scope scope, String note, Listing values, Optional<Figure> figure, List<Integer> ranks) {
    Plot(Scope scope, String note, Listing values, Figure figure) {
        this(scope, note, values, Optional.of(figure), List.of());
    }

    static Plot lacking(Scope scope, String reason) {
        return new Plot(scope, reason, Listing.NONE, Optional.empty(), List.of());
    }

    /** For a scope that has none of some things, which the trace may have elsewhere. */
    static Plot empty(Scope scope, String things) {
        return lacking(scope, "This time has no " + things + (scope.filter().isOn() ? " that pass the filter." : "."));
    }

    /** The window and the filter. */
    public String describeScope() {
        return scope.label()
                + (scope.filter().isOn() ? ", only " + scope.filter().label() : "") + ".";
    }

    /** Its first rows. */
    public Listing listing(String title, int most) {
        return values.inWords(
                title, (describeScope() + " " + note).strip(), most, (unit, value) -> unit.words(value, scope.trace()));
    }
}
