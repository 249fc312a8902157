package org.commglyph.jobs.read;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A job of sacct's JSON, from Slurm 21.08 on, as the columns of sacct's table. */
final class SlurmAttributes {
    private static final List<String> USUAL = List.of(
            "JobID Cluster User Account JobName NodeList Submit Start End Elapsed Suspended State ExitCode AllocCPUS"
                    .split(" "));
    private static final List<String> NEEDED =
            List.of("job_id array association name nodes time exit_code tres required working_directory submit_line"
                    .split(" "));
    /** Flags that follow the base state in a list of states, and count in its place. */
    private static final List<String> FLAGS = List.of("REQUEUED", "RESIZING", "REVOKED");

    static final Attributes ALL = new Attributes(Dialect.SLURM, USUAL, NEEDED, SlurmAttributes::cell);

    private SlurmAttributes() {}

    private static String cell(Map<String, String> job, String column) {
        return switch (column) {
            case "jobid" ->
                value(job, "array.task").isEmpty()
                        ? value(job, "job_id")
                        : value(job, "job_id") + "_[" + value(job, "array.task") + "]";
            case "user", "account" -> first(value(job, column), value(job, "association." + column));
            case "jobname" -> value(job, "name");
            case "nodelist" -> value(job, "nodes");
            case "workdir" -> value(job, "working_directory");
            case "submitline" -> value(job, "submit_line");
            case "comment" -> value(job, "comment.job");
            case "wckey" -> first(value(job, "wckey.wckey"), value(job, "wckey"));
            case "submit" -> value(job, "time.submission");
            case "start", "end", "elapsed", "suspended" -> value(job, "time." + column);
            case "state" ->
                items(job, "state.current", "")
                        .map(path -> value(job, path))
                        .filter(FLAGS::contains)
                        .findFirst()
                        .orElse(first(value(job, "state.current"), value(job, "state")));
            case "exitcode" ->
                value(job, "exit_code.status").matches("SIGNALED|CORE_DUMPED")
                        ? "SIGNALED"
                        : value(job, "exit_code.return_code");
            case "alloccpus" ->
                items(job, "tres.allocated", ".type")
                        .filter(path -> value(job, path + ".type").equals("cpu"))
                        .map(path -> value(job, path + ".count"))
                        .findFirst()
                        .orElse(value(job, "required.cpus"));
            default -> value(job, column);
        };
    }

    private static String first(String value, String other) {
        return value.isEmpty() ? other : value;
    }

    /** The paths of a list's items, as far as they have the member. */
    private static Stream<String> items(Map<String, String> job, String list, String member) {
        return Stream.iterate(0, at -> job.containsKey(list + "." + at + member), at -> at + 1)
                .map(at -> list + "." + at);
    }

    /** Later versions wrap a number as {set, infinite, number}, and a word in a list. */
    private static String value(Map<String, String> job, String path) {
        String plain = job.get(path);
        if (plain != null) {
            return plain;
        }
        return "false".equals(job.get(path + ".set")) || "true".equals(job.get(path + ".infinite"))
                ? ""
                : job.getOrDefault(path + ".number", job.getOrDefault(path + ".0", ""));
    }
}
