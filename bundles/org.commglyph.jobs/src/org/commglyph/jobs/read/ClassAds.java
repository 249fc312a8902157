package org.commglyph.jobs.read;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.commglyph.formats.io.Lines;

/**
 * HTCondor's "Name = value". The long form has one on a line, and a blank line or stars after each job; the last value
 * of a name counts. With -af:l a job is one line, and with -af:ln nothing parts the jobs.
 */
final class ClassAds implements LineLayout {
    private static final Pattern SIGN = Pattern.compile("(?i)(?:^|[\\s,])(" + Attributes.CONDOR_SIGNS + ")\\s*=(?!=)");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");
    private static final Pattern BEFORE_LABEL = Pattern.compile(",?\\s(?=\\w+ = )");

    private final boolean hasJobsInLines;

    ClassAds(List<String> head) {
        hasJobsInLines = head.stream()
                .filter(line -> !endsJob(line))
                .allMatch(line -> !line.contains("=") || BEFORE_LABEL.split(line.strip()).length > 1);
    }

    static boolean isIn(List<String> head) {
        return head.stream()
                        .filter(line -> line.matches("\\s*\\w+\\s*=.*"))
                        .mapToLong(line -> SIGN.matcher(QUOTED.matcher(line).replaceAll(""))
                                .results()
                                .count())
                        .sum()
                >= 2;
    }

    private static boolean endsJob(String line) {
        return line.isBlank() || line.startsWith("***");
    }

    @Override
    public void read(Lines lines, LogBuilder builder) throws IOException {
        List<String> columns = Attributes.CONDOR.announce(builder);
        Map<String, String> ad = new HashMap<>();
        Runnable finish = () -> {
            if (!ad.isEmpty()) {
                builder.add(Attributes.CONDOR.rowOf(ad, columns));
            }
            ad.clear();
        };
        String firstName = "";
        while (lines.next()) {
            String line = lines.text();
            if (endsJob(line)) {
                finish.run();
            } else if (hasJobsInLines) {
                BEFORE_LABEL.splitAsStream(line).forEach(pair -> ad.putIfAbsent(nameOf(pair), valueOf(pair)));
                ad.remove("");
                finish.run();
            } else if (line.indexOf('=') > 0) {
                String name = nameOf(line);
                if (name.equals(firstName) && ad.containsKey("qdate") && !isUpdate(name)) {
                    finish.run();
                }
                firstName = ad.isEmpty() ? name : firstName;
                String before = ad.put(name, valueOf(line));
                if (before != null && name.equals("qdate") && !before.equals(valueOf(line))) {
                    builder.flaws().add("jobs have no blank line between them, and only the last counts");
                }
            }
        }
        finish.run();
    }

    /** Whether an attribute may come again in one ad, since it changes as the job runs. */
    private static boolean isUpdate(String name) {
        return !name.matches("id|mytype|clusterid|procid|globaljobid|owner|user|qdate|cmd");
    }

    private static String nameOf(String pair) {
        return pair.substring(0, Math.max(0, pair.indexOf('='))).strip().toLowerCase(Locale.ROOT);
    }

    private static String valueOf(String pair) {
        String value = pair.substring(pair.indexOf('=') + 1).strip();
        boolean isQuoted = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"");
        return isQuoted ? value.substring(1, value.length() - 1) : value;
    }
}
