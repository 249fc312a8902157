package org.commglyph.jobs.read;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.jobs.Outcome;

/** What a scheduler means by its ids and its states. */
enum Dialect {
    SWF("swf"),
    SLURM("sacct"),
    HTCONDOR("htcondor"),
    OTHER("csv");

    private static final Map<String, Outcome> SWF_CODES =
            Map.of("1", Outcome.COMPLETED, "0", Outcome.FAILED, "5", Outcome.CANCELLED);

    /** A state's beginning, since a table may cut it, or all of its short form. */
    private static final Map<Outcome, Pattern> WORDS = new EnumMap<>(Map.of(
            Outcome.COMPLETED, Pattern.compile("(completed(?!_[fwk])|done|success|finished|ok$|cd$)"),
            Outcome.FAILED,
                    Pattern.compile("(fail|timeout|node_fail|out_of_me|boot_fail|deadline|error|completed_"
                            + "|launch_f|reconfig_f|(f|to|nf|oom|bf|dl)$)"),
            Outcome.CANCELLED, Pattern.compile("(cancel|preempt|removed|killed|revoked|(ca|pr|rv)$)"),
            Outcome.UNFINISHED,
                    Pattern.compile(
                            "(running|pending|suspended|completing|configur|queued|waiting|held|idle|requeue|resiz"
                                    + "|special_e|resv_del|stopped|signaling|stage_out|power_up|expedit"
                                    + "|(r|pd|i|h|s|rq|rh|rf|rs|cg|cf)$)")));

    /** Slurm has ended the record, and may go on with the job in another. */
    private static final Pattern INTERRUPTED = Pattern.compile("(?i)requeue|resiz|node_fail|preempt|(rq|rs|nf|pr)$");

    private static final Pattern RANGE = Pattern.compile("(\\d{1,7})(?:-(\\d{1,7})(?::([1-9]\\d{0,6}))?)?");

    /** The name of its logs' format, which is public as a JSON value. */
    final String format;

    Dialect(String format) {
        this.format = format;
    }

    /** By a table's header. */
    static Dialect of(List<String> columns) {
        List<String> names = columns.stream().map(String::strip).toList();
        List<String> plain = names.stream().map(Heading::plain).toList();
        return Stream.of("JobID", "JobIDRaw", "NCPUS", "AllocTRES", "ElapsedRaw", "CPUTimeRAW")
                                .anyMatch(names::contains)
                        || plain.contains("alloccpus")
                ? SLURM
                : plain.contains("qdate")
                                || plain.contains("remotewallclocktime")
                                || plain.containsAll(List.of("owner", "st"))
                        ? HTCONDOR
                        : OTHER;
    }

    boolean hasUniqueIds() {
        return this == SLURM || this == HTCONDOR;
    }

    /** Slurm's steps are like 123.batch or 123.0, follow their job and have no user. Elsewhere 123.0 may be a job. */
    boolean isStep(String id, String lastJob, boolean lacksUser) {
        int dot = id.contains("...") ? -1 : id.indexOf('.');
        return switch (this) {
            case SLURM ->
                dot > 0 && (lacksUser || !id.endsWith(".0") || id.startsWith(lastJob) && lastJob.length() == dot)
                        || lacksUser && (id.isEmpty() || id.endsWith("+") || id.equals(lastJob));
            case OTHER ->
                dot > 0
                        && (id.endsWith(".batch")
                                || id.endsWith(".extern")
                                || lastJob.length() == dot && id.startsWith(lastJob));
            default -> false;
        };
    }

    /**
     * The jobs that an id stands for: several for the tasks of an array, as in 123_[1-9:2,20%4], or as a mask in
     * 123_[0x1E].
     */
    static int tasksOf(String id) {
        int open = id.indexOf("_[");
        if (open < 0) {
            return 1;
        }
        if (id.startsWith("0x", open + 2)) {
            return Math.max(
                    1,
                    id.substring(open + 4)
                            .chars()
                            .map(digit -> Integer.bitCount(Math.max(0, Character.digit(digit, 16))))
                            .sum());
        }
        long tasks = RANGE.matcher(id.substring(open).replaceFirst("%\\d+", ""))
                .results()
                .mapToLong(range -> range.group(2) == null
                        ? 1
                        : 1
                                + Math.max(0, Long.parseLong(range.group(2)) - Long.parseLong(range.group(1)))
                                        / Long.parseLong(Objects.requireNonNullElse(range.group(3), "1")))
                .sum();
        return (int) Math.min(Integer.MAX_VALUE, Math.max(1, tasks));
    }

    /** Whether an array's id lacks some of its tasks: sacct cuts it at 64 bytes, or at its column's width. */
    static boolean isCutArray(String id) {
        return id.contains("_[") && (id.contains("...") || !id.endsWith("]"));
    }

    boolean isInterrupted(String state) {
        return this == SLURM && INTERRUPTED.matcher(state).lookingAt();
    }

    static boolean isPending(String state) {
        return state.equalsIgnoreCase("pending") || state.equalsIgnoreCase("pd");
    }

    /** HTCondor calls a job completed whatever its exit code, and also if a signal has killed it. */
    Outcome outcomeOf(Row row) {
        String state = row.cell(Heading.STATE);
        String exit = row.cell(Heading.EXIT);
        String bySignal = row.cell("exitbysignal");
        // A signal's number may be left over from an earlier run.
        boolean hasFailed = isFailure(exit)
                || (bySignal.isEmpty()
                        ? exit.isEmpty() && isFailure(row.cell("exitsignal"))
                        : bySignal.equalsIgnoreCase("true") || bySignal.equals("1"));
        String word = state.toLowerCase(Locale.ROOT);
        boolean hasOnlyExit =
                state.isEmpty() && !row.text(Heading.STATE).equals(Row.IN_DOUBT) && (hasFailed || !exit.isEmpty());
        Outcome coded = ofCode(word.endsWith(".0") ? word.substring(0, word.length() - 2) : word);
        Outcome outcome = coded != Outcome.UNKNOWN
                ? coded
                : WORDS.entrySet().stream()
                        .filter(each -> each.getValue().matcher(word).lookingAt())
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(hasOnlyExit ? Outcome.COMPLETED : Outcome.UNKNOWN);
        return outcome == Outcome.COMPLETED && hasFailed ? Outcome.FAILED : outcome;
    }

    /** Of a state that is given as a number, or as HTCondor's letter. */
    private Outcome ofCode(String code) {
        if (this == SWF) {
            return SWF_CODES.getOrDefault(code, Outcome.UNKNOWN);
        }
        return switch (this == HTCONDOR ? code : "") {
            case "4", "c" -> Outcome.COMPLETED;
            case "3", "x" -> Outcome.CANCELLED;
            case "1", "2", "5", "6", "7" -> Outcome.UNFINISHED;
            default -> Outcome.UNKNOWN;
        };
    }

    /** Of a code, of Slurm's code and signal as in 0:9, or of a signal's name. */
    private static boolean isFailure(String exit) {
        return exit.startsWith("SIG") || exit.chars().anyMatch(digit -> digit >= '1' && digit <= '9');
    }
}
