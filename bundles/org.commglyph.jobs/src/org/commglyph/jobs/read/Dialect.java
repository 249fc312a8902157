package org.commglyph.jobs.read;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.commglyph.jobs.Outcome;

/** What a scheduler means by its ids and its states. */
enum Dialect {
    SWF(Map.of("1", Outcome.COMPLETED, "0", Outcome.FAILED, "5", Outcome.CANCELLED)),
    SLURM(Map.of()),
    HTCONDOR(Map.of(
            "4",
            Outcome.COMPLETED,
            "3",
            Outcome.CANCELLED,
            "1",
            Outcome.UNFINISHED,
            "2",
            Outcome.UNFINISHED,
            "5",
            Outcome.UNFINISHED,
            "6",
            Outcome.UNFINISHED,
            "7",
            Outcome.UNFINISHED,
            "c",
            Outcome.COMPLETED,
            "x",
            Outcome.CANCELLED)),
    OTHER(Map.of());

    /** A state's beginning, since a table may cut it, or all of its short form. */
    private static final Map<Outcome, Pattern> WORDS = new EnumMap<>(Map.of(
            Outcome.COMPLETED, Pattern.compile("(completed(?!_[fwk])|done|success|finished|ok$|cd$)"),
            Outcome.FAILED,
                    Pattern.compile(
                            "(fail|timeout|node_fail|out_of_me|boot_fail|deadline|error|completed_|(f|to|nf|oom)$)"),
            Outcome.CANCELLED, Pattern.compile("(cancel|preempt|removed|killed|revoked|(ca|pr)$)"),
            Outcome.UNFINISHED,
                    Pattern.compile(
                            "(running|pending|suspended|completing|configur|queued|waiting|held|idle|(r|pd|i|h|s)$)")));

    private static final Pattern RANGE = Pattern.compile("(\\d{1,7})(?:-(\\d{1,7})(?::([1-9]\\d{0,6}))?)?");

    private final Map<String, Outcome> codes;

    Dialect(Map<String, Outcome> codes) {
        this.codes = codes;
    }

    /** By a table's header. */
    static Dialect of(List<String> columns) {
        List<String> names = columns.stream().map(String::strip).toList();
        List<String> plain = names.stream().map(Heading::plain).toList();
        return names.contains("JobID") || names.contains("JobIDRaw") || plain.contains("alloccpus")
                ? SLURM
                : plain.contains("qdate") || plain.containsAll(List.of("owner", "st")) ? HTCONDOR : OTHER;
    }

    boolean hasUniqueIds() {
        return this == SLURM || this == HTCONDOR;
    }

    /** Slurm's steps are like 123.batch or 123.0, follow their job and have no user. Elsewhere 123.0 may be a job. */
    boolean isStep(String id, String lastJob, boolean lacksUser) {
        int dot = id.indexOf('.');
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

    /** The jobs that an id stands for: several for the tasks of an array, as in 123_[1-9:2,20%4]. */
    static int tasksOf(String id) {
        int open = id.indexOf("_[");
        if (open < 0 || !id.endsWith("]")) {
            return 1;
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

    static boolean isPending(String state) {
        return state.equalsIgnoreCase("pending") || state.equalsIgnoreCase("pd");
    }

    /** HTCondor calls a job completed whatever its exit code. */
    Outcome outcomeOf(String state, String exit) {
        String word = state.toLowerCase(Locale.ROOT);
        boolean hasFailed = exit.chars().anyMatch(digit -> digit >= '1' && digit <= '9');
        Outcome coded = codes.get(word.endsWith(".0") ? word.substring(0, word.length() - 2) : word);
        Outcome outcome = coded != null
                ? coded
                : WORDS.entrySet().stream()
                        .filter(each -> each.getValue().matcher(word).lookingAt())
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(state.isEmpty() && !exit.isEmpty() ? Outcome.COMPLETED : Outcome.UNKNOWN);
        return outcome == Outcome.COMPLETED && hasFailed ? Outcome.FAILED : outcome;
    }
}
