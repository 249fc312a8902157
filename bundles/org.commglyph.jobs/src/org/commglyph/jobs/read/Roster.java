package org.commglyph.jobs.read;

import static org.commglyph.jobs.Jobs.UNKNOWN;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.commglyph.jobs.Jobs;
import org.commglyph.jobs.Jobs.Job;
import org.commglyph.jobs.Outcome;
import org.commglyph.trace.text.Words;

/** Gives each job one place, however often it is listed, and however many runs Slurm has recorded of it. */
final class Roster {
    private static final int MOST_JOBS = 200_000_000;
    private static final String AGAIN = "jobs are listed again, and count once";

    /** Of a job that was requeued or resized. Slurm gives each a submission of its own, which is not the user's. */
    private record Runs(int place, List<Job> all) {}

    private final Jobs jobs;
    private final Flaws flaws;
    /** For a hash of a job's id and submission, its place. */
    private final Long2IntOpenHashMap seen = new Long2IntOpenHashMap();
    /** By the job's id. */
    private final Map<String, Runs> interrupted = new HashMap<>();

    Roster(Jobs jobs, Flaws flaws) {
        this.jobs = jobs;
        this.flaws = flaws;
    }

    /**
     * @param id empty if nothing tells the job from others
     * @param tasks the jobs that the row stands for
     * @param isInterrupted whether a later row may go on with it
     */
    void add(Optional<String> id, Job job, int tasks, boolean isInterrupted) {
        if (tasks > MOST_JOBS - jobs.count()) {
            throw new IllegalArgumentException("has more than " + Words.count(MOST_JOBS, "job"));
        }
        Runs runs = id.isPresent() ? interrupted.get(id.get()) : null;
        if (runs != null && jobs.user(runs.place) == job.user()) {
            add(runs, job);
            return;
        }
        int place = id.isEmpty()
                ? jobs.count()
                : seen.computeIfAbsent(hash(id.get(), job.submit()), (long any) -> jobs.count());
        if (isInterrupted && id.isPresent() && tasks == 1) {
            Runs first = new Runs(place, new ArrayList<>(place < jobs.count() ? List.of(jobs.get(place)) : List.of()));
            interrupted.put(id.get(), first);
            add(first, job);
            return;
        }
        if (place < jobs.count()) {
            flaws.add(AGAIN);
        }
        for (int task = place; task < place + tasks && (task == jobs.count() || job.end() != UNKNOWN); task++) {
            jobs.put(task, job);
        }
    }

    private static long hash(String id, long submit) {
        return id.chars()
                .asLongStream()
                .reduce(HashCommon.murmurHash3(submit), (hash, next) -> HashCommon.murmurHash3(hash + next));
    }

    private void add(Runs runs, Job run) {
        Optional<Job> same =
                runs.all.stream().filter(other -> isSame(other, run)).findFirst();
        if (same.isPresent()) {
            flaws.add(AGAIN);
            if (run.end() == UNKNOWN) {
                return;
            }
            runs.all.remove(same.get());
        }
        runs.all.add(run);
        runs.all.sort(Comparator.comparingLong(Job::submit)
                .thenComparingLong(each -> each.start() == UNKNOWN ? Long.MAX_VALUE : each.start()));
        jobs.put(runs.place, sum(runs.all));
    }

    /** An earlier export may show a run before it has started or ended. */
    private static boolean isSame(Job earlier, Job run) {
        return earlier.submit() == run.submit()
                && (earlier.start() == run.start() || earlier.start() == UNKNOWN && earlier.end() == UNKNOWN);
    }

    private static LongStream known(List<Job> runs, ToLongFunction<Job> time) {
        return runs.stream().mapToLong(time).filter(nanos -> nanos != UNKNOWN);
    }

    /** It is submitted and starts with the first, and ends as the last does. */
    private static Job sum(List<Job> runs) {
        Job first = runs.get(0);
        Job last = runs.get(runs.size() - 1);
        return new Job(
                first.submit(),
                known(runs, Job::start).findFirst().orElse(UNKNOWN),
                last.outcome() == Outcome.UNFINISHED ? UNKNOWN : last.end(),
                known(runs, Job::runtime).reduce(Long::sum).orElse(UNKNOWN),
                first.user(),
                first.group(),
                first.experiment(),
                runs.stream().mapToInt(Job::cores).max().orElseThrow(),
                runs.stream()
                        .mapToDouble(Job::coreHours)
                        .filter(hours -> !Double.isNaN(hours))
                        .reduce(Double::sum)
                        .orElse(Double.NaN),
                last.outcome());
    }
}
