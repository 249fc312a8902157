package org.commglyph.chart.cells;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.ThreadRows;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The intervals as pixels. A pixel that covers several ranks shows the colour that most of them have, or a scale's
 * highest.
 */
public final class Backdrop {
    /** Rows and steps of at least this many pixels get a gap between them. */
    static final int GAP_FROM = 6;
    /** So many rows of pixels are one task. */
    static final int BAND = 32;
    /** Finding a rank's first interval costs as much as painting so many. */
    private static final int SEARCH = 8;

    private static final double PALE = 0.35;

    private final Scene scene;
    private final Frame frame;
    private final Colouring colouring;
    private final long[] areaOfKey;

    /** Casts the votes of some rows, and returns how many could have been cast. */
    interface Poll {
        int ask(int first, int end, Votes votes);
    }

    public Backdrop(Scene scene, Colouring colouring) {
        this.scene = scene;
        this.colouring = colouring;
        frame = scene.frame();
        areaOfKey = new long[colouring.keyCount()];
    }

    /** About how many intervals it takes to paint one row. */
    public double costOfRow(Span wholeTime) {

        Trace trace = scene.trace();
        double intervals = frame.isLogical()
                ? scene.run().steps().moves().count()
                : 2.0 * trace.calls().count();
        double inView =
                intervals / Math.max(1, trace.ranks()) * frame.viewport().time().length() / wholeTime.length();
        return SEARCH + (colouring.scale().isPresent() ? inView : Math.min(frame.plotWidth(), inView));
    }

    /** Of the rows that share a row of pixels it asks at most {@code voters}: neighbours, as they lie in the store. */
    static Poll asking(int voters) {
        return (first, end, votes) -> {
            int asked = Math.min(voters, end - first);
            IntStream.range(first, first + asked).forEach(votes::addRow);
            return asked;
        };
    }

    public int[] paint(int voters, Progress progress) {
        return paint(progress, votes -> votes.addAreasTo(areaOfKey), asking(voters));
    }

    public int[] paint(Overview overview, Progress progress) {
        int[] columns = overview.columnsOf(frame);
        return paint(overview, progress, (first, end, votes) -> overview.vote(first, end, columns, votes));
    }

    /** With a digest's overview, which is of all ranks in their order, whatever the rows are. */
    public int[] paintAbridged(Overview overview, Progress progress) {
        int[] columns = overview.columnsOf(frame);
        return paint(overview, progress, (first, end, votes) -> {
            int rank = scene.rows().rank(first);
            boolean areInOrder = scene.rows().rank(end - 1) - rank == end - 1 - first;
            return overview.vote(rank, rank + (areInOrder ? end - first : 1), columns, votes);
        });
    }

    private int[] paint(Overview overview, Progress progress, Poll poll) {
        AtomicInteger shades = new AtomicInteger();
        int[] pixels = paint(
                progress,
                votes -> {
                    shades.accumulateAndGet(votes.colours(), (one, other) -> one | other);
                    votes.addAreasTo(areaOfKey);
                },
                poll);
        Arrays.setAll(
                areaOfKey, key -> areaOfKey[key] + (shades.get() >> colouring.shade(key) & 1) * overview.areas[key]);
        return pixels;
    }

    private int[] paint(Progress progress, Consumer<Votes> afterBand, Poll poll) {
        int[] pixels = new int[frame.plotWidth() * frame.plotHeight()];
        Arrays.fill(pixels, scene.palette().paper());
        Workers.forEach((frame.plotHeight() + BAND - 1) / BAND, "Drawing", progress, band -> {
            Votes votes = new Votes(scene, colouring);
            int bottom = Math.min(frame.plotHeight(), (band + 1) * BAND);
            if (frame.rowHeight() < 1) {
                IntStream.range(band * BAND, bottom).forEach(y -> paintShared(y, poll, votes, pixels));
            } else {
                paintSingle(band * BAND, bottom, poll, votes, pixels);
            }
            afterBand.accept(votes);
        });
        return pixels;
    }

    /** The row is paler where some of its ranks are idle, unless that would change a value. */
    private void paintShared(int y, Poll poll, Votes votes, int[] pixels) {
        int first = (int) Math.round(frame.row(Frame.TOP + y));
        int end = (int) Math.min(scene.rows().count(), Math.round(frame.row(Frame.TOP + y + 1)));
        int possible = first < end ? poll.ask(first, end, votes) : 0;
        int offset = y * frame.plotWidth();
        int paper = scene.palette().paper();
        votes.count((from, to, shade, cast) -> Arrays.fill(
                pixels,
                offset + from,
                offset + to,
                cast == possible || votes.highestWins
                        ? colouring.colour(shade)
                        : Colours.mix(paper, colouring.colour(shade), 0.25 + 0.75 * cast / possible)));
    }

    /** The share of a row that stays blank at its top and its bottom. */
    static double gap(Frame frame) {
        return frame.rowHeight() < GAP_FROM ? 0 : Math.min(0.14, (frame.isLogical() ? 3 : 1.5) / frame.rowHeight());
    }

    /** A rank that a digest leaves out is drawn from the poll, and pale. */
    private void paintSingle(int top, int bottom, Poll poll, Votes votes, int[] pixels) {
        int width = frame.plotWidth();
        double gap = gap(frame);
        ThreadRows threads = new ThreadRows(scene);
        long painted = -1;
        for (int y = top; y < bottom; y++) {
            double middle = frame.row(Frame.TOP + y + 0.5);
            int row = (int) middle;
            boolean isBlank = row >= scene.rows().count() || middle - row < gap || row + 1 - middle < gap;
            int location = isBlank ? ThreadRows.NONE : threads.locationAt(middle);
            int offset = y * width;
            if (location != ThreadRows.NONE && PairIds.pack(row, location) == painted) {
                System.arraycopy(pixels, offset - width, pixels, offset, width);
            } else if (location != ThreadRows.NONE
                    && !scene.trace().hasCallsOf(scene.rows().rank(row))) {
                poll.ask(row, row + 1, votes);
                votes.count((from, to, shade, cast) -> Arrays.fill(
                        pixels,
                        offset + from,
                        offset + to,
                        Colours.mix(scene.palette().paper(), colouring.colour(shade), PALE)));
            } else if (location != ThreadRows.NONE) {
                if (frame.isLogical()) {
                    votes.addRow(row);
                } else {
                    votes.addTimes(location, scene.rows().lane(row));
                }
                votes.count((from, to, shade, cast) ->
                        Arrays.fill(pixels, offset + from, offset + to, colouring.colour(shade)));
            }
            painted = PairIds.pack(row, location);
        }
    }

    /** The keys that were painted, the one with the largest area first. A scale's levels are not among them. */
    public List<Key> keys() {
        return IntStream.range(0, areaOfKey.length)
                .filter(id -> areaOfKey[id] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(id -> -areaOfKey[id]))
                .map(colouring::key)
                .filter(key -> !key.name().isEmpty())
                .toList();
    }
}
