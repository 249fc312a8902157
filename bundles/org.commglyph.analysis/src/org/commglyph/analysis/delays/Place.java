package org.commglyph.analysis.delays;

import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.store.Stored;

/** A function and where it is called. */
@Stored("Place")
public record Place(String function, CallSite site) {

    /** A function whose source is not known, as a library's, stands at the nearest line or else function that is. */
    public static Place of(Definitions definitions, int path) {
        Function function = definitions.function(definitions.functionOf(path));
        if (function.role().isMpi() || function.definition().isKnown() || function.isAnonymous()) {
            return new Place(function.name(), definitions.siteOf(path));
        }
        return new Place(
                function.name(),
                definitions
                        .upFrom(path)
                        .filter(definitions::hasLine)
                        .mapToObj(called -> withLine(definitions, called))
                        .findFirst()
                        .or(() -> definitions
                                .upFrom(path)
                                .mapToObj(definitions::siteOf)
                                .filter(site -> site.caller().definition().isKnown())
                                .findFirst())
                        .orElse(definitions.siteOf(path)));
    }

    /** An annotation may lie between a call and the function that makes it. */
    private static CallSite withLine(Definitions definitions, int path) {
        CallSite site = definitions.callerOf(path);
        return definitions
                .upFrom(definitions.parent(path))
                .mapToObj(up -> definitions.function(definitions.functionOf(up)))
                .filter(caller -> caller.definition().file().equals(site.file()))
                .findFirst()
                .map(caller -> new CallSite(caller, site.call()))
                .orElse(site);
    }

    /** "MPI_Send (solve · app.c:12)", or as much of that as is known. */
    @Override
    public String toString() {
        String where = site.caller().isAnonymous() && !site.call().isKnown() ? "" : site.toString();
        String name = Function.shorten(function);
        return where.isEmpty() ? name : site.caller().shortName().equals(name) ? where : name + " (" + where + ")";
    }
}
