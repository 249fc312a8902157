package org.commglyph.jobs.read;

import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;

/** The Standard Workload Format: 18 numbers on a line, and comments that begin with a semicolon. */
final class Swf implements LineLayout {
    private static final List<String> COLUMNS = List.of(
            "job",
            "submit",
            "wait",
            "runtime",
            "processors",
            "cpu-time",
            "memory",
            "requested-processors",
            "requested-time",
            "requested-memory",
            "status",
            "user",
            "group",
            "executable",
            "queue",
            "partition",
            "preceding-job",
            "think-time");
    private static final int PROCESSORS = 4;
    private static final int REQUESTED = 7;
    private static final int STATUS = 10;
    private static final Pattern KEY = Pattern.compile("\\W*(UnixStartTime|TimeZoneString)\\W+([\\w/+-]{1,40}).*");

    static boolean isIn(List<String> head) {
        return head.stream().map(Swf::cellsOf).anyMatch(Swf::isJob);
    }

    private static boolean isJob(List<String> cells) {
        return cells.size() >= COLUMNS.size()
                && cells.stream().limit(COLUMNS.size()).allMatch(cell -> !Double.isNaN(Texts.decimal(cell)));
    }

    /** A spreadsheet may have put semicolons or commas between them. */
    private static List<String> cellsOf(String line) {
        String[] cells = StringUtils.split(line, " \t;\"");
        return line.stripLeading().startsWith(";")
                ? List.of()
                : Arrays.asList(cells.length < COLUMNS.size() ? StringUtils.split(line, " ,\"") : cells);
    }

    @Override
    public void read(Lines lines, LogBuilder builder) throws IOException {
        builder.setColumns(COLUMNS, Dialect.SWF);
        boolean hasBegun = false;
        while (lines.next()) {
            String line = lines.text();
            List<String> cells = cellsOf(line);
            if (cells.size() >= COLUMNS.size() && (hasBegun || isJob(cells))) {
                hasBegun = true;
                add(cells, builder);
            } else if (!hasBegun) {
                readHeader(line, builder);
            } else if (cells.stream().anyMatch(cell -> !cell.matches(";*")) && !line.matches("\\W*[;#].*")) {
                builder.flaws().add("lines have fewer than 18 fields, and were skipped");
            }
        }
    }

    private static void add(List<String> cells, LogBuilder builder) {
        if (Amounts.isUnknown(cells.get(PROCESSORS))) {
            cells.set(PROCESSORS, cells.get(REQUESTED));
        }
        if (Set.of("2", "3", "4").contains(cells.get(STATUS))) {
            builder.flaws().add("lines are pieces of a checkpointed job, which its own line sums up");
        } else {
            builder.add(cells);
        }
    }

    private static void readHeader(String line, LogBuilder builder) {
        Matcher key = KEY.matcher(line);
        if (key.matches()
                && key.group(1).equals("UnixStartTime")
                && key.group(2).matches("[12]?\\d{1,9}")) {
            builder.setOrigin(Long.parseLong(key.group(2)) * Amounts.SECOND);
        } else if (key.matches() && ZoneId.getAvailableZoneIds().contains(key.group(2))) {
            builder.offerZone(ZoneId.of(key.group(2)));
        }
    }
}
