package org.commglyph.trace;

import java.util.regex.Pattern;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/** A stretch of a trace's time in nanoseconds, with both its ends. It may be a point. */
@Stored("Window")
public record Window(long from, long to) {
    public static final Window ALL = new Window(Long.MIN_VALUE, Long.MAX_VALUE);

    /** A dash parts two times unless it is a sign. */
    private static final Pattern BETWEEN = Pattern.compile(":|–|(?<=[s0])\\s*-(?!.*:)");

    /**
     * As a user writes it: "1.5ms:2ms" or "1.5ms-2ms". Either end may be left out.
     *
     * @throws IllegalArgumentException with what to tell the user
     */
    public static Window parse(String text) {
        String[] ends = BETWEEN.split(text, -1);
        if (ends.length != 2) {
            throw new IllegalArgumentException("'" + text + "' is not a time and a later one, such as 1.5ms:2ms");
        }
        Window window = new Window(timeOf(ends[0].strip(), ALL.from), timeOf(ends[1].strip(), ALL.to));
        if (window.from > window.to) {
            throw new IllegalArgumentException("'" + text + "' ends before it begins");
        }
        return window;
    }

    private static long timeOf(String end, long otherwise) {
        return end.isEmpty()
                ? otherwise
                : Words.nanosOf(end.equals("0") ? "0s" : end)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "'" + end + "' is not a time with a unit (ns, us, ms, s)"));
    }

    public boolean isAll() {
        return from == ALL.from && to == ALL.to;
    }

    /** With its earlier end first; a selection may be dragged backwards. */
    public Window ordered() {
        return new Window(Math.min(from, to), Math.max(from, to));
    }

    public boolean overlaps(long start, long end) {
        return start <= to && end >= from;
    }

    /** What it has in common with another. If that is nothing, its ends cross. */
    public Window within(Window other) {
        return new Window(Math.max(from, other.from), Math.min(to, other.to));
    }

    public long clamp(long time) {
        return Math.max(from, Math.min(to, time));
    }

    /** "from 0.5 s to 0.7 s". */
    @Override
    public String toString() {
        return "from " + Words.time(from) + " to " + Words.time(to);
    }
}
