package org.commglyph.analysis.compare;

import java.util.Comparator;
import java.util.List;

/** One function in each run. Differences are from the first run. */
public record FunctionMatch(String name, List<Distribution> runs) {
    /** By the largest difference in time, then by that in calls, and then by time. */
    static final Comparator<FunctionMatch> MOST_DIFFERENT_FIRST = Comparator.<FunctionMatch>comparingDouble(
                    each -> -Math.abs(each.difference(each.farthest())))
            .thenComparing(each -> !each.callsDiffer())
            .thenComparingDouble(each -> -each.runs.get(0).mean());

    /** In a rank's mean time, so that runs of any size compare. */
    public double difference(int run) {
        return runs.get(run).mean() - runs.get(0).mean();
    }

    /** The run that differs most. */
    public int farthest() {
        return Comparison.farthest(runs.size(), this::difference);
    }

    /** Whether a run with as many ranks as the first has another number of calls. */
    public boolean callsDiffer() {
        Distribution first = runs.get(0);
        return runs.stream().anyMatch(each -> each.ranks() == first.ranks() && each.calls() != first.calls());
    }

    public boolean isInAll() {
        return runs.stream().noneMatch(Distribution::isAbsent);
    }

    boolean differs() {
        return callsDiffer()
                || runs.stream()
                        .anyMatch(each -> each.mean() != runs.get(0).mean()
                                || !each.quartiles().equals(runs.get(0).quartiles()));
    }
}
