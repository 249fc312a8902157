package org.commglyph.analysis.compare;

import java.util.Comparator;
import java.util.List;
import org.commglyph.trace.CallSite;

/**
 * One operation of a phase in each run, or else a part of the time that is no operation's.
 *
 * @param kind the id of an operation's, or "computing", "other-calls" or "rest"
 * @param words its name in a sentence
 * @param sourceRun the run that the sources are from
 */
public record OperationMatch(
        String kind, String label, String words, List<CallSite> sources, int sourceRun, List<Figures> runs) {
    /** By the largest difference in time, then with those that changed first, and then by time. */
    static final Comparator<OperationMatch> MOST_DIFFERENT_FIRST = Comparator.<OperationMatch>comparingDouble(
                    each -> -each.largestDifference())
            .thenComparing(each -> !each.isChanged())
            .thenComparingDouble(each -> -each.runs.get(0).nanos());

    /**
     * For the mean rank, and in a loop for the mean iteration. What is unknown or does not apply is NaN.
     *
     * @param changes from the first run, such as "times 1 → 2"
     * @param label empty if the run lacks it
     */
    public record Figures(
            Status status,
            List<String> changes,
            String label,
            double times,
            double bytes,
            double nanos,
            double waiting) {}

    /** From the first run, in whole nanoseconds. */
    public long difference(int run) {
        return Math.round(runs.get(run).nanos()) - Math.round(runs.get(0).nanos());
    }

    /** The run that differs most. */
    public int farthest() {
        return Comparison.farthest(runs.size(), this::difference);
    }

    double largestDifference() {
        return Math.abs(difference(farthest()));
    }

    /** In what it is or how often it happens, and not only in what it costs. */
    public boolean isChanged() {
        return runs.stream().map(Figures::status).anyMatch(Status::isDifference);
    }
}
