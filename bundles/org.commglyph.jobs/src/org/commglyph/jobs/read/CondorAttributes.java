package org.commglyph.jobs.read;

import java.util.List;
import java.util.Map;

/** The attributes of a job's ClassAd. */
final class CondorAttributes implements Attributes {
    /** Two of these show a text to be of jobs. */
    static final String SIGNS =
            "ClusterId|QDate|JobStatus|GlobalJobId|Owner|ProcId|Cmd|Args|Arguments|RemoteWallClockTime";

    private static final List<String> USUAL = List.of(("id Owner QDate JobStartDate JobCurrentStartDate CompletionDate"
                    + " EnteredCurrentStatus RemoteWallClockTime CumulativeSuspensionTime NumJobStarts CpusProvisioned"
                    + " RequestCpus MaxHosts JobStatus LastJobStatus ExitCode ExitBySignal ExitSignal AcctGroup"
                    + " AccountingGroup")
            .split(" "));

    @Override
    public Dialect dialect() {
        return Dialect.HTCONDOR;
    }

    @Override
    public List<String> usual() {
        return USUAL;
    }

    @Override
    public List<String> needed() {
        return List.of("clusterid", "procid", "globaljobid");
    }

    /** Two schedds may give the same numbers. */
    @Override
    public String cell(Map<String, String> job, String column) {
        return !column.equals("id")
                ? job.getOrDefault(column, "")
                : job.getOrDefault(
                        "globaljobid",
                        job.containsKey("clusterid") && job.containsKey("procid")
                                ? job.get("clusterid") + "." + job.get("procid")
                                : job.getOrDefault("id", ""));
    }
}
