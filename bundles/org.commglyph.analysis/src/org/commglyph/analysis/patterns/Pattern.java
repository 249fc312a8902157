package org.commglyph.analysis.patterns;

import java.util.List;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/**
 * All occurrences with the same formula and call sites. Its figures are totals over them.
 *
 * @param index its place in the order of first appearance
 * @param sources the sending calls, as far as the trace knows them
 * @param wrapped the MPI calls' own sites, where {@code sources} are their callers'
 * @param tag what tells the pattern from an equal one in a trace without call sites; else {@link Messages#UNKNOWN_TAG}
 * @param ranks how many ranks send or receive
 * @param bytes the sum of the known sizes, or of what ranks put into a collective, or {@link Messages#UNKNOWN_SIZE}
 * @param degree if it is irregular, the most receivers that one rank has in one part
 * @param distance the mean distance between sender and receiver, in ranks
 * @param parts those of a composite, each with the composite's index
 */
@Stored("Pattern")
public record Pattern(
        int index,
        Formula formula,
        List<CallSite> sources,
        List<CallSite> wrapped,
        int tag,
        int ranks,
        int occurrences,
        long messages,
        long bytes,
        long missing,
        long extra,
        int degree,
        double distance,
        List<Pattern> parts) {

    /** "rotate · ring.c:17", with further lines of the same file as ",21"; empty if nothing is known. */
    public String sourceLabel() {
        return sources.isEmpty() && tag != Messages.UNKNOWN_TAG ? "tag " + tag : CallSite.labelOf(sources);
    }

    /** These figures under another's formula and call sites. */
    Pattern namedAs(Pattern whole) {
        return new Pattern(
                index,
                whole.formula,
                whole.sources,
                whole.wrapped,
                tag,
                ranks,
                occurrences,
                messages,
                bytes,
                missing,
                extra,
                degree,
                distance,
                parts);
    }

    /** "Ring +5, 200 times, 2.1 GB". */
    public String costLabel() {
        return Formula.join(formula.label(), Words.times(occurrences), bytes < 0 ? "" : Words.bytes(bytes));
    }

    /** "2 missing, 1 extra"; empty if there are none. */
    public String exceptionLabel() {
        return exceptionLabel(missing, extra);
    }

    public static String exceptionLabel(long missing, long extra) {
        String missed = missing == 0 ? "" : Words.count(missing) + " missing";
        String added = extra == 0 ? "" : Words.count(extra) + " extra";
        return missing > 0 && extra > 0 ? missed + ", " + added : missed + added;
    }
}
