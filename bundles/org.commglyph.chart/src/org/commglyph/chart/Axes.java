package org.commglyph.chart;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.commglyph.chart.draw.Shape;
import org.commglyph.chart.draw.Typeface;
import org.commglyph.trace.Function;
import org.commglyph.trace.Trace;

/** The rank axis, the time axis and the legend. */
final class Axes {
    private static final Typeface PLAIN = new Typeface(11, false);
    private static final String[] UNITS = {"ns", "µs", "ms", "s"};
    private static final int SWATCH = 10;
    private static final int THREAD_LABEL = 13;

    private final Frame frame;
    private final List<Shape> shapes;
    private final double bottom;

    Axes(Frame frame, List<Shape> shapes) {
        this.frame = frame;
        this.shapes = shapes;
        bottom = frame.rows().to();
    }

    void drawRanks(Trace trace) {
        int count = trace.ranks();
        Span ranks = frame.viewport().ranks();
        double x = frame.left() - 8;
        shapes.add(new Shape.Text(trace.isByChare() ? "chare" : "rank", x, 1, Frame.TOP - 12, PLAIN, Palette.MUTED));
        // Ranks are usually divided in powers of two.
        long every = 1;
        while (every * frame.rowHeight() < (every == 1 ? 14 : 44)) {
            every *= 2;
        }
        double lastY = frame.y(count - 0.5);
        boolean showsLast = frame.rows().contains(lastY) && count > 0;
        for (long rank = (long) ranks.from() / every * every; rank < Math.min(count, ranks.to()); rank += every) {
            double y = frame.y(rank + 0.5);
            if (frame.rows().contains(y) && !(showsLast && lastY - y < 13)) {
                shapes.add(new Shape.Text(name(trace, (int) rank), x, 1, y + 4, PLAIN, Palette.MUTED));
            }
        }
        if (showsLast) {
            shapes.add(new Shape.Text(name(trace, count - 1), x, 1, Math.min(lastY + 4, bottom), PLAIN, Palette.MUTED));
        }
    }

    /** Of a chare, there is room for its index only. */
    private String name(Trace trace, int rank) {
        String name = trace.nameOf(rank);
        return trace.isByChare()
                ? PLAIN.fitEnd(name.substring(Math.max(0, name.lastIndexOf('['))), frame.left() - 8)
                : name;
    }

    /** Names the threads within their rows, where those are tall enough. */
    void drawThreads(Trace trace) {
        ThreadRows threads = new ThreadRows(trace, frame);
        Span ranks = frame.viewport().ranks();
        for (int rank = (int) ranks.from();
                frame.rowHeight() >= 2 * THREAD_LABEL && rank < Math.min(trace.ranks(), ranks.to());
                rank++) {
            int count = threads.count(rank);
            for (int thread = 0; count > 1 && thread < count && frame.rowHeight() >= count * THREAD_LABEL; thread++) {
                int location = trace.locations().first(rank) + thread;
                double y = frame.y(threads.middleOf(location));
                double top = frame.y(rank + (double) thread / count);
                if (thread > 0 && frame.rows().contains(top)) {
                    shapes.add(new Shape.Box(frame.left(), Math.round(top), frame.plotWidth(), 1, Palette.PAPER));
                }
                if (frame.rows().contains(y - 5) && frame.rows().contains(y + 5)) {
                    shapes.add(new Shape.Text(
                            PLAIN.fit(trace.locations().name(location), 200),
                            frame.left() + 4,
                            0,
                            y + 4,
                            PLAIN,
                            Palette.INK));
                }
            }
        }
    }

    /** Draws the ticks, and returns the axis's name. {@code origin} is the trace's start. */
    String drawTime(long origin) {
        Span time = frame.viewport().time();
        long offset = frame.isLogical() ? 0 : origin;
        double middle = frame.isLogical() ? 0.5 : 0;
        long first = offset + (long) time.from();
        long last = offset + (long) time.to();
        int unit = frame.isLogical()
                ? 0
                : Math.min(
                        3,
                        (Long.toString(Math.max(Math.abs(first), Math.abs(last)))
                                                .length()
                                        - 1)
                                / 3);
        long every = 1;
        for (int turn = 0;
                every * frame.plotWidth() / time.length()
                                < PLAIN.width(label(last / every * every, every, unit)) + (frame.isLogical() ? 18 : 50)
                        && every < time.length();
                turn++) {
            every = turn % 3 == 1 ? every / 2 * 5 : every * 2;
        }
        for (long tick = Math.floorDiv(first, every) * every; tick <= last; tick += every) {
            double x = frame.x(tick - offset + middle);
            String label = label(tick, every, unit);
            if (frame.columns().contains(x) && x + PLAIN.width(label) / 2 < frame.width()) {
                shapes.add(new Shape.Box(Math.floor(x), bottom, 1, 4, Palette.RULE));
                shapes.add(new Shape.Text(label, x, 0.5, bottom + 16, PLAIN, Palette.MUTED));
            }
        }
        return frame.isLogical() ? "logical step" : "time in " + UNITS[unit];
    }

    private static String label(long tick, long every, int unit) {
        int decimals = Math.max(0, 3 * unit - (Long.toString(every).length() - 1));
        return BigDecimal.valueOf(tick, 3 * unit)
                .setScale(decimals, RoundingMode.DOWN)
                .toPlainString();
    }

    /** As many functions as fit, and at the right a note. {@code tint} gives a colour as the backdrop shows it. */
    void drawLegend(List<Function> functions, IntUnaryOperator tint, String note) {
        double y = bottom + 34;
        String shown = PLAIN.fitEnd(note, frame.plotWidth());
        shapes.add(new Shape.Text(shown, frame.columns().to(), 1, y, PLAIN, Palette.MUTED));
        double end = frame.columns().to() - PLAIN.width(shown) - 2 * SWATCH;
        double x = frame.left();
        for (Function function : functions) {
            String name = PLAIN.fit(function.name().isEmpty() ? "outside calls" : function.name(), 180);
            if (x + 1.5 * SWATCH + PLAIN.width(name) > end) {
                return;
            }
            shapes.add(new Shape.Box(
                    Math.round(x),
                    y - SWATCH + 1,
                    SWATCH,
                    SWATCH,
                    tint.applyAsInt(Palette.FUNCTIONS[Palette.indexOf(function)])));
            shapes.add(new Shape.Text(name, x + 1.5 * SWATCH, 0, y, PLAIN, Palette.MUTED));
            x += 3 * SWATCH + PLAIN.width(name);
        }
    }
}
