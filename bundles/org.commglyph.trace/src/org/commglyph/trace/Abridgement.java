package org.commglyph.trace;

import java.util.List;
import java.util.stream.Collectors;

/**
 * What a trace lacks that was opened from a digest: its columns have the calls, messages and samples of only some
 * ranks. What was found in all of them is {@linkplain Trace#stored stored} with it.
 *
 * @param ranksInFull ascending
 */
public record Abridgement(Trace trace, List<Integer> ranksInFull) {
    /** Of a rank that is not in full, and of a figure that is of those alone. */
    public static final String OVERVIEW_ONLY = "The digest leaves out this rank's calls, and has only an overview.";

    public static final String TOTALS_ONLY = "A digest has the other ranks only in its totals of the whole run.";

    public String describe() {
        return "This is a digest. Its patterns, findings and totals are of all ranks,"
                + " but it keeps the single calls and messages "
                + (ranksInFull.isEmpty()
                        ? "of none."
                        : "only of " + (trace.isByChare() ? "" : ranksInFull.size() == 1 ? "rank " : "ranks ")
                                + ranksInFull.stream().map(trace::nameOf).collect(Collectors.joining(", ")) + ".");
    }

    /** Why something cannot be done, such as "comparing". */
    public static String refusalOf(String wish) {
        return wish + " needs the trace itself, since a digest lacks most ranks' calls";
    }
}
