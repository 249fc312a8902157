package org.commglyph.jobs;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Search;

/**
 * Bags of tasks, user after user and by submission. Their times follow equations 1 to 4 of Schlagkamp et al.,
 * "Understanding User Behavior: from HPC to HTC" (2016). A job with no user or no submission is in none.
 */
public final class Bags {
    private final Jobs jobs;
    /** The jobs, bag after bag, and each bag's by submission. */
    private final int[] members;
    /** For each bag, the place of its first member and of the one after its last. */
    private final int[] firsts;

    private final int[] ends;

    /** {@code submitted} has the jobs by user and then by submission. */
    Bags(Jobs jobs, int[] submitted, Reading reading, Rules rules) {
        this.jobs = jobs;
        boolean byExperiment = reading == Reading.EXPERIMENT;
        members = byExperiment ? sorted(submitted, jobs::user, jobs::experiment) : submitted;
        long threshold = reading == Reading.JOB
                ? -1
                : byExperiment && !rules.splitsExperiments() ? Long.MAX_VALUE : rules.threshold();
        IntPredicate begins = place -> place == 0
                || jobs.user(members[place]) != jobs.user(members[place - 1])
                || byExperiment && jobs.experiment(members[place]) != jobs.experiment(members[place - 1])
                || jobs.submit(members[place]) - jobs.submit(members[place - 1]) > threshold;
        int[] starts = IntStream.range(0, members.length).filter(begins).toArray();
        firsts = byExperiment
                ? sorted(
                        sorted(starts, place -> members[place], any -> 0),
                        place -> jobs.user(members[place]),
                        place -> jobs.submit(members[place]))
                : starts;
        ends = IntStream.of(firsts)
                .map(first -> IntStream.range(first + 1, members.length)
                        .filter(begins)
                        .findFirst()
                        .orElse(members.length))
                .toArray();
    }

    /** Stably. */
    static int[] sorted(int[] items, IntToLongFunction major, IntToLongFunction minor) {
        int[] order = IntStream.range(0, items.length).toArray();
        LongArrays.radixSortIndirect(
                order,
                IntStream.of(items).mapToLong(major).toArray(),
                IntStream.of(items).mapToLong(minor).toArray(),
                true);
        return IntStream.of(order).map(place -> items[place]).toArray();
    }

    public int count() {
        return firsts.length;
    }

    /** A user's bags. */
    public IntStream of(int user) {
        return IntStream.range(
                Search.first(0, count(), bag -> user(bag) >= user), Search.first(0, count(), bag -> user(bag) > user));
    }

    public int user(int bag) {
        return jobs.user(members[firsts[bag]]);
    }

    /** Equation 1: its first submission. */
    public long submit(int bag) {
        return jobs.submit(members[firsts[bag]]);
    }

    /** Its first start. A job that never starts does not count. */
    public long start(int bag) {
        long first = Long.MAX_VALUE;
        for (int place = firsts[bag]; place < ends[bag]; place++) {
            long start = jobs.start(members[place]);
            first = start == Jobs.UNKNOWN ? first : Math.min(first, start);
        }
        return first == Long.MAX_VALUE ? Jobs.UNKNOWN : first;
    }

    /** Its last end; unknown if any job's is. */
    public long completion(int bag) {
        long last = Jobs.UNKNOWN;
        for (int place = firsts[bag]; place < ends[bag]; place++) {
            if (jobs.end(members[place]) == Jobs.UNKNOWN) {
                return Jobs.UNKNOWN;
            }
            last = Math.max(last, jobs.end(members[place]));
        }
        return last;
    }

    /** Equation 2. */
    public long waiting(int bag) {
        return Jobs.between(submit(bag), start(bag));
    }

    /** Equation 3. */
    public long processing(int bag) {
        return Jobs.between(start(bag), completion(bag));
    }

    /**
     * Equation 4: waiting and processing together. It is known also for jobs that were cancelled before they started.
     */
    public long response(int bag) {
        return Jobs.between(submit(bag), completion(bag));
    }

    public boolean hasNext(int bag) {
        return bag + 1 < count() && user(bag + 1) == user(bag);
    }

    /** From its completion to the submission of its user's next, which it has; negative if the two overlap. */
    public long thinkTime(int bag) {
        return Jobs.between(completion(bag), submit(bag + 1));
    }
}
