package org.commglyph.chart.cells;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The whole run on one axis, on a grid that is several times finer than a screen, and on grids with a half, a quarter
 * and so on of its rows. A view of much of the run takes its pixels from the coarsest that will do, instead of from
 * millions of intervals. Each cell has the colour of most of its ranks, and how many eighths of them are busy.
 */
public final class Overview {
    static final int FULL = 8;
    private static final int MOST_COLUMNS = 8192;
    private static final int MOST_ROWS = 4096;
    private static final int FEWEST_ROWS = 256;

    private final Frame frame;
    /** Row after row; 0 where all are idle. */
    public final byte[] cells;
    /** For each key, the cells of the finest grid that it covers. */
    public final long[] areas;

    private Overview(Viewport whole, int columns, int rows, long[] areas) {
        frame = new Frame(whole, columns, rows + Frame.TOP + Frame.BOTTOM, 0, columns);
        cells = new byte[rows * columns];
        this.areas = areas;
    }

    /** Of a scene of the whole run, with at most so many cells. */
    public static Overview of(Scene scene, Colouring colouring, int mostColumns, int mostRows, Progress progress) {
        Viewport whole = scene.frame().viewport();
        int columns = whole.axis() == TimeAxis.LOGICAL
                ? (int) Math.min(mostColumns, whole.time().length())
                : mostColumns;
        Overview overview = new Overview(
                whole, columns, Math.max(1, Math.min(mostRows, scene.rows().count())), new long[colouring.keyCount()]);
        if (scene.rows().count() > 0) {
            overview.fill(scene, colouring, progress, Backdrop.asking(Integer.MAX_VALUE));
        }
        return overview;
    }

    /** With another's cells, and for each of its shades the one here. */
    public static Overview recoloured(Viewport whole, int columns, byte[] cells, int[] shades, long[] areas) {
        Overview overview = new Overview(whole, columns, cells.length / columns, areas);
        for (int at = 0; at < cells.length; at++) {
            int cell = (cells[at] & 0xFF) - 1;
            overview.cells[at] = (byte) (cell < 0 ? 0 : shades[cell / FULL] * FULL + cell % FULL + 1);
        }
        return overview;
    }

    public int columns() {
        return frame.plotWidth();
    }

    /** The coarsest grid first. */
    public static List<Overview> levels(Scene scene, Colouring colouring, Progress progress) {
        Viewport whole = scene.frame().viewport();
        Overview finest = of(scene, colouring, MOST_COLUMNS, MOST_ROWS, progress);
        int columns = finest.columns();
        List<Overview> levels = new ArrayList<>(List.of(finest));
        int[] all = IntStream.range(0, columns).toArray();
        for (int rows = finest.frame.plotHeight() / 2; rows >= FEWEST_ROWS; rows /= 2) {
            Overview level = new Overview(whole, columns, rows, finest.areas);
            level.fill(scene, colouring, progress, (first, end, votes) -> finest.vote(first, end, all, votes));
            levels.add(0, level);
        }
        return levels;
    }

    private void fill(Scene scene, Colouring colouring, Progress progress, Backdrop.Poll poll) {
        int rows = frame.plotHeight();
        Workers.forEach((rows + Backdrop.BAND - 1) / Backdrop.BAND, "Summing up", progress, band -> {
            Votes votes = new Votes(scene.in(frame), colouring);
            for (int row = band * Backdrop.BAND; row < Math.min(rows, (band + 1) * Backdrop.BAND); row++) {
                int possible = poll.ask(
                        (int) Math.round(frame.row(Frame.TOP + row)),
                        (int) Math.round(frame.row(Frame.TOP + row + 1)),
                        votes);
                int offset = row * frame.plotWidth();
                votes.count((from, to, colour, busy) -> Arrays.fill(cells, offset + from, offset + to, (byte)
                        (colour * FULL + Math.min(FULL, (FULL * busy + possible - 1) / possible))));
            }
            votes.addAreasTo(areas);
        });
    }

    /** Whether the cells are no larger than a frame's pixels, or than its steps. */
    public boolean resolves(Frame other) {
        boolean byStep = frame.isLogical()
                && frame.plotWidth() == frame.viewport().time().length();
        return other.rowHeight() <= frame.rowHeight() && (byStep || other.unitWidth() <= frame.unitWidth());
    }

    /** For each column of a frame, the cell's column; negative between two steps, and outside the run. */
    int[] columnsOf(Frame other) {
        double gap = other.isLogical() ? Votes.gap(other.unitWidth()) : 0;
        return IntStream.range(0, other.plotWidth())
                .map(x -> {
                    double position = other.position(other.left() + x + 0.5);
                    boolean inGap = position % 1 < gap || position % 1 >= 1 - gap;
                    return inGap || !frame.viewport().time().contains(position)
                            ? -1
                            : Math.min(frame.plotWidth() - 1, (int) frame.x(position));
                })
                .toArray();
    }

    /** The cell under a pixel, or the highest of those up to the next pixel's. */
    private int cell(int offset, int[] columns, int x, boolean highest) {
        int cell = columns[x] < 0 ? 0 : cells[offset + columns[x]] & 0xFF;
        for (int at = columns[x] + 1; highest && at > 0 && x + 1 < columns.length && at < columns[x + 1]; at++) {
            cell = Math.max(cell, cells[offset + at] & 0xFF);
        }
        return cell;
    }

    /** Casts the votes of the rows from {@code first} to {@code end}, and returns how many could have been cast. */
    int vote(int first, int end, int[] columns, Votes votes) {
        int top = (int) Math.min(
                frame.plotHeight() - 1,
                Math.round(frame.y(first) - Frame.TOP - (end - first == 1 ? 0.5 - frame.rowHeight() / 2 : 0)));
        int bottom = end - first == 1 ? top + 1 : (int) Math.max(top + 1, Math.round(frame.y(end) - Frame.TOP));
        for (int row = top; row < bottom; row++) {
            int offset = row * frame.plotWidth();
            for (int x = 0, from = 0, before = 0; x <= columns.length; x++) {
                int cell = x == columns.length ? 0 : cell(offset, columns, x, votes.highestWins);
                if (cell != before) {
                    if (before > 0) {
                        votes.add(from, x, (before - 1) / FULL, (before - 1) % FULL + 1);
                    }
                    before = cell;
                    from = x;
                }
            }
        }
        return FULL * (bottom - top);
    }
}
