package org.commglyph.formats.projections;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Series;

/** Reads a .sum file: how busy the processor was in each interval, and each entry method's time and calls. */
final class SummaryReader {
    private static final Pattern INTERVAL = Pattern.compile("(?i)interval:(\\S+)");
    private static final Pattern RUN = Pattern.compile("(\\d{1,18})(?:\\+(\\d{1,9}))?");

    private SummaryReader() {}

    static void read(Lines lines, int location, Sts sts, TraceBuilder builder) throws IOException {
        Matcher header = INTERVAL.matcher(next(lines));
        long interval = Texts.scaled(header.find() ? header.group(1) : "", TimeUnit.S.shift());
        if (interval <= 0) {
            builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
            return;
        }
        // A run of equal intervals is one sample, so that a repeat count in the file costs no memory.
        int busy = builder.samples().define("Utilisation", "%", Series.Kind.COUNTER);
        long time = 0;
        for (String word : next(lines).split("\\s+")) {
            Matcher run = RUN.matcher(word);
            long repeats = !run.matches() ? Long.MAX_VALUE : run.group(2) == null ? 1 : Long.parseLong(run.group(2));
            if (repeats > (TraceBuilder.MAX_TIME - time) / interval) {
                builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
                return;
            }
            builder.event(time);
            builder.samples().add(location, time, busy, Long.parseLong(run.group(1)));
            time += repeats * interval;
        }
        builder.cover(time);
        readTotals(next(lines), true, location, time, sts, builder);
        readTotals(next(lines), false, location, time, sts, builder);
    }

    private static void readTotals(String line, boolean isTime, int location, long end, Sts sts, TraceBuilder builder) {
        String[] words = line.replaceFirst("^\\w+:\\s*", "").split("\\s+");
        for (int entry = 0; entry < words.length; entry++) {
            double total = Texts.decimal(words[entry]);
            if (Double.isNaN(total)) {
                builder.damage().add(line.isEmpty() ? Damage.Kind.CUT_SHORT : Damage.Kind.UNREADABLE_RECORD);
                return;
            }
            if (total != 0) {
                Series series = Series.totalOf(sts.nameOf(entry), isTime);
                builder.samples()
                        .add(
                                location,
                                end,
                                builder.samples().define(series.name(), series.unit(), series.kind()),
                                isTime ? 1000 * total : total);
            }
        }
    }

    /** The next line that is not blank, or an empty one at the end. */
    private static String next(Lines lines) throws IOException {
        while (lines.next()) {
            if (!lines.text().isBlank()) {
                return lines.text().strip();
            }
        }
        return "";
    }
}
