package org.commglyph.jobs;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;

/** A log's jobs, in the order of the file. Times are nanoseconds since 1970, or since the log's start. */
public final class Jobs {
    /** Of a time or a duration. */
    public static final long UNKNOWN = Long.MIN_VALUE;
    /** Of a user, a group, an experiment or a number of cores. */
    public static final int NONE = -1;

    private static final int TIMES = 4;
    private static final int NUMBERS = 5;
    private static final Outcome[] OUTCOMES = Outcome.values();

    /**
     * @param runtime how long it really ran, which may be less than from start to end, and be known where they are not
     * @param coreHours NaN if unknown; not the runtime times the cores if the job has changed its size
     */
    public record Job(
            long submit,
            long start,
            long end,
            long runtime,
            int user,
            int group,
            int experiment,
            int cores,
            double coreHours,
            Outcome outcome) {}

    private final LongArrayList times = new LongArrayList();
    private final IntArrayList numbers = new IntArrayList();
    private final DoubleArrayList coreHours = new DoubleArrayList();

    /** The difference of two times, unless one is unknown. */
    public static long between(long from, long to) {
        return from == UNKNOWN || to == UNKNOWN ? UNKNOWN : to - from;
    }

    /** Replaces a job, or adds it at {@link #count}. */
    public void put(int place, Job job) {
        if (place == count()) {
            times.addElements(times.size(), new long[TIMES]);
            numbers.addElements(numbers.size(), new int[NUMBERS]);
            coreHours.add(0);
        }
        coreHours.set(place, job.coreHours);
        times.setElements(TIMES * place, new long[] {job.submit, job.start, job.end, job.runtime});
        numbers.setElements(
                NUMBERS * place, new int[] {job.user, job.group, job.experiment, job.cores, job.outcome.ordinal()});
    }

    public Job get(int job) {
        return new Job(
                submit(job),
                start(job),
                end(job),
                runtime(job),
                user(job),
                group(job),
                experiment(job),
                cores(job),
                coreHours(job),
                outcome(job));
    }

    public int count() {
        return times.size() / TIMES;
    }

    public IntStream all() {
        return IntStream.range(0, count());
    }

    /** Those whose submission is known. */
    public int[] bySubmission() {
        return Bags.sorted(all().filter(job -> submit(job) != UNKNOWN).toArray(), this::submit, job -> 0);
    }

    public long submit(int job) {
        return times.getLong(TIMES * job);
    }

    public long start(int job) {
        return times.getLong(TIMES * job + 1);
    }

    public long end(int job) {
        return times.getLong(TIMES * job + 2);
    }

    public long runtime(int job) {
        return times.getLong(TIMES * job + 3);
    }

    public long waiting(int job) {
        return between(submit(job), start(job));
    }

    public int user(int job) {
        return numbers.getInt(NUMBERS * job);
    }

    public int group(int job) {
        return numbers.getInt(NUMBERS * job + 1);
    }

    public int experiment(int job) {
        return numbers.getInt(NUMBERS * job + 2);
    }

    public int cores(int job) {
        return numbers.getInt(NUMBERS * job + 3);
    }

    public double coreHours(int job) {
        return coreHours.getDouble(job);
    }

    public Outcome outcome(int job) {
        return OUTCOMES[numbers.getInt(NUMBERS * job + 4)];
    }
}
