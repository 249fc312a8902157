package org.commglyph.jobs.read;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.formats.io.Texts;
import org.commglyph.jobs.JobLog;
import org.commglyph.jobs.Jobs;
import org.commglyph.jobs.Outcome;
import org.commglyph.trace.Interned;
import org.commglyph.trace.text.Words;

/** Makes jobs of rows of cells, whatever their format. What it leaves out it counts. */
final class LogBuilder {
    private static final int MOST_JOBS = 200_000_000;
    /** A start that was worked out from times without seconds may be early by so much. */
    private static final long ROUNDING = 60 * Numbers.SECOND;

    private final Hints hints;
    private final Dates dates;
    private final Jobs jobs = new Jobs();
    private final Interned<String> users = new Interned<>();
    private final Interned<String> groups = new Interned<>();
    private final Interned<String> experiments = new Interned<>();
    private final Flaws flaws = new Flaws();
    /** For a hash of a job's id and submission, its place. */
    private final Long2IntOpenHashMap seen = new Long2IntOpenHashMap();

    private final int[] places = new int[Heading.values().length];
    /** For each heading, the seconds that a 1 stands for if it is a duration. */
    private final double[] units = new double[places.length];
    /** The columns by which Slurm's steps show where their ids are cut or missing; negative if there are none. */
    private int partition;

    private int jobName;
    private Dialect dialect = Dialect.OTHER;
    private List<String> row = List.of();
    private String lastId = "";
    private boolean pointsMayGroup;
    private long origin;
    private ZoneId zone;

    LogBuilder(Hints hints) {
        this.hints = hints;
        dates = new Dates(hints);
        zone = hints.zone().orElse(ZoneOffset.UTC);
    }

    Hints hints() {
        return hints;
    }

    Flaws flaws() {
        return flaws;
    }

    Dates dates() {
        return dates;
    }

    /** For a log whose times count from a date. */
    void setOrigin(long nanos) {
        origin = nanos;
    }

    /** For a spreadsheet that writes semicolons, and so perhaps 1.000 for a thousand. */
    void doubtPoints() {
        pointsMayGroup = true;
    }

    /** For a log that says where it was made. */
    void offerZone(ZoneId own) {
        zone = hints.zone().orElse(own);
    }

    /** @throws IllegalArgumentException if a column that the user names is not among them */
    void setColumns(List<String> names, Dialect chosen) {
        dialect = chosen;
        partition = names.indexOf("Partition");
        jobName = names.indexOf("JobName");
        for (Heading heading : Heading.values()) {
            places[heading.ordinal()] = hints.placeOf(heading, names);
            units[heading.ordinal()] = has(heading) ? Numbers.unitOf(names.get(places[heading.ordinal()])) : 1;
            if (!has(heading) && hints.columns().containsKey(heading)) {
                throw new IllegalArgumentException("has no column "
                        + hints.columns().get(heading) + ", but "
                        + (names.get(0).isEmpty() && names.stream().distinct().count() == 1
                                ? Words.count(names.size()) + " without names"
                                : String.join(", ", names)));
            }
        }
    }

    private boolean has(Heading heading) {
        return places[heading.ordinal()] >= 0;
    }

    private String cell(int place) {
        return place < 0 || place >= row.size()
                ? ""
                : row.get(place).replace('\u00A0', ' ').strip();
    }

    /** Empty if it is unknown. */
    private String cell(Heading heading) {
        String cell = cell(places[heading.ordinal()]);
        return Numbers.isUnknown(cell) ? "" : cell;
    }

    private boolean looksLikeStep() {
        return has(Heading.USER)
                ? cell(places[Heading.USER.ordinal()]).isEmpty()
                : partition >= 0
                        ? cell(partition).isEmpty()
                        : cell(jobName).equals("batch") || cell(jobName).equals("extern");
    }

    private long value(Heading heading, ToLongFunction<String> parser) {
        String cell = cell(heading);
        if ((pointsMayGroup || heading == Heading.CORES)
                && cell.indexOf('.') > 0
                && cell.matches("[1-9]\\d{0,2}\\.\\d{3}")) {
            throw new IllegalArgumentException(
                    "the point in " + cell + " may part thousands or decimals; save the numbers without separators");
        }
        long value = cell.isEmpty() ? Jobs.UNKNOWN : parser.applyAsLong(cell);
        if (value == Numbers.INVALID || value < 0 && value != Jobs.UNKNOWN) {
            flaws.add("values of " + heading.id() + " cannot be read, and count as unknown");
            return Jobs.UNKNOWN;
        }
        return value;
    }

    /** A spreadsheet may write the number 3 as 3.0. */
    private int idOf(Heading heading, Interned<String> names) {
        // A user may well be called nan.
        String name = cell(places[heading.ordinal()]);
        if (Numbers.isUnknown(name) && !name.matches("na|nan|nat|none|unknown")) {
            return Jobs.NONE;
        }
        if (dialect == Dialect.SLURM && name.endsWith("+")) {
            flaws.add("names are cut short, so different ones may count as one; use sacct --parsable2");
        }
        return names.idOf(
                name.endsWith("0") && name.length() > 2 && !Character.isLetterOrDigit(name.charAt(name.length() - 2))
                        ? name.replaceFirst("^(\\d+)[.,]0$", "$1")
                        : Texts.shortened(name));
    }

    /** @throws IllegalArgumentException if a value is in doubt */
    void add(List<String> cells) {
        row = cells;
        String id = cell(Heading.ID);
        if (dialect.isStep(id, lastId, looksLikeStep())) {
            return;
        }
        long submit = value(Heading.SUBMIT, dates::parse);
        if (submit == Jobs.UNKNOWN
                && has(Heading.SUBMIT)
                && dialect != Dialect.SWF
                && cell(Heading.STATE).isEmpty()
                && value(Heading.START, dates::parse) == Jobs.UNKNOWN
                && value(Heading.END, dates::parse) == Jobs.UNKNOWN) {
            flaws.add("rows have no time and no state, and are no jobs");
            return;
        }
        lastId = id;
        Jobs.Job job = jobOf(submit == Jobs.UNKNOWN || submit >= origin ? submit : origin + submit);
        int tasks = Dialect.tasksOf(id);
        if (tasks > MOST_JOBS - jobs.count()) {
            throw new IllegalArgumentException("has more than " + Words.count(MOST_JOBS, "job"));
        }
        int place = !dialect.hasUniqueIds() || id.isEmpty() || id.endsWith("+")
                ? jobs.count()
                : seen.computeIfAbsent(
                        id.chars()
                                .asLongStream()
                                .reduce(
                                        HashCommon.murmurHash3(submit),
                                        (hash, next) -> HashCommon.murmurHash3(hash + next)),
                        (long any) -> jobs.count());
        if (place < jobs.count()) {
            flaws.add("jobs are listed again, and count once");
        }
        for (int task = place; task < place + tasks && (task == jobs.count() || job.end() != Jobs.UNKNOWN); task++) {
            jobs.put(task, job);
        }
    }

    private long durationOf(Heading heading) {
        return value(heading, cell -> Numbers.duration(cell, units[heading.ordinal()]));
    }

    private static long after(long time, long duration) {
        return time == Jobs.UNKNOWN || duration == Jobs.UNKNOWN ? Jobs.UNKNOWN : time + duration;
    }

    /** Schedulers write 0 for a time that has not come. */
    private long timeOf(Heading heading, long submit) {
        long time = value(heading, dates::parse);
        return time == 0 && submit > 0 ? Jobs.UNKNOWN : time;
    }

    private Jobs.Job jobOf(long submit) {
        Outcome outcome = dialect.outcomeOf(cell(Heading.STATE), cell(Heading.EXIT));
        if (outcome == Outcome.UNKNOWN && !cell(Heading.STATE).isEmpty()) {
            flaws.add("states are not understood, and count as neither completed, failed nor cancelled");
        }
        // A scheduler may show when it expects a job to start or to end.
        boolean isOver = outcome != Outcome.UNFINISHED;
        long start = Dialect.isPending(cell(Heading.STATE))
                ? Jobs.UNKNOWN
                : has(Heading.START) ? timeOf(Heading.START, submit) : after(submit, durationOf(Heading.WAIT));
        long end = isOver ? timeOf(Heading.END, submit) : Jobs.UNKNOWN;
        long runtime = isOver && !(has(Heading.START) && has(Heading.END)) ? durationOf(Heading.RUNTIME) : Jobs.UNKNOWN;
        if (!has(Heading.END)) {
            end = after(start, runtime);
        } else if (!has(Heading.START) && !has(Heading.WAIT) && runtime > 0 && end != Jobs.UNKNOWN) {
            start = end - runtime < submit && end - runtime > submit - ROUNDING ? submit : end - runtime;
        } else {
            runtime = Jobs.between(start, end);
        }
        boolean startsEarly = start != Jobs.UNKNOWN && start < submit;
        boolean endsEarly = end != Jobs.UNKNOWN && end < Math.max(submit, start);
        if (startsEarly || endsEarly) {
            flaws.add("jobs start before they are submitted or end before they start, and that time"
                    + " counts as unknown; if clocks were set back, give --zone");
        }
        long cores = value(Heading.CORES, Numbers::cores);
        return new Jobs.Job(
                submit,
                startsEarly ? Jobs.UNKNOWN : start,
                endsEarly ? Jobs.UNKNOWN : end,
                endsEarly ? Jobs.UNKNOWN : runtime,
                idOf(Heading.USER, users),
                idOf(Heading.GROUP, groups),
                idOf(Heading.EXPERIMENT, experiments),
                cores < 0 || cores > Integer.MAX_VALUE ? Jobs.NONE : (int) cores,
                outcome);
    }

    private List<String> named(Interned<String> names, String kind) {
        return !hints.isAnonymous()
                ? List.copyOf(names.values())
                : IntStream.rangeClosed(1, names.values().size())
                        .mapToObj(number -> kind + " " + number)
                        .toList();
    }

    JobLog build(String name, String format) {
        Map<Heading, IntPredicate> lacks = new EnumMap<>(Map.of(
                Heading.USER, job -> jobs.user(job) == Jobs.NONE,
                Heading.SUBMIT, job -> jobs.submit(job) == Jobs.UNKNOWN,
                Heading.START, job -> jobs.start(job) == Jobs.UNKNOWN,
                Heading.END, job -> jobs.end(job) == Jobs.UNKNOWN,
                Heading.CORES, job -> jobs.cores(job) == Jobs.NONE));
        if (has(Heading.EXPERIMENT)) {
            lacks.put(Heading.EXPERIMENT, job -> jobs.experiment(job) == Jobs.NONE);
        }
        List<String> missing = new ArrayList<>();
        List<String> warnings = new ArrayList<>(flaws.sentences());
        lacks.forEach((heading, test) -> {
            long count = jobs.all().filter(test).count();
            if (count == jobs.count()) {
                missing.add(heading.id());
            } else if (count > 0) {
                warnings.add(Words.count(count) + " of the jobs " + (count == 1 ? "has" : "have") + " no "
                        + heading.id() + ".");
            }
        });
        warnings.addAll(dates.warnings());
        // Groups are often named after a user.
        return new JobLog(
                name,
                format,
                jobs,
                named(users, "user"),
                named(groups, "group"),
                hints.isAnonymous(),
                !experiments.values().isEmpty(),
                missing,
                zone,
                warnings);
    }
}
