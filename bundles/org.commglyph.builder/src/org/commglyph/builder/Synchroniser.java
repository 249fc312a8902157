package org.commglyph.builder;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.builder.ClockEvidence.Misfit;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Correction;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Corrects the ranks' clocks. Constant offsets are tried first. Where none fit, the run is cut into 2, 4, 8... windows,
 * each gets offsets of its own, and the line through them takes out the drift.
 */
final class Synchroniser {
    /** So each window is a chore of its own. */
    private static final int MOST_SEGMENTS = Workers.TASKS;

    /** A segment needs about so many records of each rank. */
    private static final int RECORDS = 16;

    /** Only the tightest bounds are kept, and a correction may make others the tightest. */
    private static final int MOST_ROUNDS = 4;

    /** Each fit of some windows takes out part of the drift within them, and so lets the next one fit better. */
    private static final int FITS = 8;

    /** Clocks that are off by over so many nanoseconds were never synchronised, and say nothing of each other. */
    private static final long UNRELATED = 1_000_000;

    static final String TASK = "Aligning the clocks";

    /** The offsets that align the ends of collectives are the median of so many. */
    private static final int SAMPLE = 15;

    private final int ranks;
    private final boolean isSimulated;
    private final List<ClockEvidence> slabs;
    private final Scratch scratch;
    private final Progress progress;
    private final int segments;
    private final Kept chores;
    /** Over the slabs or the windows. All tasks of a crew make the same, so this names their chores. */
    private int passes;

    /** @param correction empty if the times stay as they are */
    record Result(Clocks clocks, Optional<Correction> correction) {}

    Synchroniser(Set<Habit> habits, List<? extends Sections> shards, Kept chores, Progress progress) {
        this.chores = chores;
        isSimulated = habits.contains(Habit.SIMULATES);
        ranks = shards.get(0).ints("ranks.firstAction").size() - 1;
        scratch = chores.scratch();
        this.progress = progress;
        slabs = shards.stream().map(ClockEvidence::new).toList();
        long actions = slabs.stream().mapToLong(ClockEvidence::actions).sum();
        segments = Integer.highestOneBit((int)
                Math.max(2, Math.min(MOST_SEGMENTS, actions / Math.max(1, ranks) / RECORDS)));
    }

    /** Whether the recorded times contradict nothing. */
    boolean agree() {
        return agree(misfit(asRecorded()));
    }

    /** What is inferred in a simulation says nothing against its one clock. */
    private boolean agree(Misfit recorded) {
        return recorded.count() == 0 && (recorded.inferred() == 0 || isSimulated);
    }

    /** The clocks by what is recorded, if that says something of them and inferred messages contradict it. */
    Optional<Correction> refuting() {
        if (!isSimulated && ofAllRanks().findAny().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(run().correction().orElseGet(this::asRecorded))
                .filter(clocks -> misfit(clocks).inferred() > 0);
    }

    Misfit misfit(Correction correction) {
        return nextPass()
                .inRanges(
                        "misfit",
                        slabs.size(),
                        TASK,
                        progress,
                        (first, end, own) -> own.value(
                                "misfit",
                                Misfit.class,
                                () -> slabs.subList(first, end).stream()
                                        .map(slab -> slab.misfit(correction))
                                        .reduce(Misfit.NONE, Misfit::plus)))
                .stream()
                .reduce(Misfit.NONE, Misfit::plus);
    }

    private Kept nextPass() {
        return chores.within(Integer.toString(passes++));
    }

    private Correction asRecorded() {
        return new Correction(ranks, scratch);
    }

    private Correction startingFrom(long[] offsets) {
        Correction correction = asRecorded();
        correction.shift(offsets);
        return correction;
    }

    private ClockBounds newBounds() {
        return new ClockBounds(slabs, ranks, scratch);
    }

    /** For each collective in which every rank waits for every other, when each leaves it. */
    private Stream<IntToLongFunction> ofAllRanks() {
        return slabs.stream()
                .map(slab -> slab.collectives)
                .flatMap(all -> IntStream.range(0, all.count())
                        .filter(each -> all.joins(each, ranks))
                        .<IntToLongFunction>mapToObj(each -> rank -> all.departures
                                .times()
                                .get(all.departures.ranks().start(each) + rank)));
    }

    /** Ranks leave a collective at about one time. These offsets make all do so, in the median of some of them. */
    private long[] aligningEnds() {
        long count = ofAllRanks().count();
        List<IntToLongFunction> sample = LongStream.range(0, Math.min(SAMPLE, count))
                .mapToObj(at -> ofAllRanks()
                        .skip(at * count / Math.min(SAMPLE, count))
                        .findFirst()
                        .orElseThrow())
                .toList();
        return IntStream.range(0, ranks)
                .mapToLong(rank -> sample.stream()
                        .mapToLong(ends -> ends.applyAsLong(0) - ends.applyAsLong(rank))
                        .sorted()
                        .skip(sample.size() / 2)
                        .findFirst()
                        .orElse(0))
                .toArray();
    }

    /** Inferred messages count only if they contradict nothing. A simulator has one clock, which is never wrong. */
    Result run() {
        Misfit recorded = misfit(asRecorded());
        if (agree(recorded) || isSimulated) {
            return new Result(Clocks.asRecorded(agree(recorded)), Optional.empty());
        }
        ClockBounds bounds = newBounds();
        long[] guess = recorded.worst() > UNRELATED ? aligningEnds() : new long[ranks];
        Correction correction = startingFrom(guess);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            bounds.gather(correction, new ClockBounds.Choice(true, 1, ClockEvidence.OPEN), nextPass(), progress);
            Optional<long[]> moves = overAll(bounds).solve(progress);
            if (moves.isEmpty()) {
                break;
            }
            correction.shift(moves.get());
            if (agree(misfit(correction))) {
                return new Result(correction.describe(0), Optional.of(correction));
            }
        }
        return byRecorded(startingFrom(guess), recorded);
    }

    /** A correction that leaves more contradictions than it found has followed wrong matches, and is dropped. */
    private Result byRecorded(Correction correction, Misfit before) {
        if (before.count() == 0) {
            return new Result(Clocks.asRecorded(true), Optional.empty());
        }
        ClockBounds rough = newBounds();
        long roughly =
                rough.gather(correction, new ClockBounds.Choice(false, 1, ClockEvidence.OPEN), nextPass(), progress);
        correction.shift(overAll(rough).nearest(roughly, progress));
        // Only now do the bounds' moments come from about one clock.
        ClockBounds bounds = newBounds();
        Misfit misfit = misfit(correction);
        for (int round = 0; round < MOST_ROUNDS && misfit.count() > 0; round++) {
            long worst = misfit.worst();
            // Later rounds add only what is contradicted, or nearly so.
            long missed = bounds.gather(
                    correction,
                    new ClockBounds.Choice(false, segments, round == 0 ? ClockEvidence.OPEN : worst),
                    nextPass(),
                    progress);

            Offsets constant = overAll(bounds);
            Optional<long[]> moves = constant.solve(progress);
            correction.shift(moves.orElseGet(() -> followDrift(bounds, constant, correction, missed)));
            misfit = misfit(correction);
            if (moves.isEmpty() && misfit.worst() > worst / 2) {
                break;
            }
        }
        return misfit.count() > before.count()
                ? new Result(Clocks.asRecorded(false), Optional.empty())
                : new Result(correction.describe(misfit.worst()), Optional.of(correction));
    }

    private Offsets overAll(ClockBounds bounds) {
        return new Offsets(bounds, bounds.size(), bound -> bound, scratch);
    }

    /**
     * Bends a correction, which misses the bounds by so much at first, until constant offsets can do the rest or it
     * gets no better. Returns those.
     */
    private long[] followDrift(ClockBounds bounds, Offsets constant, Correction correction, long atFirst) {
        if (!correction.drifts()) {
            LongSummaryStatistics moments = IntStream.range(0, bounds.size())
                    .mapToLong(bounds.rows.moments()::get)
                    .summaryStatistics();
            correction.allowDrift(moments.getMin(), moments.getMax(), segments);
        }
        long misfit = atFirst;
        for (int windows = 2; windows <= segments; windows *= 2) {
            try (Scratch room = scratch.temporary()) {
                IntFunction<Offsets> each = inWindows(bounds, correction, windows, room);
                long before = Long.MAX_VALUE;
                for (int fit = 0; fit < FITS && misfit < Threshold.NEARLY_ALL * before; fit++) {
                    before = misfit;
                    fit(windows, each, correction, misfit);
                    misfit = bounds.measure(correction);
                    Optional<long[]> rest = constant.solve(progress);
                    if (rest.isPresent()) {
                        return rest.get();
                    }
                }
            }
        }
        return constant.nearest(misfit, progress);
    }

    /** Those of a window are made when a chore first needs them. */
    private static IntFunction<Offsets> inWindows(
            ClockBounds bounds, Correction correction, int windows, Scratch room) {
        Buckets sorted = Buckets.sortOnAllCores(
                bounds.size(),
                windows,
                bound -> correction.windowOf(bounds.rows.moments().get(bound), windows),
                room);
        @Nullable Offsets[] made = new Offsets[windows];
        return window -> {
            int first = sorted.start(window);
            Offsets own = Objects.requireNonNullElseGet(
                    made[window], () -> new Offsets(bounds, sorted.size(window), at -> sorted.item(first + at), room));
            made[window] = own;
            return own;
        };
    }

    private void fit(int windows, IntFunction<Offsets> each, Correction correction, long misfit) {
        try (Scratch room = scratch.temporary()) {
            IntFunction<Progress> shares = Workers.sharesOf(progress, windows);
            correction.bend(nextPass().aside(room).inRanges("window", windows, TASK, progress, (window, end, own) -> {
                LongColumn moves = own.longs("moves");
                if (own.isNew()) {
                    LongStream.of(each.apply(window).nearest(misfit, shares.apply(window)))
                            .forEach(moves::add);
                }
                return moves;
            }));
        }
    }
}
