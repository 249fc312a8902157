package org.commglyph.jobs.read;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a column may hold, and the names that it goes by, the best first. The ids are public, as values of an option.
 */
public enum Heading {
    ID("jobid job id jobnumber jobidraw jobno"),
    USER("user username owner userid uid login submitter"),
    SUBMIT("submit submitted submission qdate queued queuetime qtime arrival created"),
    START("start started jobstartdate jobcurrentstartdate starting begin dispatch"),
    END("end ended completion completed finish finished stop"),
    WAIT("wait waiting"),
    RUNTIME("runtime elapsed elapsedraw duration executiontime remotewallclocktime"),
    CORES("alloccpus ncpus cpus cores processors procs numcpus numcores alloctres cpusprovisioned"
            + " requestcpus reqcpus requestednumberofresources"),
    STATE("state status jobstatus st finalstate"),
    EXIT("exitcode exitstatus"),
    GROUP("account acctgroup accountinggroup project sciencefield group groupid gid"),
    /** Only the user can say which it is. */
    EXPERIMENT("");

    /** What people put around a name: "Job Submit Time (UTC)". Any unit but seconds makes it another name. */
    private static final String AROUND = "(job|date|time|datetime)?(%s)(at|on|time|date|datetime|timestamp|ts)?"
            + "(s|sec|seconds|utc|epoch|unix|local)?";

    private final List<Pattern> names;

    Heading(String names) {
        this.names = Stream.of(names.split(" "))
                .filter(name -> !name.isEmpty())
                .map(name -> Pattern.compile(AROUND.formatted(name)))
                .toList();
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Without case, blanks and punctuation. */
    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** The place of its column, or a negative number. */
    int findIn(List<String> columns) {
        List<String> plain = columns.stream().map(Heading::plain).toList();
        return names.stream()
                .flatMapToInt(name -> IntStream.range(0, plain.size())
                        .filter(at -> name.matcher(plain.get(at)).matches()))
                .findFirst()
                .orElse(-1);
    }
}
