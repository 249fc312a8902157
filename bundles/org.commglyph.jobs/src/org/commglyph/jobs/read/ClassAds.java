package org.commglyph.jobs.read;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.formats.io.Lines;

/**
 * HTCondor's long form: lines of "Name = value", with a blank line or stars after each job. The last value of a name
 * counts.
 */
final class ClassAds implements Layout {
    private static final Pattern SIGN =
            Pattern.compile("(?i)\\s*(ClusterId|QDate|JobStatus|GlobalJobId|Owner|ProcId|Cmd|Args|Arguments)\\s*=.*");
    private static final List<String> USUAL = List.of(
            "id",
            "Owner",
            "QDate",
            "JobStartDate",
            "CompletionDate",
            "RequestCpus",
            "JobStatus",
            "ExitCode",
            "AcctGroup");
    private static final String REMOVED = "3";

    static boolean isIn(List<String> head) {
        return head.stream().filter(SIGN.asMatchPredicate()).count() >= 2;
    }

    @Override
    public String format() {
        return "htcondor";
    }

    @Override
    public void read(Lines lines, LogBuilder builder) throws IOException {
        List<String> columns = Stream.concat(USUAL.stream(), builder.hints().columns().values().stream())
                .toList();
        builder.setColumns(columns, Dialect.HTCONDOR);
        Map<String, String> ad = new HashMap<>();
        while (lines.next()) {
            String line = lines.text();
            int sign = line.indexOf('=');
            if (line.isBlank() || line.startsWith("***")) {
                add(ad, columns, builder);
            } else if (sign > 0) {
                String value = line.substring(sign + 1).strip();
                boolean isQuoted = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"");
                ad.put(
                        line.substring(0, sign).strip().toLowerCase(Locale.ROOT),
                        isQuoted ? value.substring(1, value.length() - 1) : value);
            }
        }
        add(ad, columns, builder);
    }

    private static void add(Map<String, String> ad, List<String> columns, LogBuilder builder) {
        BiConsumer<String, String> orElse = (name, other) ->
                ad.compute(name, (any, own) -> own == null || own.equals("0") ? ad.getOrDefault(other, "") : own);
        if (!ad.isEmpty()) {
            ad.put(
                    "id",
                    ad.containsKey("clusterid") && ad.containsKey("procid")
                            ? ad.get("clusterid") + "." + ad.get("procid")
                            : "");
            orElse.accept("jobstartdate", "jobcurrentstartdate");
            orElse.accept("acctgroup", "accountinggroup");
            if (REMOVED.equals(ad.get("jobstatus"))) {
                orElse.accept("completiondate", "enteredcurrentstatus");
            }
            builder.add(columns.stream()
                    .map(name -> ad.getOrDefault(name.toLowerCase(Locale.ROOT), ""))
                    .toList());
        }
        ad.clear();
    }
}
