package org.commglyph.jobs;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.work.Progress;

/** A log's jobs in the order of their users and submissions, and its bags in each reading that it allows. */
public final class Submissions {
    private final JobLog log;
    private final Rules rules;
    private final int[] submitted;
    private final Map<Reading, Bags> readings = new EnumMap<>(Reading.class);

    public Submissions(JobLog log, Rules rules, Progress progress) {
        this.log = log;
        this.rules = rules;
        Jobs jobs = log.jobs();
        progress.at("Sorting", 0);
        submitted = Bags.sorted(
                jobs.all()
                        .filter(job -> jobs.submit(job) != Jobs.UNKNOWN
                                && (jobs.user(job) != Jobs.NONE || log.users().isEmpty()))
                        .toArray(),
                jobs::user,
                jobs::submit);
        for (Reading reading : Reading.values()) {
            progress.at("Finding bags", (reading.ordinal() + 1) / 4.0);
            if (submitted.length > 0
                    && !log.users().isEmpty()
                    && (reading != Reading.EXPERIMENT || log.hasExperiments())) {
                readings.put(reading, new Bags(jobs, submitted, reading, rules));
            }
        }
    }

    public JobLog log() {
        return log;
    }

    public Rules rules() {
        return rules;
    }

    /** None if the log has no users or no submissions. */
    public Map<Reading, Bags> readings() {
        return Collections.unmodifiableMap(readings);
    }

    /** A user's jobs, by submission. In a log without users, {@link Jobs#NONE} has all. */
    public IntStream of(int user) {
        IntUnaryOperator owner = place -> log.jobs().user(submitted[place]);
        return Arrays.stream(
                submitted,
                Search.first(0, submitted.length, place -> owner.applyAsInt(place) >= user),
                Search.first(0, submitted.length, place -> owner.applyAsInt(place) > user));
    }

    /** For each job of a selection, the time since its user's submission before it. */
    public LongStream interarrivals(Selection selection) {
        Jobs jobs = log.jobs();
        return IntStream.range(1, submitted.length)
                .filter(place -> jobs.user(submitted[place]) == jobs.user(submitted[place - 1])
                        && selection.holds(jobs, submitted[place]))
                .mapToLong(place -> jobs.submit(submitted[place]) - jobs.submit(submitted[place - 1]));
    }
}
