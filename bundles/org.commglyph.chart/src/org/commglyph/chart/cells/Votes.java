package org.commglyph.chart.cells;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.chart.colour.Cell;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Lane;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.Scene;
import org.commglyph.order.steps.Moves;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Locations;

/** Counts, for each pixel of a row, how many ranks have each shade there. One thread uses it, row after row. */
final class Votes {
    private final Scene scene;
    private final Run run;
    private final Rows rows;
    private final Calls calls;
    private final Colouring colouring;
    private final boolean isLogical;
    /** On a scale the highest shade wins, and no interval is too short to vote. */
    final boolean highestWins;

    private final int width;
    private final Cell cell = new Cell();
    /** The position on the time axis of each column's middle: a step, or the time since the trace's start. */
    private final long[] positions;

    private final double first;
    private final double pixelsPerUnit;
    /** For each shade that has had a vote, the change in its number of ranks at each pixel. */
    private final int[][] changes = new int[Colouring.MOST_COLOURS][0];
    /** For each pixel, a bit for each shade that changes there. */
    private final int[] changing;
    /** A bit for each shade that has had a vote. */
    private int everUsed;
    /** For each key, the pixels that it has covered. */
    private final long[] areas;

    /** Takes the shade of the pixels from one up to another, and how many votes were cast at each. */
    interface Result {
        void set(int from, int to, int shade, int votes);
    }

    Votes(Scene scene, Colouring colouring) {
        this.colouring = colouring;
        Frame frame = scene.frame();
        this.scene = scene;
        run = scene.run();
        rows = scene.rows();
        calls = run.trace().calls();
        isLogical = frame.isLogical();
        highestWins = colouring.scale().isPresent();
        width = frame.plotWidth();

        positions = IntStream.range(0, width)
                .mapToLong(x -> (long) frame.position(frame.left() + x + 0.5))
                .toArray();
        first = frame.viewport().time().from();
        pixelsPerUnit = width / frame.viewport().time().length();
        changing = new int[width + 1];
        areas = new long[colouring.keyCount()];
    }

    /** The share of a step that stays blank at each end. */
    static double gap(double stepWidth) {
        return stepWidth < Backdrop.GAP_FROM ? 0 : Math.min(2.5, stepWidth / 14) / stepWidth;
    }

    /** Of a rank in physical time, its main thread. */
    void addRow(int row) {
        Locations locations = run.trace().locations();
        int rank = rows.rank(row);
        Optional<Lane> lane = rows.lane(row);
        if (isLogical) {
            addSteps(rank, lane);
        } else if (locations.first(rank) < locations.first(rank + 1)) {
            addTimes(lane.isPresent() ? lane.get().location() : locations.first(rank), lane);
        }
    }

    private void addSteps(int rank, Optional<Lane> lane) {
        Steps steps = run.steps();
        Moves moves = steps.moves();
        Actions actions = run.trace().actions();
        int end = moves.first(rank + 1);
        // A caller goes on from one step to the next.
        double gap = lane.isPresent() ? 0 : gap(pixelsPerUnit);
        boolean all = highestWins && pixelsPerUnit < 1;
        int move = steps.firstFrom(moves.first(rank), end, (int) first);
        for (int x = 0; move < end && x < width; move++) {
            move = all ? move : steps.firstFrom(move, end, (int) positions[x]);
            if (move == end) {
                return;
            }
            int step = steps.of(move);
            int from = all ? (int) Math.max(0, (step - first) * pixelsPerUnit) : Math.max(x, column(step + gap));
            int to = all ? Math.min(width, from + 1) : column(step + 1 - gap);
            if (from < to) {
                cell.move = move;
                vote(from, to, actions.call(moves.firstAction(move)), lane);
            }
            x = all ? from : Math.max(x, column(step + 1));
        }
    }

    /** Samples a location at the middle of each pixel. */
    void addTimes(int location, Optional<Lane> lane) {
        long zero = scene.zero();
        int begin = calls.first(location);
        int end = calls.first(location + 1);
        cell.location = location;
        for (int x = 0, next = begin; x < width; ) {
            cell.time = zero + positions[x];
            next = calls.firstFrom(next, end, cell.time + 1);
            int call = next == begin ? Calls.NONE : calls.around(next - 1, cell.time);
            if (next == end && call == Calls.NONE && !highestWins) {
                return;
            }
            long until = Math.min(
                    next == end ? Long.MAX_VALUE : calls.start(next),
                    call == Calls.NONE ? Long.MAX_VALUE : calls.end(call));
            int to = Math.max(
                    x + 1,
                    column(Math.min(Math.min(until, colouring.until(cell)), zero + positions[width - 1] + 1) - zero));
            vote(x, to, call, lane);
            x = to;
        }
        if (highestWins) {
            addShortCalls(location, zero, lane);
        }
    }

    private void addShortCalls(int location, long zero, Optional<Lane> lane) {
        int end = calls.firstFrom(location, zero + positions[width - 1]);
        for (int call = calls.firstFrom(location, zero + positions[0]); call < end; call++) {
            if (calls.duration(call) * pixelsPerUnit < 1) {
                int x = Math.min(width - 1, column(calls.start(call) - zero));
                cell.time = calls.start(call);
                vote(x, x + 1, call, lane);
            }
        }
    }

    /** The first column whose middle is at or after a position. */
    private int column(double position) {
        double x = (position - first) * pixelsPerUnit - 0.5;
        int below = (int) x;
        return x <= 0 ? 0 : x >= width ? width : below < x ? below + 1 : below;
    }

    private void vote(int from, int to, int call, Optional<Lane> lane) {
        cell.path = lane.isPresent() ? lane.get().pathOf(run.trace(), call) : calls.path(call);
        cell.call = lane.isPresent() ? Lane.callOn(cell.path, calls, call) : call;
        if (lane.isEmpty() || cell.path != Definitions.NONE) {
            int key = colouring.keyOf(cell);
            add(from, to, colouring.shade(key), 1);
            areas[key] += to - from;
        }
    }

    void add(int from, int to, int colour, int votes) {
        if ((everUsed & 1 << colour) == 0) {
            everUsed |= 1 << colour;
            changes[colour] = new int[width + 1];
        }
        changes[colour][from] += votes;
        changes[colour][to] -= votes;
        changing[from] |= 1 << colour;
        changing[to] |= 1 << colour;
    }

    void addAreasTo(long[] sums) {
        synchronized (sums) {
            Arrays.setAll(sums, key -> sums[key] + areas[key]);
        }
    }

    /** A bit for each colour that has had a vote. */
    int colours() {
        return everUsed;
    }

    /** Hands over the pixels that have votes, stretch by stretch, and forgets them. */
    void count(Result result) {
        int[] counts = new int[Colouring.MOST_COLOURS];
        int present = 0;
        int total = 0;
        for (int x = 0, from = 0; x <= width; x++) {
            if (changing[x] == 0) {
                continue;
            }
            if (total > 0) {
                result.set(from, x, winnerOf(present, counts), total);
            }
            for (int left = changing[x]; left != 0; left &= left - 1) {
                int colour = Integer.numberOfTrailingZeros(left);
                total += changes[colour][x];
                counts[colour] += changes[colour][x];
                changes[colour][x] = 0;
                present = counts[colour] > 0 ? present | 1 << colour : present & ~(1 << colour);
            }
            changing[x] = 0;
            from = x;
        }
    }

    /** Among the shades that have a bit. Of those with equally many votes, the lowest. */
    private int winnerOf(int present, int[] counts) {
        int winner = Integer.numberOfTrailingZeros(present);
        for (int left = present & present - 1; left != 0; left &= left - 1) {
            int colour = Integer.numberOfTrailingZeros(left);
            winner = highestWins || counts[colour] > counts[winner] ? colour : winner;
        }
        return winner;
    }
}
