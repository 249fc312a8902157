package org.commglyph.jobs;

import java.io.IOException;
import java.util.List;
import org.commglyph.jobs.read.Hints;
import org.commglyph.jobs.read.LogSource;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.work.Progress;

/** Reads logs from texts, and spells their jobs. */
abstract class InLogs extends InSandbox {
    JobLog read(String text, Hints hints) throws IOException {
        return new LogSource(sandbox.write("log", text)).read("log", hints, Progress.NONE);
    }

    JobLog read(String text) throws IOException {
        return read(text, Hints.NONE);
    }

    private static String seconds(long nanos) {
        return nanos == Jobs.UNKNOWN ? "?" : Long.toString(nanos / 1_000_000_000);
    }

    /** User, submission, wait and runtime in seconds, and outcome. */
    static List<String> jobsOf(JobLog log) {
        Jobs jobs = log.jobs();
        return jobs.all()
                .mapToObj(job -> String.join(
                        " ",
                        jobs.user(job) == Jobs.NONE ? "?" : log.users().get(jobs.user(job)),
                        log.dateOf(jobs.submit(job)),
                        seconds(jobs.waiting(job)),
                        seconds(jobs.runtime(job)),
                        jobs.outcome(job).name()))
                .toList();
    }

    static double coreHoursOf(JobLog log) {
        Workload all = new Workload();
        log.jobs().all().forEach(job -> all.add(log.jobs(), job));
        return all.coreHours();
    }

    static boolean warns(JobLog log, String... parts) {
        return log.warnings().stream()
                .anyMatch(warning -> List.of(parts).stream().allMatch(warning::contains));
    }
}
