package org.commglyph.analysis.delays;

import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;

/** A function and where it is called. */
public record Place(String function, CallSite site) {

    public static Place of(Definitions definitions, int path) {
        return new Place(definitions.function(definitions.functionOf(path)).name(), definitions.siteOf(path));
    }

    /** "MPI_Send (solve · app.c:12)", or as much of that as is known. */
    @Override
    public String toString() {
        String where = site.caller().isAnonymous() && !site.call().isKnown() ? "" : site.toString();
        return where.isEmpty() ? function : where.startsWith(function) ? where : function + " (" + where + ")";
    }
}
