package org.commglyph.builder;

import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Corrects the ranks' clocks. Constant offsets are tried first. Where none fit, the run is cut into 2, 4, 8... windows,
 * each gets offsets of its own, and the line through them takes out the drift.
 */
final class Synchroniser {
    private static final int MOST_SEGMENTS = 64;

    /** A segment needs about so many records of each rank. */
    private static final int RECORDS = 16;

    /** Only the tightest bounds are kept, and a correction may make others the tightest. */
    private static final int MOST_ROUNDS = 4;

    /** Each fit of some windows takes out part of the drift within them, and so lets the next one fit better. */
    private static final int FITS = 8;

    /** Clocks that are off by over so many nanoseconds were never synchronised, and say nothing of each other. */
    private static final long UNRELATED = 1_000_000;

    private final Repair repair;
    private final Records records;
    private final Scratch scratch;
    private final Progress progress;
    private final int segments;

    /** @param correction empty if the times stay as they are */
    record Result(Clocks clocks, Optional<Correction> correction) {}

    private Synchroniser(Repair repair, Records records, Progress progress) {
        this.repair = repair;
        this.records = records;
        this.progress = progress;
        scratch = records.scratch;
        segments = Integer.highestOneBit(Math.max(
                2, Math.min(MOST_SEGMENTS, records.size() / Math.max(1, records.ranks()) / RECORDS)));
    }

    static Result of(Repair repair, Records matched, Progress progress) {
        return new Synchroniser(repair, matched, progress).run();
    }

    /** Whether the recorded times contradict nothing. */
    static boolean agree(Repair repair, Records matched) {
        Correction none = new Correction(matched.ranks(), matched.scratch);
        return new ClockBounds(matched, repair)
                        .misfit(none, !repair.habits().contains(Habit.SIMULATES))
                        .count()
                == 0;
    }

    /** The clocks by what is recorded, if that says something of them and inferred messages contradict it. */
    static Optional<Correction> refuting(Repair repair, Records guessed, Progress progress) {
        Synchroniser all = new Synchroniser(repair, guessed, progress);
        Correction clocks = all.run().correction().orElseGet(() -> new Correction(guessed.ranks(), all.scratch));
        ClockBounds bounds = all.newBounds();
        boolean areKnown = repair.habits().contains(Habit.SIMULATES) || bounds.joinAllRanks();
        return Optional.of(clocks)
                .filter(any -> areKnown
                        && bounds.misfit(clocks, true).count()
                                > bounds.misfit(clocks, false).count());
    }

    private Correction startingFrom(long[] offsets) {
        Correction correction = new Correction(records.ranks(), scratch);
        correction.shift(offsets);
        return correction;
    }

    private ClockBounds newBounds() {
        return new ClockBounds(records, repair);
    }

    /** Inferred messages count only if they contradict nothing. A simulator has one clock, which is never wrong. */
    private Result run() {
        boolean agree = agree(repair, records);
        if (agree || repair.habits().contains(Habit.SIMULATES)) {
            return new Result(Clocks.asRecorded(agree), Optional.empty());
        }
        ClockBounds bounds = newBounds();
        ClockBounds.Misfit recorded = bounds.misfit(new Correction(records.ranks(), scratch), false);
        long[] guess = recorded.worst() > UNRELATED ? bounds.aligningEnds() : new long[records.ranks()];
        Correction correction = startingFrom(guess);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            bounds.gather(correction, true, 1);
            Optional<long[]> moves = overAll(bounds, correction).solve(0);
            if (moves.isEmpty()) {
                break;
            }
            correction.shift(moves.get());
            if (bounds.misfit(correction, true).count() == 0) {
                return new Result(correction.describe(0), Optional.of(correction));
            }
        }
        return byRecorded(startingFrom(guess), recorded);
    }

    /** A correction that leaves more contradictions than it found has followed wrong matches, and is dropped. */
    private Result byRecorded(Correction correction, ClockBounds.Misfit before) {
        ClockBounds rough = newBounds();
        rough.gather(correction, false, 1);
        correction.shift(overAll(rough, correction).nearest(rough.worst(correction)));
        // Only now do the bounds' moments come from about one clock.
        ClockBounds bounds = newBounds();
        ClockBounds.Misfit misfit = bounds.misfit(correction, false);
        for (int round = 0; round < MOST_ROUNDS && misfit.count() > 0; round++) {
            bounds.gather(correction, false, segments);
            Optional<long[]> moves = overAll(bounds, correction).solve(0);
            if (moves.isEmpty()) {
                followDrift(bounds, correction);
            }
            correction.shift(moves.orElseGet(() -> overAll(bounds, correction).nearest(bounds.worst(correction))));
            long worst = misfit.worst();
            misfit = bounds.misfit(correction, false);
            if (moves.isEmpty() && misfit.worst() > worst / 2) {
                break;
            }
        }
        return misfit.count() > before.count() || before.count() == 0
                ? new Result(Clocks.asRecorded(before.count() == 0), Optional.empty())
                : new Result(correction.describe(misfit.worst()), Optional.of(correction));
    }

    private Offsets overAll(ClockBounds bounds, Correction correction) {
        return new Offsets(bounds, bounds.size(), bound -> bound, correction, scratch, progress);
    }

    private void followDrift(ClockBounds bounds, Correction correction) {
        if (!correction.drifts()) {
            LongSummaryStatistics moments = IntStream.range(0, bounds.size())
                    .mapToLong(bounds.moments::get)
                    .summaryStatistics();
            correction.allowDrift(moments.getMin(), moments.getMax(), segments);
        }
        long misfit = bounds.worst(correction);
        for (int windows = 2; windows <= segments && misfit > 0; windows *= 2) {
            long before = Long.MAX_VALUE;
            for (int fit = 0; fit < FITS && misfit > 0 && misfit < Threshold.NEARLY_ALL * before; fit++) {
                before = misfit;
                fit(bounds, correction, windows, misfit);
                misfit = bounds.worst(correction);
            }
        }
    }

    private void fit(ClockBounds bounds, Correction correction, int windows, long misfit) {
        try (Scratch room = scratch.temporary()) {
            Buckets byWindow = Buckets.sort(
                    bounds.size(), windows, bound -> correction.windowOf(bounds.moments.get(bound), windows), room);
            LongColumn moves = room.longs();
            for (int window = 0; window < windows; window++) {
                int first = byWindow.start(window);
                LongStream.of(new Offsets(
                                        bounds,
                                        byWindow.size(window),
                                        at -> byWindow.item(first + at),
                                        correction,
                                        room,
                                        progress)
                                .nearest(misfit))
                        .forEach(moves::add);
            }
            correction.bend(moves, windows);
        }
    }
}
