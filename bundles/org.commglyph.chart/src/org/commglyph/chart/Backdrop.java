package org.commglyph.chart;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.chart.draw.Colours;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Progress;

/** The intervals as pixels. A pixel that covers several ranks shows the colour that most of them have. */
final class Backdrop {
    /** Rows and steps of at least this many pixels get a gap between them. */
    private static final int GAP_FROM = 6;

    private final Run run;
    private final Frame frame;
    private final int width;
    private final int[] colourOfFunction;
    /** For each colour, the change in its number of ranks at each pixel of a row. */
    private final int[][] votes;
    /** For each function, the pixels that it covers. */
    private final long[] areas;

    Backdrop(Run run, Frame frame) {
        this.run = run;
        this.frame = frame;
        width = frame.plotWidth();
        Definitions definitions = run.trace().definitions();
        colourOfFunction = IntStream.range(0, definitions.functionCount())
                .map(id -> Palette.indexOf(definitions.function(id)))
                .toArray();
        votes = new int[Palette.FUNCTIONS.length][width + 1];
        areas = new long[colourOfFunction.length];
    }

    int[] paint(Progress progress) {
        int height = frame.plotHeight();
        int[] pixels = new int[width * height];
        Arrays.fill(pixels, Palette.PAPER);
        double gap =
                frame.rowHeight() < GAP_FROM ? 0 : Math.min(0.14, (frame.isLogical() ? 3 : 1.5) / frame.rowHeight());
        ThreadRows threads = new ThreadRows(run.trace(), frame);
        int painted = Integer.MIN_VALUE;
        for (int y = 0; y < height; y++) {
            progress.at("Drawing", (double) y / height);
            double middle = frame.rank(Frame.TOP + y + 0.5);
            boolean shared = frame.rowHeight() < 1;
            int first = (int) (shared ? Math.round(frame.rank(Frame.TOP + y)) : middle);
            int end = shared ? (int) Math.round(frame.rank(Frame.TOP + y + 1)) : first + 1;
            if (first >= run.trace().ranks() || !shared && (middle - first < gap || first + 1 - middle < gap)) {
                painted = Integer.MIN_VALUE;
                continue;
            }
            int row = shared || frame.isLogical() ? first : threads.locationAt(middle);
            if (row == painted) {
                System.arraycopy(pixels, (y - 1) * width, pixels, y * width, width);
            } else {
                for (int rank = first; rank < Math.min(end, run.trace().ranks()); rank++) {
                    if (frame.isLogical()) {
                        voteBySteps(rank);
                    } else {
                        voteByTime(threads.locationAt(shared ? rank : middle));
                    }
                }
                count(end - first, pixels, y * width);
                painted = row;
            }
        }
        return pixels;
    }

    /** The functions that were painted, the one with the largest area first. */
    List<Function> functions() {
        return IntStream.range(0, areas.length)
                .filter(id -> areas[id] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(id -> -areas[id]))
                .map(id -> run.trace().definitions().function(id))
                .toList();
    }

    private void voteBySteps(int rank) {
        Steps steps = run.steps();
        int end = steps.operations().first(rank + 1);
        double stepWidth = width / frame.viewport().time().length();
        double gap = stepWidth < GAP_FROM ? 0 : Math.min(2.5, stepWidth / 14);
        for (int x = 0; x < width; ) {
            int operation = steps.firstFrom(rank, (int) position(x));
            if (operation == end) {
                return;
            }
            int step = steps.of(operation);
            int call = run.trace().actions().call(steps.operations().firstAction(operation));
            vote(Math.max(x, column(frame.x(step) + gap)), column(frame.x(step + 1) - gap), call);
            x = Math.max(x + 1, column(frame.x(step + 1)));
        }
    }

    /** Samples a location at the middle of each pixel. */
    private void voteByTime(int location) {
        Calls calls = run.trace().calls();
        if (location == ThreadRows.NONE) {
            return;
        }
        long origin = run.trace().summary().start();
        for (int x = 0; x < width; ) {
            long time = origin + (long) position(x);
            int next = calls.firstFrom(location, time + 1);
            int call = next == calls.first(location) ? Calls.NONE : calls.around(next - 1, time);
            boolean isLast = next == calls.first(location + 1);
            if (isLast && call == Calls.NONE) {
                return;
            }
            long until = Math.min(
                    isLast ? Long.MAX_VALUE : calls.start(next), call == Calls.NONE ? Long.MAX_VALUE : calls.end(call));
            int to = Math.max(x + 1, column(frame.x(until - origin)));
            vote(x, to, call);
            x = to;
        }
    }

    private double position(int column) {
        return frame.position(frame.left() + column + 0.5);
    }

    /** The first column whose middle is at or right of x. */
    private int column(double x) {
        return (int) Math.max(0, Math.min(width, Math.ceil(x - frame.left() - 0.5)));
    }

    private void vote(int from, int to, int call) {
        if (from < to) {
            int function =
                    run.trace().definitions().functionOf(run.trace().calls().path(call));
            votes[colourOfFunction[function]][from]++;
            votes[colourOfFunction[function]][to]--;
            areas[function] += to - from;
        }
    }

    /** Turns the votes into a row, paler where some of its ranks are idle. */
    private void count(int ranks, int[] pixels, int offset) {
        int[] most = new int[width];
        int[] total = new int[width];
        for (int colour = 0; colour < votes.length; colour++) {
            int count = 0;
            for (int x = 0; x < width; x++) {
                count += votes[colour][x];
                total[x] += count;
                if (count > most[x]) {
                    most[x] = count;
                    pixels[offset + x] = Palette.FUNCTIONS[colour];
                }
            }
            Arrays.fill(votes[colour], 0);
        }
        for (int x = 0; x < width; x++) {
            if (total[x] > 0 && total[x] < ranks) {
                pixels[offset + x] = Colours.mix(Palette.PAPER, pixels[offset + x], 0.25 + 0.75 * total[x] / ranks);
            }
        }
    }
}
