package org.commglyph.jobs.read;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.formats.io.Texts;
import org.commglyph.jobs.JobLog;
import org.commglyph.jobs.Jobs;
import org.commglyph.jobs.Outcome;
import org.commglyph.trace.Interned;
import org.commglyph.trace.text.Words;

/** Makes jobs of rows of cells, whatever their format. What it leaves out it counts. */
final class LogBuilder {
    private final Hints hints;
    private final Dates dates;
    private final Jobs jobs = new Jobs();
    private final Interned<String> users = new Interned<>();
    private final Interned<String> groups = new Interned<>();
    private final Interned<String> experiments = new Interned<>();
    private final Flaws flaws = new Flaws();
    private final Roster roster = new Roster(jobs, flaws);
    private final Row row;
    private final Timing timing;
    private Dialect dialect = Dialect.OTHER;
    private String lastId = "";
    private ZoneId zone;

    LogBuilder(Hints hints) {
        this.hints = hints;
        dates = new Dates(hints);
        row = new Row(hints, flaws);
        timing = new Timing(row, dates, flaws);
        zone = hints.zone().orElse(ZoneOffset.UTC);
    }

    Hints hints() {
        return hints;
    }

    Flaws flaws() {
        return flaws;
    }

    /** That of the file that was read last. */
    Dialect dialect() {
        return dialect;
    }

    Row row() {
        return row;
    }

    Dates dates() {
        return dates;
    }

    /** For a log whose times count from a date. */
    void setOrigin(long nanos) {
        timing.setOrigin(nanos);
    }

    /** For a log that says where it was made. */
    void offerZone(ZoneId own) {
        zone = hints.zone().orElse(own);
    }

    /** @throws IllegalArgumentException if a column that the user names is not among them */
    void setColumns(List<String> names, Dialect chosen) {
        dialect = chosen;
        row.setColumns(names, chosen);
    }

    /** Slurm's steps show by other columns where their ids are cut or missing. */
    private boolean looksLikeStep() {
        return row.has(Heading.USER)
                ? row.text(Heading.USER).isEmpty()
                : row.has("partition")
                        ? row.cell("partition").isEmpty()
                        : row.cell("jobname").equals("batch")
                                || row.cell("jobname").equals("extern");
    }

    /** A spreadsheet may write the number 3 as 3.0. */
    private int idOf(Heading heading, Interned<String> names) {
        // A user may well be called nan.
        String name = row.text(heading);
        if (Amounts.isUnknown(name) && !name.matches("na|nan|nat|none|unknown")) {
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
        row.set(cells);
        String id = row.cell(Heading.ID);
        if (dialect.isStep(id, lastId, looksLikeStep())) {
            return;
        }
        String state = row.cell(Heading.STATE);
        Outcome outcome = dialect.outcomeOf(row);
        long cores = cores();
        Timing.Times times = timing.read(dialect, outcome, cores);
        if (times.isEmpty() && row.has(Heading.SUBMIT) && dialect != Dialect.SWF && state.isEmpty()) {
            flaws.add("rows have no time and no state, and are no jobs");
            return;
        }
        if (outcome == Outcome.UNKNOWN && !state.isEmpty()) {
            flaws.add("states are not understood, and count as neither completed, failed nor cancelled");
        }
        if (Dialect.isCutArray(id)) {
            flaws.add("ids of arrays are cut short, and only the tasks that they show are counted;"
                    + " use sacct --parsable2 with SLURM_BITSTR_LEN=0");
        }
        lastId = id;
        boolean isUnique = dialect.hasUniqueIds() && !id.isEmpty() && !id.endsWith("+");
        Optional<String> key = isUnique ? Optional.of(id + " " + row.cell("cluster")) : Optional.empty();
        Jobs.Job job = new Jobs.Job(
                times.submit(),
                times.start(),
                times.end(),
                times.runtime(),
                idOf(Heading.USER, users),
                idOf(Heading.GROUP, groups),
                idOf(Heading.EXPERIMENT, experiments),
                cores == Jobs.UNKNOWN ? Jobs.NONE : (int) cores,
                times.coreHours(),
                outcome);
        roster.add(key, job, Dialect.tasksOf(id), dialect.isInterrupted(state));
    }

    /** HTCondor gives those of each of a parallel job's machines. */
    private long cores() {
        long each = row.value(Heading.CORES, Amounts::cores);
        long machines = dialect == Dialect.HTCONDOR ? Math.max(1, row.value("maxhosts", Amounts::cores)) : 1;
        return each == Jobs.UNKNOWN || each > Integer.MAX_VALUE / machines ? Jobs.UNKNOWN : each * machines;
    }

    private List<String> named(Interned<String> names, String kind) {
        return !hints.isAnonymous()
                ? List.copyOf(names.values())
                : IntStream.rangeClosed(1, names.values().size())
                        .mapToObj(number -> kind + " " + number)
                        .toList();
    }

    JobLog build(String name) {
        Map<Heading, IntPredicate> lacks = new EnumMap<>(Heading.class);
        lacks.put(Heading.USER, job -> jobs.user(job) == Jobs.NONE);
        lacks.put(Heading.SUBMIT, job -> jobs.submit(job) == Jobs.UNKNOWN);
        lacks.put(Heading.START, job -> jobs.start(job) == Jobs.UNKNOWN);
        lacks.put(Heading.END, job -> jobs.end(job) == Jobs.UNKNOWN);
        lacks.put(Heading.CORES, job -> jobs.cores(job) == Jobs.NONE);
        if (row.has(Heading.EXPERIMENT)) {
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
        warnings.addAll(timing.warnings());
        // Groups are often named after a user.
        return new JobLog(
                name,
                dialect.format,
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
