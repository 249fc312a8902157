package org.commglyph.jobs.read;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * How a job's named values become a row. Their names are in lower case; in JSON they are paths, as "time.start".
 *
 * @param usual the columns that are read whatever the user names
 * @param needed the names that those need, or the first parts of their paths
 * @param cell a job's cell in a column, whose name is in lower case
 */
record Attributes(
        Dialect dialect,
        List<String> usual,
        List<String> needed,
        BiFunction<Map<String, String>, String, String> cell) {
    /** Two of these names show a text to be of HTCondor's jobs. */
    static final String CONDOR_SIGNS =
            "ClusterId|QDate|JobStatus|GlobalJobId|Owner|ProcId|Cmd|Args|Arguments|RemoteWallClockTime";

    private static final String CONDOR_COLUMNS = "id Owner QDate JobStartDate JobCurrentStartDate CompletionDate"
            + " EnteredCurrentStatus RemoteWallClockTime CumulativeSuspensionTime NumJobStarts CpusProvisioned"
            + " RequestCpus MaxHosts JobStatus LastJobStatus ExitCode ExitBySignal ExitSignal"
            + " AcctGroup AccountingGroup";

    /** The attributes of a job's ClassAd. */
    static final Attributes CONDOR = new Attributes(
            Dialect.HTCONDOR,
            List.of(CONDOR_COLUMNS.split(" ")),
            List.of("clusterid", "procid", "globaljobid"),
            (job, column) -> column.equals("id") ? condorIdOf(job) : job.getOrDefault(column, ""));

    /** The global one if it has that, since two schedds may give the same numbers. */
    private static String condorIdOf(Map<String, String> job) {
        String local = job.containsKey("clusterid") && job.containsKey("procid")
                ? job.get("clusterid") + "." + job.get("procid")
                : job.getOrDefault("id", "");
        return job.getOrDefault("globaljobid", local);
    }

    /** Tells the builder of the columns, and returns them in lower case. */
    List<String> announce(LogBuilder builder) {
        List<String> columns = Stream.concat(usual.stream(), builder.hints().columns().values().stream())
                .toList();
        builder.setColumns(columns, dialect);
        return columns.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    List<String> rowOf(Map<String, String> job, List<String> columns) {
        return columns.stream().map(column -> cell.apply(job, column)).toList();
    }
}
