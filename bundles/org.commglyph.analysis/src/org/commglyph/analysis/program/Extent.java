package org.commglyph.analysis.program;

import java.util.BitSet;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Function;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The part of each rank's life that counts: from the last end of MPI_Init to MPI_Finalize, less a stretch at either end
 * in which recording is switched off.
 */
public final class Extent {
    private final Trace trace;
    private final Calls calls;
    private final long[] begins;
    private final long[] ends;

    /** The ranks whose begin is the end of MPI_Init. Any other may have been at work before its first call. */
    private final BitSet initialised;

    /** The ranks that end by MPI_Finalize, and those that end as recording is switched off. */
    private final BitSet finalised;

    private final BitSet switchedOff;
    private final long firstBegin;
    private final long runStart;
    private final long runEnd;

    public Extent(Trace trace, Kept all) {
        this.trace = trace;
        calls = trace.calls();
        Kept kept = all.within("extent");
        begins = kept.longArray("begins", trace.ranks());
        ends = kept.longArray("ends", trace.ranks());
        initialised = kept.bits("initialised");
        finalised = kept.bits("finalised");
        switchedOff = kept.bits("switchedOff");
        if (kept.isNew()) {
            int[] ranks = active().toArray();
            Workers.forRanks(ranks.length, "", Progress.NONE, at -> bound(ranks[at]));
        }
        firstBegin = active().mapToLong(rank -> begins[rank]).min().orElse(0);
        long lastBegin =
                initialised.stream().mapToLong(rank -> begins[rank]).max().orElse(firstBegin);
        runStart = active().allMatch(rank -> finish(rank) > lastBegin) ? lastBegin : firstBegin;
        runEnd = active().mapToLong(this::finish).max().orElse(0);
    }

    /** The ranks whose main threads have calls. */
    public IntStream active() {
        Locations locations = trace.locations();
        return IntStream.range(0, trace.ranks())
                .filter(rank -> locations.first(rank) < locations.first(rank + 1)
                        && calls.first(locations.first(rank)) < calls.first(locations.first(rank) + 1));
    }

    private void bound(int rank) {
        int first = calls.first(trace.locations().first(rank));
        int last = calls.first(trace.locations().first(rank) + 1) - 1;
        IntPredicate isQuiet = call -> !trace.function(call).role().isMpi()
                || trace.function(call).role().compareTo(Role.FILE) >= 0;
        boolean isWithinMpi = trace.habits().contains(Habit.WITHIN_MPI);
        // Among chares, a processor's row may hold nothing else than the pause.
        IntPredicate isOff = call -> !trace.isCharm() && trace.function(call).equals(Function.SWITCHED_OFF);
        OptionalLong init = IntStream.rangeClosed(first, last)
                .takeWhile(isQuiet)
                .filter(call -> trace.function(call).isInit() || isOff.test(call))
                .mapToLong(calls::end)
                .max();
        begins[rank] = init.orElse(calls.start(first));

        OptionalInt end = IntStream.iterate(last, call -> call >= first, call -> call - 1)
                .takeWhile(isQuiet)
                .filter(call -> trace.function(call).isFinalize()
                        || isOff.test(call) && calls.start(call) >= begins[rank]
                        || isWithinMpi && trace.function(call).role() == Role.PAUSE && call == last)
                .min();
        ends[rank] = Math.max(
                begins[rank],
                end.isPresent()
                        ? calls.start(end.getAsInt())
                        : calls.lastEnd(trace.locations().first(rank)));
        synchronized (this) {
            initialised.set(rank, init.isPresent() || isWithinMpi);
            switchedOff.set(rank, end.stream().anyMatch(isOff));
            finalised.set(rank, end.isPresent() && !switchedOff.get(rank));
        }
    }

    public long begin(int rank) {
        return Math.max(runStart, begins[rank]);
    }

    public long finish(int rank) {
        return ends[rank];
    }

    boolean isInitialised(int rank) {
        return initialised.get(rank);
    }

    public boolean isFinalised(int rank) {
        return finalised.get(rank);
    }

    /** Whether it ends as recording is switched off. */
    public boolean isSwitchedOff(int rank) {
        return switchedOff.get(rank);
    }

    /** How long before the run the first rank left MPI_Init. */
    public long startUp() {
        return runStart - firstBegin;
    }

    public long length() {
        return runEnd - runStart;
    }

    public long runStart() {
        return runStart;
    }

    public long runEnd() {
        return runEnd;
    }
}
