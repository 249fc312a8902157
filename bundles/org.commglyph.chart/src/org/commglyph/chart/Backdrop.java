package org.commglyph.chart;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Workers;

/** The intervals as pixels. A pixel that covers several ranks shows the colour that most of them have. */
final class Backdrop {
    /** Rows and steps of at least this many pixels get a gap between them. */
    static final int GAP_FROM = 6;

    /** So many rows of pixels are one task. */
    private static final int BAND = 32;

    /** Finding a rank's first interval costs as much as painting so many. */
    private static final int SEARCH = 8;

    private final Run run;
    private final Frame frame;
    private final int voters;
    private final int[] colourOfPath;
    private final long[] areaOfFunction;

    /** Of the ranks that share a row of pixels, at most {@code voters} are asked. */
    Backdrop(Run run, Frame frame, int voters) {
        this.run = run;
        this.frame = frame;
        this.voters = voters;
        Definitions definitions = run.trace().definitions();
        int[] colours = IntStream.range(0, definitions.functionCount())
                .map(id -> Palette.indexOf(definitions.function(id)))
                .toArray();
        colourOfPath = IntStream.range(0, definitions.pathCount())
                .map(path -> colours[definitions.functionOf(path)])
                .toArray();
        areaOfFunction = new long[colours.length];
    }

    /** About how many intervals it takes to paint one rank in a frame. */
    static double costOfRank(Run run, Frame frame, Span wholeTime) {
        double intervals = frame.isLogical()
                ? run.steps().operations().count()
                : 2.0 * run.trace().calls().count();
        double inView = intervals
                / Math.max(1, run.trace().ranks())
                * frame.viewport().time().length()
                / wholeTime.length();
        return SEARCH + Math.min(frame.plotWidth(), inView);
    }

    int[] paint(Progress progress) {
        int[] pixels = new int[frame.plotWidth() * frame.plotHeight()];
        Arrays.fill(pixels, Palette.PAPER);
        Workers.forEach((frame.plotHeight() + BAND - 1) / BAND, "Drawing", progress, band -> {
            Votes votes = new Votes(run, frame, colourOfPath);
            paintRows(band * BAND, Math.min(frame.plotHeight(), (band + 1) * BAND), votes, pixels);
            synchronized (areaOfFunction) {
                for (int path = 0; path < colourOfPath.length; path++) {
                    areaOfFunction[run.trace().definitions().functionOf(path)] += votes.areas[path];
                }
            }
        });
        return pixels;
    }

    private void paintRows(int top, int bottom, Votes votes, int[] pixels) {
        int width = frame.plotWidth();
        double gap =
                frame.rowHeight() < GAP_FROM ? 0 : Math.min(0.14, (frame.isLogical() ? 3 : 1.5) / frame.rowHeight());
        ThreadRows threads = new ThreadRows(run.trace(), frame);
        boolean shared = frame.rowHeight() < 1;
        int painted = Integer.MIN_VALUE;
        for (int y = top; y < bottom; y++) {
            double middle = frame.rank(Frame.TOP + y + 0.5);
            int first = (int) (shared ? Math.round(frame.rank(Frame.TOP + y)) : middle);
            int end =
                    Math.min(run.trace().ranks(), shared ? (int) Math.round(frame.rank(Frame.TOP + y + 1)) : first + 1);
            if (first >= end || !shared && (middle - first < gap || first + 1 - middle < gap)) {
                painted = Integer.MIN_VALUE;
                continue;
            }
            int row = shared || frame.isLogical() ? first : threads.locationAt(middle);
            if (row == painted) {
                System.arraycopy(pixels, (y - 1) * width, pixels, y * width, width);
                continue;
            }
            // Neighbours lie side by side in the store, so a sample is a run of them.
            int asked = Math.min(voters, end - first);
            for (int rank = first; rank < first + asked; rank++) {
                int location = frame.isLogical() ? ThreadRows.NONE : threads.locationAt(shared ? rank : middle);
                if (frame.isLogical()) {
                    votes.addSteps(rank);
                } else if (location != ThreadRows.NONE) {
                    votes.addTimes(location);
                }
            }
            votes.count(asked, pixels, y * width);
            painted = row;
        }
    }

    /** The functions that were painted, the one with the largest area first. */
    List<Function> functions() {
        return IntStream.range(0, areaOfFunction.length)
                .filter(id -> areaOfFunction[id] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(id -> -areaOfFunction[id]))
                .map(id -> run.trace().definitions().function(id))
                .toList();
    }
}
