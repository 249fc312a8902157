package org.commglyph.jobs;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.commglyph.trace.work.Progress;

/**
 * How the users of one log submit work, within a selection.
 *
 * @param groups by their ids, with {@link Jobs#NONE} for the jobs that have none
 * @param quickShare of the interarrival times, those within the threshold
 */
public record Study(
        JobLog log,
        Rules rules,
        Selection selection,
        Workload all,
        Map<Integer, Workload> groups,
        Curve interarrivals,
        double quickShare,
        Map<Reading, ThinkTimes> readings) {
    public static Study of(Submissions submissions, Selection selection, Progress progress) {
        Jobs jobs = submissions.log().jobs();
        Rules rules = submissions.rules();
        Workload all = new Workload();
        Map<Integer, Workload> groups = new TreeMap<>();
        jobs.all().filter(job -> selection.holds(jobs, job)).forEach(job -> {
            all.add(jobs, job);
            groups.computeIfAbsent(jobs.group(job), any -> new Workload()).add(jobs, job);
        });
        Curve interarrivals = new Curve(rules);
        double quickShare = submissions
                .interarrivals(selection)
                .peek(time -> interarrivals.add(time, time))
                .map(time -> time <= rules.threshold() ? 1 : 0)
                .average()
                .orElse(Double.NaN);
        Map<Reading, ThinkTimes> readings = new EnumMap<>(Reading.class);
        submissions.readings().forEach((reading, bags) -> {
            progress.at("Finding think times", (readings.size() + 1) / 4.0);
            readings.put(reading, ThinkTimes.of(bags, rules, selection));
        });
        return new Study(submissions.log(), rules, selection, all, groups, interarrivals, quickShare, readings);
    }

    public Optional<ThinkTimes> reading(Reading reading) {
        return Optional.ofNullable(readings.get(reading));
    }

    /**
     * The root-mean-square error of a reading's think times by response time, against those by experiment; NaN without
     * them.
     */
    public double errorOf(ThinkTimes times) {
        return reading(Reading.EXPERIMENT)
                .map(truth -> times.byResponse().errorAgainst(truth.byResponse()))
                .orElse(Double.NaN);
    }
}
