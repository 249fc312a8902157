package org.commglyph.jobs.show;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.jobs.Bags;
import org.commglyph.jobs.JobLog;
import org.commglyph.jobs.Jobs;
import org.commglyph.jobs.Reading;
import org.commglyph.jobs.Selection;
import org.commglyph.jobs.Submissions;
import org.commglyph.trace.text.Words;

/**
 * A row for each user, the busiest first, with bands for waiting, for running and for the bags. Any thread may draw it.
 */
public final class TimeGraph {
    /** The pixels of a row. */
    public static final int ROW = 24;

    private static final int WAITING = 0xFFEBA068;
    private static final int RUNNING = 0xFF5C93CC;

    private final Submissions submissions;
    private final JobLog log;
    private final int[] users;
    private final Span whole;

    public TimeGraph(Submissions submissions) {
        this.submissions = submissions;
        log = submissions.log();
        long[] counts = IntStream.range(0, log.users().size())
                .mapToLong(user -> -submissions.of(user).count())
                .toArray();
        users = counts.length == 0
                ? new int[] {Jobs.NONE}
                : IntStream.range(0, counts.length).toArray();
        IntArrays.mergeSort(users, (one, other) -> Long.compare(counts[one], counts[other]));
        LongSummaryStatistics extent = log.extent();
        whole = extent.getCount() == 0
                ? new Span(0, 1e9)
                : new Span(extent.getMin(), Math.max(extent.getMin() + 1e9, extent.getMax()));
    }

    public int rows() {
        return users.length;
    }

    /** {@link Jobs#NONE} for the one row of a log without users. */
    public int userOf(int row) {
        return users[row];
    }

    public Span whole() {
        return whole;
    }

    /** @param columns how finely time is cut */
    public Figure figure(Span time, int firstRow, int rowCount, int columns, Selection selection, Palette palette) {
        List<Figure.Block> blocks = new ArrayList<>();
        int end = Math.min(rows(), firstRow + rowCount);
        Jobs jobs = log.jobs();
        int tint = Colours.mix(palette.paper(), palette.accent(), 0.12);
        for (int row = firstRow; row < end; row++) {
            int user = users[row];
            Span marked = time.clamp(new Span(selection.from(), selection.to()));
            if (!selection.equals(Selection.ALL)
                    && (selection.user() == Jobs.NONE || selection.user() == user)
                    && marked.length() > 0) {
                blocks.add(new Figure.Block(marked, new Span(row, row + 1), tint, () -> "", () -> Link.NONE));
            }
            Bands ofJobs = new Bands(
                    log, time, columns, user, "job", submissions.of(user).toArray(), blocks);
            ofJobs.add(jobs::submit, jobs::start, new Span(row + 0.1, row + 0.36), WAITING, " waiting", false);
            ofJobs.add(jobs::start, jobs::end, new Span(row + 0.36, row + 0.66), RUNNING, " running", false);
            Bags bags = submissions.readings().get(log.hasExperiments() ? Reading.EXPERIMENT : Reading.USER);
            if (bags != null) {
                Bands ofBags =
                        new Bands(log, time, columns, user, "bag", bags.of(user).toArray(), blocks);
                Span line = Span.around(row + 0.8, 0);
                Span tick = new Span(row + 0.68, row + 0.92);
                ofBags.add(bags::submit, bags::completion, line, palette.muted(), " under way", false);
                ofBags.add(bags::submit, bags::submit, tick, palette.ink(), " submitted", true);
            }
        }
        return new Figure(
                new Axis.Dated(time, log.zone()),
                new Axis.Named(
                        "users " + (firstRow + 1) + " to " + end + " of " + Words.count(rows()) + ", by their jobs",
                        new Span(firstRow, firstRow + rowCount),
                        row -> row >= end ? "" : nameOf(log, users[row]),
                        false),
                blocks,
                List.of(
                        new Key("waiting", WAITING),
                        new Key("running", RUNNING),
                        new Key("a bag's submission", palette.ink()),
                        new Key("until it ends", palette.muted())));
    }

    private static String nameOf(JobLog log, int user) {
        return user == Jobs.NONE ? "all jobs" : log.users().get(user);
    }

    /**
     * Draws a user's jobs or bags. It joins those that share a column, so that a figure's size does not grow with the
     * jobs.
     */
    private record Bands(
            JobLog log, Span time, int columns, int user, String noun, int[] things, List<Figure.Block> blocks) {

        private int columnOf(long moment) {
            return (int) Math.max(0, Math.min(columns - 1, columns * time.shareOf(moment)));
        }

        void add(IntToLongFunction start, IntToLongFunction end, Span lane, int colour, String verb, boolean isPoint) {
            // Of the intervals that begin in each column: how many, the first start and the last end.
            int[] counts = new int[columns];
            long[] firsts = new long[columns];
            long[] lasts = new long[columns];

            for (int thing : things) {
                long from = start.applyAsLong(thing);
                long to = end.applyAsLong(thing);
                if (from != Jobs.UNKNOWN && (isPoint || to > from) && to >= time.from() && from <= time.to()) {
                    int column = columnOf(from);
                    firsts[column] = counts[column] == 0 ? from : Math.min(firsts[column], from);
                    lasts[column] = counts[column]++ == 0 ? to : Math.max(lasts[column], to);
                }
            }
            for (int column = 0; column < columns; ) {
                long first = firsts[column];
                long last = lasts[column];
                int count = counts[column++];
                for (; count > 0 && column <= columnOf(last); column++) {
                    last = counts[column] == 0 ? last : Math.max(last, lasts[column]);
                    count += counts[column];
                }
                if (count > 0) {
                    String what = nameOf(log, user) + ": " + Words.count(count, noun) + verb;
                    long until = last;
                    blocks.add(new Figure.Block(
                            time.clamp(new Span(first, last)),
                            lane,
                            colour,
                            () -> what + "\n" + log.dateOf(first) + (until == first ? "" : " to " + log.dateOf(until)),
                            () -> Link.NONE));
                }
            }
        }
    }
}
