package org.commglyph.jobs;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.commglyph.trace.text.Words;

/**
 * What was read of a job log.
 *
 * @param users by their ids in the jobs, and so the groups
 * @param missing what no job has, such as "user" or "start"
 * @param zone that in which its dates are shown
 * @param warnings what was left out or assumed, a sentence each
 */
public record JobLog(
        String name,
        String format,
        Jobs jobs,
        List<String> users,
        List<String> groups,
        boolean isAnonymous,
        boolean hasExperiments,
        List<String> missing,
        ZoneId zone,
        List<String> warnings) {
    /** "2016-12-22 07:15:12". */
    public String dateOf(long time) {
        return time == Jobs.UNKNOWN
                ? "unknown"
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME
                        .format(Instant.ofEpochSecond(Math.floorDiv(time, 1_000_000_000))
                                .atZone(zone))
                        .replace('T', ' ');
    }

    /** "log.swf: 800 jobs of 5 users", with what it lacks. */
    public String describe() {
        return name + ": " + Words.count(jobs.count(), "job")
                + (users.isEmpty() ? "" : " of " + Words.count(users.size(), "user")) + "."
                + lack().map(" "::concat).orElse("");
    }

    public Optional<String> lack() {
        return Optional.of("The log has no " + String.join(", no ", missing) + ".")
                .filter(any -> !missing.isEmpty());
    }

    /** All times that are known. */
    public LongSummaryStatistics extent() {
        return Stream.<IntToLongFunction>of(jobs::submit, jobs::start, jobs::end)
                .flatMapToLong(time -> jobs.all().mapToLong(time))
                .filter(time -> time != Jobs.UNKNOWN)
                .summaryStatistics();
    }
}
