package org.commglyph.jobs.read;

import static org.commglyph.jobs.Jobs.UNKNOWN;
import static org.commglyph.jobs.read.Amounts.HOUR;
import static org.commglyph.jobs.read.Amounts.SECOND;

import java.util.List;
import org.commglyph.jobs.Jobs;
import org.commglyph.jobs.Outcome;

/** Works out from a row when its job was submitted, started and ended, and how long it really ran. */
final class Timing {
    /** {@code coreHours} is NaN if it is unknown. */
    record Times(long submit, long start, long end, long runtime, double coreHours) {
        boolean isEmpty() {
            return submit == UNKNOWN && start == UNKNOWN && end == UNKNOWN;
        }
    }

    /** Times without seconds may be off by so much. */
    private static final long ROUNDING = 60 * SECOND;
    /** The zero of Unix time lies so near to it in any zone. */
    private static final long WIDEST_OFFSET = 14 * HOUR;
    /** A job with a time after 1980 has none in 1970. */
    private static final long DECADE = 3652 * 24 * HOUR;

    private static final String HELD = "5";

    private final Row row;
    private final Dates dates;
    private final Flaws flaws;
    private long zero;
    private boolean lacksElapsed;

    // Of the current row.
    private long submit;
    private long start;
    private long end;
    private long runtime;
    private long suspended;

    Timing(Row row, Dates dates, Flaws flaws) {
        this.row = row;
        this.dates = dates;
        this.flaws = flaws;
    }

    void setOrigin(long nanos) {
        zero = nanos;
    }

    List<String> warnings() {
        return lacksElapsed
                ? List.of("The log has no Elapsed, so a runtime includes any time that the job was suspended.")
                : List.of();
    }

    Times read(Dialect dialect, Outcome outcome, long cores) {
        String state = row.cell(Heading.STATE);
        readDates();
        // A scheduler may show when it expects a job to start or to end, and Slurm starts a job that never ran at its
        // end.
        if (Dialect.isPending(state) || row.cell("nodelist").startsWith("None assign")) {
            start = UNKNOWN;
        }
        if (outcome == Outcome.UNFINISHED && !dialect.isInterrupted(state)) {
            end = UNKNOWN;
            runtime = UNKNOWN;
            checkOrder();
            return new Times(submit, start, end, runtime, Double.NaN);
        }
        // Slurm's CPUTime is not what a job has used, but its Elapsed times its cores.
        long coreTime =
                dialect != Dialect.SLURM ? UNKNOWN : row.duration(row.has("cputimeraw") ? "cputimeraw" : "cputime");
        readRuntime(dialect, outcome);
        if (runtime == UNKNOWN && coreTime != UNKNOWN && cores > 0) {
            runtime = coreTime / cores;
        }
        if (runtime == 0 && start == UNKNOWN && dialect != Dialect.SWF && outcome != Outcome.COMPLETED) {
            runtime = UNKNOWN;
        }
        checkRuntime(dialect);
        if (!row.has(Heading.END)) {
            end = after(start, stay());
        } else if (!row.has(Heading.START) && !row.has(Heading.WAIT) && runtime > 0 && end != UNKNOWN) {
            start = end - stay() < submit && end - stay() > submit - ROUNDING ? submit : end - stay();
        }
        if (runtime == UNKNOWN) {
            runtime = runtimeByDates(dialect);
        }
        checkOrder();
        double hours = runtime != UNKNOWN && cores != UNKNOWN
                ? (double) runtime / HOUR * cores
                : coreTime != UNKNOWN && cores == UNKNOWN ? (double) coreTime / HOUR : Double.NaN;
        return new Times(submit, start, end, runtime, hours);
    }

    private static long after(long time, long duration) {
        return time == UNKNOWN || duration == UNKNOWN ? UNKNOWN : time + duration;
    }

    /** The runtime with the suspensions. */
    private long stay() {
        return after(runtime, suspended);
    }

    /** Slurm's "no value" and "infinite" are the last two seconds of 32 bits, in 2106. */
    private long dateOf(Heading heading) {
        return row.value(heading, cell -> {
            if (cell.startsWith("2106-02-0") || cell.equals("4294967294") || cell.equals("4294967295")) {
                return UNKNOWN;
            }
            long time = dates.parse(cell);
            return time < 0 && time >= -WIDEST_OFFSET && cell.indexOf(':') > 0 ? 0 : time;
        });
    }

    /** Schedulers write 0 for a time that has not come, and tools print that as a date. */
    private void readDates() {
        submit = dateOf(Heading.SUBMIT);
        start = dateOf(Heading.START);
        end = dateOf(Heading.END);
        long unset = Math.max(submit, Math.max(start, end)) > DECADE ? WIDEST_OFFSET : submit > 0 ? 0 : UNKNOWN;
        submit = submit <= unset ? UNKNOWN : submit >= zero ? submit : zero + submit;
        start = !row.has(Heading.START) ? after(submit, row.duration(Heading.WAIT)) : start <= unset ? UNKNOWN : start;
        end = end <= unset ? UNKNOWN : end;
        start = notBefore(submit, start);
        end = notBefore(Math.max(submit, start), end);
    }

    private long notBefore(long earliest, long time) {
        return time != UNKNOWN && time < earliest && dates.repeated(time) >= earliest ? dates.repeated(time) : time;
    }

    /** Slurm's Elapsed leaves the suspensions out, and HTCondor's RemoteWallClockTime does not. */
    private void readRuntime(Dialect dialect, Outcome outcome) {
        runtime = row.duration(Heading.RUNTIME);
        suspended = Math.max(
                0,
                switch (dialect) {
                    case SLURM -> row.duration("suspended");
                    case HTCONDOR -> row.duration("cumulativesuspensiontime");
                    default -> 0;
                });
        if (dialect == Dialect.HTCONDOR && runtime != UNKNOWN) {
            // It stays 0 for a job that ran without a shadow, as in the scheduler universe.
            boolean isUncounted = runtime == 0 && outcome != Outcome.CANCELLED && Jobs.between(start, end) > 0;
            runtime = isUncounted ? UNKNOWN : Math.max(0, runtime - suspended);
        }
    }

    /** Holds the log's own runtime against its dates. */
    private void checkRuntime(Dialect dialect) {
        if (runtime == UNKNOWN || end == UNKNOWN) {
            return;
        }
        long span = Jobs.between(start, end);
        long longest = Math.max(span, Jobs.between(submit, end));
        if (span != UNKNOWN
                && dialect == Dialect.OTHER
                && !row.isChosen(Heading.RUNTIME)
                && !row.has("elapsed")
                && !row.has("elapsedraw")) {
            // Anybody's "duration" may be in any unit, or of anything.
            if (Math.abs(runtime - span) > ROUNDING) {
                flaws.add("runtimes are not the time from start to end, which counts instead; if the job really ran"
                        + " for so long, name the column with --column runtime=NAME");
            }
            runtime = UNKNOWN;
        } else if (longest != UNKNOWN && runtime > longest + HOUR + ROUNDING && longest >= -HOUR) {
            flaws.add("runtimes are longer than from submission to end, and are not used");
            runtime = UNKNOWN;
        } else if (span != UNKNOWN && dialect != Dialect.HTCONDOR) {
            end = notBefore(start + stay(), end);
            if (Math.abs(end - start - stay()) == HOUR && !dates.hasZone()) {
                flaws.add("jobs end an hour before or after their runtime is over; if clocks were changed, waits and"
                        + " think times across the change are an hour off without --zone");
            }
            end = end < start && start + stay() - end == HOUR ? end + HOUR : end;
        }
    }

    /** For a row that does not say how long its job ran. A start may precede the submission by a change of clocks. */
    private long runtimeByDates(Dialect dialect) {
        if (start == UNKNOWN || end < start || start + HOUR < submit) {
            return UNKNOWN;
        }
        if (dialect == Dialect.HTCONDOR
                && (row.cell("lastjobstatus").equals(HELD)
                        || row.value("numjobstarts", Amounts::cores) > 1
                        || row.value("jobcurrentstartdate", dates::parse) > start)) {
            flaws.add("jobs were held or started again and have no RemoteWallClockTime, so their runtime is unknown");
            return UNKNOWN;
        }
        lacksElapsed |= dialect == Dialect.SLURM && !row.has(Heading.RUNTIME) && !row.has("suspended");
        return Math.max(0, end - start - suspended);
    }

    private void checkOrder() {
        boolean startsEarly = start != UNKNOWN && start < submit;
        boolean endsEarly = end != UNKNOWN && end < Math.max(submit, start);
        if (startsEarly || endsEarly) {
            flaws.add("jobs start before they are submitted or end before they start, and that time"
                    + " counts as unknown; if clocks were set back, give --zone");
        }
        start = startsEarly ? UNKNOWN : start;
        end = endsEarly ? UNKNOWN : end;
    }
}
