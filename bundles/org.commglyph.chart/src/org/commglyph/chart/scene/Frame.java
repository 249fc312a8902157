package org.commglyph.chart.scene;

import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;

/**
 * Where a viewport lies in a picture. All fields are pixels.
 *
 * @param left where the plot begins; the rank axis is left of it
 */
public record Frame(Viewport viewport, int width, int height, int left, int plotWidth) {
    public static final int LEFT = 58;
    public static final int RIGHT = 14;
    /** Room for three lines of label, the ribbons, and a line for the rounds. */
    public static final int TOP = 74;
    /** Room for the time axis and the legend. */
    public static final int BOTTOM = 42;

    public static Frame of(Viewport viewport, int width, int height) {
        return new Frame(viewport, width, height, LEFT, Math.max(1, width - LEFT - RIGHT));
    }

    public int plotHeight() {
        return Math.max(1, height - TOP - BOTTOM);
    }

    public Span columns() {
        return new Span(left, left + plotWidth);
    }

    public Span rows() {
        return new Span(TOP, TOP + plotHeight());
    }

    public double x(double position) {
        return columns().at(viewport.time().shareOf(position));
    }

    public Span x(Span time) {
        return new Span(x(time.from()), x(time.to()));
    }

    public Span y(Span shown) {
        return new Span(y(shown.from()), y(shown.to()));
    }

    public double y(double row) {
        return rows().at(viewport.rows().shareOf(row));
    }

    public double position(double x) {
        return viewport.time().at(columns().shareOf(x));
    }

    /** That of the plot's column which is nearest to a pixel. */
    public double positionNear(double x) {
        return position(columns().clamp(x));
    }

    public double row(double y) {
        return viewport.rows().at(rows().shareOf(y));
    }

    /** The shares of a line, from 0 to 1, between which it is in the plot. They cross if it never is. */
    public Span clip(Span across, Span down) {
        Span inColumns = inside(across, columns());
        Span inRows = inside(down, rows());
        return new Span(
                Math.max(0, Math.max(inColumns.from(), inRows.from())),
                Math.min(1, Math.min(inColumns.to(), inRows.to())));
    }

    private static Span inside(Span path, Span bounds) {
        return path.length() == 0
                ? new Span(0, bounds.contains(path.from()) ? 1 : 0)
                : Span.between(path.shareOf(bounds.from()), path.shareOf(bounds.to()));
    }

    /** The plot alone, with so many pixels for each of its own in either direction. */
    public Frame dense(int density) {
        return new Frame(viewport, plotWidth * density, plotHeight() * density + TOP + BOTTOM, 0, plotWidth * density);
    }

    public double rowHeight() {
        return plotHeight() / viewport.rows().length();
    }

    /** The pixels of one step, or of one nanosecond. */
    public double unitWidth() {
        return x(1) - x(0);
    }

    /** A box over the plot's whole height. */
    public Shape.Box stripe(double x, double across, int colour) {
        return new Shape.Box(x, TOP, across, plotHeight(), colour);
    }

    public TimeAxis axis() {
        return viewport.axis();
    }

    public boolean isLogical() {
        return viewport.axis() == TimeAxis.LOGICAL;
    }
}
