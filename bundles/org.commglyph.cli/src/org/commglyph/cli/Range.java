package org.commglyph.cli;

import java.util.OptionalLong;
import org.commglyph.chart.Span;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.text.Words;
import picocli.CommandLine;

/** "FROM:TO" as the user wrote it. Either end may be left out. */
record Range(String from, String to) {
    static final Range ALL = new Range("", "");

    static Range parse(String text) {
        String[] ends = text.split(":", -1);
        if (ends.length != 2) {
            throw new CommandLine.TypeConversionException("'" + text + "' is not FROM:TO");
        }
        return new Range(ends[0].strip(), ends[1].strip());
    }

    /** Whether its ends are times, with a unit, and not counts. */
    boolean isTime() {
        return from.endsWith("s") || to.endsWith("s");
    }

    /** The first end as a count or in nanoseconds, or {@code otherwise} if it is left out. */
    long first(long otherwise) {
        return from.isEmpty() ? otherwise : value(from);
    }

    long last(long otherwise) {
        return to.isEmpty() ? otherwise : value(to);
    }

    /** The part of some things that it counts, with both its ends. */
    Span counted(Span whole, String option) {
        Span span = new Span(whole.clamp(first(0)), whole.clamp(last(Integer.MAX_VALUE) + 1.0));
        if (span.length() <= 0 || isTime()) {
            throw new IllegalArgumentException(option + " holds none of 0:" + (long) (whole.to() - 1));
        }
        return span;
    }

    /** @throws IllegalArgumentException unless it is all, or a rank and the same or a later one */
    void requireRanks() {
        if (isTime() || first(0) > last(Long.MAX_VALUE)) {
            throw new IllegalArgumentException("--ranks takes a first rank and a last one, such as 0:15");
        }
    }

    /** @throws IllegalArgumentException unless it is all, or a time and a later one */
    void requireWindow(boolean mayBeAnInstant) {
        if (!isTime() && !equals(ALL) || first(Long.MIN_VALUE) > last(Long.MAX_VALUE) - (mayBeAnInstant ? 0 : 1)) {
            throw new IllegalArgumentException("--window takes a time and a later one, such as 1.5ms:2ms");
        }
    }

    private long value(String end) {
        OptionalLong time = Words.nanosOf(end);
        long value = time.orElseGet(() -> Texts.integer(end));
        if (value == Texts.INVALID || isTime() && time.isEmpty() && value != 0) {
            throw new IllegalArgumentException(
                    "'" + end + "' is not " + (isTime() ? "a time with a unit (ns, us, ms, s)" : "a whole number"));
        }
        return value;
    }
}
