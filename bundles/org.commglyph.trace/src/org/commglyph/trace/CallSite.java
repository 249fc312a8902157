package org.commglyph.trace;

import java.util.Comparator;
import java.util.List;
import org.commglyph.trace.store.Stored;

/**
 * What a trace tells of where a call was made.
 *
 * @param caller the enclosing function, or {@link Function#NONE}
 * @param call the line of the call itself, or {@link SourceLine#UNKNOWN}
 */
@Stored("CallSite")
public record CallSite(Function caller, SourceLine call) {
    public static final Comparator<CallSite> IN_SOURCE_ORDER = Comparator.<CallSite, String>comparing(CallSite::file)
            .thenComparingInt(site -> site.call().line())
            .thenComparing(site -> site.caller().name());

    /** "rotate · ring.c:17", with a second line of the same file as ",21"; empty if there are none. */
    public static String labelOf(List<CallSite> sites) {
        if (sites.isEmpty()) {
            return "";
        }
        CallSite first = sites.get(0);
        if (sites.size() == 2
                && first.call.isKnown()
                && first.file().equals(sites.get(1).call.file())) {
            return first + "," + sites.get(1).call.line();
        }
        return first + (sites.size() == 1 ? "" : " and " + (sites.size() - 1) + " more");
    }

    public boolean isKnown() {
        return call.isKnown() || !caller.name().isEmpty();
    }

    /** The file of the call, or failing that of its caller; empty if unknown. */
    public String file() {
        return call.isKnown() ? call.file() : caller.definition().file();
    }

    /** "rotate · ring.c:17", or as much of that as is known. */
    @Override
    public String toString() {
        String place = call.isKnown() ? call.toString() : caller.definition().fileName();
        String name = caller.shortName();
        return name.isEmpty() || place.isEmpty() ? name + place : name + " · " + place;
    }
}
