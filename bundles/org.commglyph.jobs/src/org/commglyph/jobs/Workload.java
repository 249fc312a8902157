package org.commglyph.jobs;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.DoubleSummaryStatistics;
import java.util.stream.LongStream;

/** The characteristics of some jobs. Each sum and mean is of the jobs that have its values, and NaN if none has. */
public final class Workload {
    private final IntSet users = new IntOpenHashSet();
    private final long[] outcomes = new long[Outcome.values().length];
    private final DoubleSummaryStatistics coreHours = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics runtimes = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics waits = new DoubleSummaryStatistics();

    void add(Jobs jobs, int job) {
        outcomes[jobs.outcome(job).ordinal()]++;
        if (jobs.user(job) != Jobs.NONE) {
            users.add(jobs.user(job));
        }
        if (jobs.waiting(job) != Jobs.UNKNOWN) {
            waits.accept(jobs.waiting(job));
        }
        if (jobs.runtime(job) != Jobs.UNKNOWN) {
            runtimes.accept(jobs.runtime(job));
        }
        if (!Double.isNaN(jobs.coreHours(job))) {
            coreHours.accept(jobs.coreHours(job));
        }
    }

    public long jobs() {
        return LongStream.of(outcomes).sum();
    }

    public long jobs(Outcome outcome) {
        return outcomes[outcome.ordinal()];
    }

    public long users() {
        return users.size();
    }

    public double coreHours() {
        return coreHours.getCount() == 0 ? Double.NaN : coreHours.getSum();
    }

    public double meanRuntime() {
        return runtimes.getSum() / runtimes.getCount();
    }

    public double meanWaiting() {
        return waits.getSum() / waits.getCount();
    }
}
