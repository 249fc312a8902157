package org.commglyph.chart;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.steps.Operations;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Locations;

/** Counts, for each pixel of a row, how many ranks have each colour there. One thread uses it, row after row. */
final class Votes {
    private final Run run;
    private final Calls calls;
    private final boolean isLogical;
    private final int width;
    private final int[] colourOfPath;

    /** The position on the time axis of each column's middle: a step, or the trace's time. */
    private final long[] positions;

    private final double first;
    private final double pixelsPerUnit;

    /** For each colour, the change in its number of ranks at each pixel. */
    private final int[][] changes;

    /** Bit sets: the colours of this row, and of all so far. */
    private int usedColours;

    private int everUsed;

    /** For each path, the pixels that it has covered. */
    private final long[] areas;

    /** Takes a pixel's colour, and how many votes were cast there. */
    interface Result {
        void set(int x, int colour, int votes);
    }

    Votes(Run run, Frame frame, int[] colourOfPath) {
        this.run = run;
        this.colourOfPath = colourOfPath;
        calls = run.trace().calls();
        isLogical = frame.isLogical();
        width = frame.plotWidth();
        long origin = frame.isLogical() ? 0 : run.trace().summary().start();
        positions = IntStream.range(0, width)
                .mapToLong(x -> origin + (long) frame.position(frame.left() + x + 0.5))
                .toArray();
        first = frame.viewport().time().from();
        pixelsPerUnit = width / frame.viewport().time().length();
        changes = new int[Palette.FUNCTIONS.length][width + 1];
        areas = new long[colourOfPath.length];
    }

    /** The share of a step that stays blank at each end. */
    static double gap(double stepWidth) {
        return stepWidth < Backdrop.GAP_FROM ? 0 : Math.min(2.5, stepWidth / 14) / stepWidth;
    }

    /** In physical time, its main thread. */
    void addRank(int rank) {
        Locations locations = run.trace().locations();
        if (isLogical) {
            addSteps(rank);
        } else if (locations.first(rank) < locations.first(rank + 1)) {
            addTimes(locations.first(rank));
        }
    }

    private void addSteps(int rank) {
        Steps steps = run.steps();
        Operations operations = steps.operations();
        Actions actions = run.trace().actions();
        int end = operations.first(rank + 1);
        double gap = gap(pixelsPerUnit);
        for (int x = 0, operation = operations.first(rank); x < width; ) {
            operation = steps.firstFrom(operation, end, (int) positions[x]);
            if (operation == end) {
                return;
            }
            int step = steps.of(operation);
            int from = Math.max(x, column(step + gap));
            int to = column(step + 1 - gap);
            if (from < to) {
                vote(from, to, actions.path(operations.firstAction(operation)));
            }
            x = Math.max(x + 1, column(step + 1));
        }
    }

    /** Samples a location at the middle of each pixel. */
    void addTimes(int location) {
        long origin = run.trace().summary().start();
        int begin = calls.first(location);
        int end = calls.first(location + 1);
        for (int x = 0, next = begin; x < width; ) {
            next = calls.firstFrom(next, end, positions[x] + 1);
            int call = next == begin ? Calls.NONE : calls.around(next - 1, positions[x]);
            if (next == end && call == Calls.NONE) {
                return;
            }
            long until = Math.min(
                    next == end ? Long.MAX_VALUE : calls.start(next),
                    call == Calls.NONE ? Long.MAX_VALUE : calls.end(call));
            int to = Math.max(x + 1, column(until - origin));
            vote(x, to, calls.path(call));
            x = to;
        }
    }

    /** The first column whose middle is at or after a position. */
    private int column(double position) {
        double x = (position - first) * pixelsPerUnit - 0.5;
        int below = (int) x;
        return x <= 0 ? 0 : x >= width ? width : below < x ? below + 1 : below;
    }

    private void vote(int from, int to, int path) {
        add(from, to, colourOfPath[path], 1);
        areas[path] += to - from;
    }

    void add(int from, int to, int colour, int votes) {
        changes[colour][from] += votes;
        changes[colour][to] -= votes;
        usedColours |= 1 << colour;
    }

    void addAreasTo(long[] sums) {
        synchronized (sums) {
            Arrays.setAll(sums, path -> sums[path] + areas[path]);
        }
    }

    /** A bit for each colour that has had a vote. */
    int colours() {
        return everUsed;
    }

    /** Hands over each pixel that has votes, and forgets them. */
    void count(Result result) {
        everUsed |= usedColours;
        int[] winners = new int[width];
        int[] most = new int[width];
        int[] total = new int[width];
        for (; usedColours != 0; usedColours &= usedColours - 1) {
            int colour = Integer.numberOfTrailingZeros(usedColours);
            int[] change = changes[colour];
            for (int x = 0, count = 0; x < width; x++) {
                count += change[x];
                total[x] += count;
                if (count > most[x]) {
                    most[x] = count;
                    winners[x] = colour;
                }
            }
            Arrays.fill(change, 0);
        }
        for (int x = 0; x < width; x++) {
            if (total[x] > 0) {
                result.set(x, winners[x], total[x]);
            }
        }
    }
}
