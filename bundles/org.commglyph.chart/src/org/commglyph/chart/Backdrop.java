package org.commglyph.chart;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.chart.draw.Colours;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Workers;

/** The intervals as pixels. A pixel that covers several ranks shows the colour that most of them have. */
final class Backdrop {
    /** Rows and steps of at least this many pixels get a gap between them. */
    static final int GAP_FROM = 6;

    /** So many rows of pixels are one task. */
    static final int BAND = 32;

    /** Finding a rank's first interval costs as much as painting so many. */
    private static final int SEARCH = 8;

    private final Run run;
    private final Frame frame;
    private final int[] colourOfPath;
    private final long[] areaOfPath;

    /** Casts the votes of some ranks, and returns how many could have been cast. */
    interface Poll {
        int ask(int first, int end, Votes votes);
    }

    Backdrop(Run run, Frame frame, int[] colourOfPath) {
        this.run = run;
        this.frame = frame;
        this.colourOfPath = colourOfPath;
        areaOfPath = new long[colourOfPath.length];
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

    /** Of the ranks that share a row of pixels it asks at most {@code voters}: neighbours, as they lie in the store. */
    static Poll asking(int voters) {
        return (first, end, votes) -> {
            int asked = Math.min(voters, end - first);
            IntStream.range(first, first + asked).forEach(votes::addRank);
            return asked;
        };
    }

    int[] paint(int voters, Progress progress) {
        return paint(progress, votes -> votes.addAreasTo(areaOfPath), asking(voters));
    }

    int[] paint(Overview overview, Progress progress) {
        int[] columns = overview.columnsOf(frame);
        AtomicInteger colours = new AtomicInteger();
        int[] pixels = paint(
                progress,
                votes -> colours.accumulateAndGet(votes.colours(), (one, other) -> one | other),
                (first, end, votes) -> overview.vote(first, end, columns, votes));
        Arrays.setAll(areaOfPath, path -> (colours.get() >> colourOfPath[path] & 1) * overview.areas[path]);
        return pixels;
    }

    private int[] paint(Progress progress, Consumer<Votes> afterBand, Poll poll) {
        int[] pixels = new int[frame.plotWidth() * frame.plotHeight()];
        Arrays.fill(pixels, Palette.PAPER);
        Workers.forEach((frame.plotHeight() + BAND - 1) / BAND, "Drawing", progress, band -> {
            Votes votes = new Votes(run, frame, colourOfPath);
            int bottom = Math.min(frame.plotHeight(), (band + 1) * BAND);
            if (frame.rowHeight() < 1) {
                IntStream.range(band * BAND, bottom).forEach(y -> paintShared(y, poll, votes, pixels));
            } else {
                paintSingle(band * BAND, bottom, votes, pixels);
            }
            afterBand.accept(votes);
        });
        return pixels;
    }

    /** The row is paler where some of its ranks are idle. */
    private void paintShared(int y, Poll poll, Votes votes, int[] pixels) {
        int first = (int) Math.round(frame.rank(Frame.TOP + y));
        int end = (int) Math.min(run.trace().ranks(), Math.round(frame.rank(Frame.TOP + y + 1)));
        int possible = first < end ? poll.ask(first, end, votes) : 0;
        int offset = y * frame.plotWidth();
        votes.count((x, colour, cast) -> pixels[offset + x] = cast == possible
                ? Palette.FUNCTIONS[colour]
                : Colours.mix(Palette.PAPER, Palette.FUNCTIONS[colour], 0.25 + 0.75 * cast / possible));
    }

    private void paintSingle(int top, int bottom, Votes votes, int[] pixels) {
        int width = frame.plotWidth();
        double gap =
                frame.rowHeight() < GAP_FROM ? 0 : Math.min(0.14, (frame.isLogical() ? 3 : 1.5) / frame.rowHeight());
        ThreadRows threads = new ThreadRows(run.trace(), frame);
        for (int y = top, painted = ThreadRows.NONE; y < bottom; y++) {
            double middle = frame.rank(Frame.TOP + y + 0.5);
            int rank = (int) middle;
            boolean isBlank = rank >= run.trace().ranks() || middle - rank < gap || rank + 1 - middle < gap;
            int row = isBlank ? ThreadRows.NONE : frame.isLogical() ? rank : threads.locationAt(middle);
            int offset = y * width;
            if (row != ThreadRows.NONE && row == painted) {
                System.arraycopy(pixels, offset - width, pixels, offset, width);
            } else if (row != ThreadRows.NONE) {
                IntConsumer add = frame.isLogical() ? votes::addRank : votes::addTimes;
                add.accept(row);
                votes.count((x, colour, cast) -> pixels[offset + x] = Palette.FUNCTIONS[colour]);
            }
            painted = row;
        }
    }

    /** The functions that were painted, the one with the largest area first. */
    List<Function> functions() {
        Definitions definitions = run.trace().definitions();
        long[] areas = new long[definitions.functionCount()];
        IntStream.range(0, areaOfPath.length).forEach(path -> areas[definitions.functionOf(path)] += areaOfPath[path]);
        return IntStream.range(0, areas.length)
                .filter(id -> areas[id] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(id -> -areas[id]))
                .map(definitions::function)
                .toList();
    }
}
