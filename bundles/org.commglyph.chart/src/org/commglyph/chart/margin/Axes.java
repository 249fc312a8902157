package org.commglyph.chart.margin;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.ThreadRows;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Trace;

/** The row axis and the time axis. */
public final class Axes {
    public static final Typeface PLAIN = new Typeface(11, false);
    private static final Typeface SMALL = new Typeface(9, false);
    private static final Typeface BOLD = new Typeface(10, true);
    private static final String[] UNITS = {"ns", "µs", "ms", "s"};
    private static final int LABEL = 13;

    private final Scene scene;
    private final Frame frame;
    private final Palette palette;
    private final List<Shape> shapes;
    private final double bottom;

    public Axes(Scene scene, List<Shape> shapes) {
        this.scene = scene;
        this.shapes = shapes;
        frame = scene.frame();
        palette = scene.palette();
        bottom = frame.rows().to();
    }

    public void drawRows() {
        int count = scene.rows().count();
        Span rows = frame.viewport().rows();
        shapes.add(new Shape.Text(
                scene.trace().isByChare() ? "chare" : "rank",
                frame.left() - 8,
                1,
                Frame.TOP - 12,
                PLAIN,
                palette.muted()));
        // Ranks are usually divided in powers of two.
        long every = 1;
        while (every * frame.rowHeight() < (every == 1 ? 14 : 44)) {
            every *= 2;
        }
        double lastY = frame.y(count - 0.5);
        boolean showsLast = frame.rows().contains(lastY) && count > 0;
        for (long row = (long) rows.from() / every * every; row < Math.min(count, rows.to()); row += every) {
            double y = frame.y(row + 0.5);
            if (frame.rows().contains(y) && !(showsLast && lastY - y < LABEL)) {
                drawName((int) row, y + 4);
            }
        }
        if (showsLast) {
            drawName(count - 1, Math.min(lastY + 4, bottom));
        }
        scene.trace().abridgement().stream()
                .flatMap(own -> own.ranksInFull().stream())
                .mapToDouble(scene::yOf)
                .filter(frame.rows()::contains)
                .forEach(y -> shapes.add(new Shape.Box(frame.left() - 6, Math.round(y) - 2, 5, 4, palette.accent())));
        scene.rows().groups().stream()
                .filter(group -> group.rows().overlaps(rows) && group.rows().length() * frame.rowHeight() >= 4)
                .forEach(this::drawGroup);
        scene.rowsInView()
                .limit(frame.rowHeight() >= 2 * LABEL ? Integer.MAX_VALUE : 0)
                .forEach(this::drawThreads);
    }

    /**
     * Of a chare, there is room for its index only. A thread's first lane has its name, and the others their depths.
     */
    private void drawName(int row, double y) {
        Trace trace = scene.trace();
        String rank = trace.nameOf(scene.rows().rank(row));
        String name = scene.rows()
                .lane(row)
                .map(lane -> lane.depth() > 1
                                || trace.isByChare()
                                || trace.locations().name(lane.location()).isEmpty()
                        ? "depth " + lane.depth()
                        : trace.locations().name(lane.location()))
                .orElse(rank.substring(Math.max(0, rank.lastIndexOf('['))));
        Typeface face = scene.rows().lane(row).isPresent() ? SMALL : PLAIN;
        shapes.add(new Shape.Text(
                trace.isByChare() || face == SMALL ? face.fitEnd(name, frame.left() - 8) : name,
                frame.left() - 8,
                1,
                y,
                face,
                palette.muted()));
    }

    private void drawGroup(Rows.Group group) {
        double top = frame.y(group.rows().from());
        if (group.rows().from() > 0 && frame.rows().contains(top)) {
            shapes.add(new Shape.Box(frame.left() - 4, Math.round(top), frame.plotWidth() + 4, 1, palette.ink()));
        }
        double y = Math.round(frame.rows().clamp(top)) + 1;
        if (frame.rows().clamp(frame.y(group.rows().to())) - y > LABEL) {
            String name = BOLD.fit(group.name(), Math.min(200, frame.plotWidth() / 2.0));
            shapes.add(
                    new Shape.Box(frame.left(), y, BOLD.width(name) + 6, LABEL, Colours.faded(palette.paper(), 0.9)));
            shapes.add(new Shape.Text(name, frame.left() + 3, 0, y + 10, BOLD, palette.ink()));
        }
    }

    /** Names the threads within their row, where that is tall enough. */
    private void drawThreads(int row) {
        int count = new ThreadRows(scene).count(row);
        Locations locations = scene.trace().locations();
        for (int thread = 0; count > 1 && thread < count && frame.rowHeight() >= count * LABEL; thread++) {
            double y = frame.y(row + (thread + 0.5) / count);
            double top = frame.y(row + (double) thread / count);
            if (thread > 0 && frame.rows().contains(top)) {
                shapes.add(new Shape.Box(frame.left(), Math.round(top), frame.plotWidth(), 1, palette.paper()));
            }
            if (frame.rows().contains(y - 5) && frame.rows().contains(y + 5)) {
                String name = locations.name(locations.first(scene.rows().rank(row)) + thread);
                shapes.add(new Shape.Text(PLAIN.fit(name, 200), frame.left() + 4, 0, y + 4, PLAIN, palette.ink()));
            }
        }
    }

    /** Draws the ticks, and returns the axis's name. */
    public String drawTime() {
        Span time = frame.viewport().time();
        long offset = scene.look()
                .alignment()
                .map(place -> -(long) place.zero())
                .orElse(frame.isLogical() ? 0 : scene.trace().summary().start());
        double middle = frame.isLogical() ? 0.5 : 0;
        long first = offset + (long) time.from();
        long last = offset + (long) time.to();
        int digits = Long.toString(Math.max(Math.abs(first), Math.abs(last))).length();
        int unit = frame.isLogical() ? 0 : Math.min(UNITS.length - 1, (digits - 1) / 3);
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
                shapes.add(new Shape.Box(Math.floor(x), bottom, 1, 4, palette.rule()));
                shapes.add(new Shape.Text(label, x, 0.5, bottom + 16, PLAIN, palette.muted()));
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
}
