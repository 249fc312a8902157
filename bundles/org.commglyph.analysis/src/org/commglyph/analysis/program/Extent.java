package org.commglyph.analysis.program;

import java.util.List;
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
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.work.Progress;

/**
 * The part of each rank's life that counts: from the last end of MPI_Init to MPI_Finalize, less a stretch at either end
 * in which recording is switched off.
 */
public final class Extent {
    private final Trace trace;
    private final Calls calls;
    private final Bounds bounds;
    private final long firstBegin;
    private final long runStart;
    private final long runEnd;

    /** For each of some ranks. Its marks are a sum of the constants. */
    private record Bounds(LongColumn begins, LongColumn ends, IntColumn marks) {
        /** Its begin is the end of MPI_Init. Any other rank may have been at work before its first call. */
        static final int INITIALISED = 1;

        /** It ends by MPI_Finalize, or else as recording is switched off. */
        static final int FINALISED = 2;

        static final int SWITCHED_OFF = 4;

        void add(long begin, long end, int mark) {
            begins.add(begin);
            ends.add(end);
            marks.add(mark);
        }

        boolean has(int rank, int mark) {
            return (marks.get(rank) & mark) != 0;
        }
    }

    public Extent(Trace trace, Kept all) {
        this.trace = trace;
        calls = trace.calls();
        Kept kept = all.within("extent");
        List<Bounds> some = kept.inRanges("bounds", trace.ranks(), "", Progress.NONE, this::boundsOf);
        bounds = new Bounds(
                kept.longs("begins", some.stream().map(Bounds::begins).toList()),
                kept.longs("ends", some.stream().map(Bounds::ends).toList()),
                kept.ints("marks", some.stream().map(Bounds::marks).toList()));
        firstBegin = active().mapToLong(bounds.begins::get).min().orElse(0);
        long lastBegin = active().filter(this::isInitialised)
                .mapToLong(bounds.begins::get)
                .max()
                .orElse(firstBegin);
        runStart = active().allMatch(rank -> finish(rank) > lastBegin) ? lastBegin : firstBegin;
        runEnd = active().mapToLong(this::finish).max().orElse(0);
    }

    /** The ranks whose main threads have calls. */
    public IntStream active() {
        return active(0, trace.ranks());
    }

    /** Those from one rank up to another. */
    public IntStream active(int first, int end) {
        return IntStream.range(first, end).filter(this::isActive);
    }

    private boolean isActive(int rank) {
        Locations locations = trace.locations();
        return locations.first(rank) < locations.first(rank + 1)
                && calls.first(locations.first(rank)) < calls.first(locations.first(rank) + 1);
    }

    private Bounds boundsOf(int first, int end, Kept own) {
        Bounds some = new Bounds(own.longs("begins"), own.longs("ends"), own.ints("marks"));
        for (int rank = first; own.isNew() && rank < end; rank++) {
            if (isActive(rank)) {
                bound(rank, some);
            } else {
                some.add(0, 0, 0);
            }
        }
        return some;
    }

    private void bound(int rank, Bounds into) {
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
        long begin = init.orElse(calls.start(first));

        OptionalInt end = IntStream.iterate(last, call -> call >= first, call -> call - 1)
                .takeWhile(isQuiet)
                .filter(call -> trace.function(call).isFinalize()
                        || isOff.test(call) && calls.start(call) >= begin
                        || isWithinMpi && trace.function(call).role() == Role.PAUSE && call == last)
                .min();
        into.add(
                begin,
                Math.max(
                        begin,
                        end.isPresent()
                                ? calls.start(end.getAsInt())
                                : calls.lastEnd(trace.locations().first(rank))),
                (init.isPresent() || isWithinMpi ? Bounds.INITIALISED : 0)
                        + (end.isEmpty() ? 0 : isOff.test(end.getAsInt()) ? Bounds.SWITCHED_OFF : Bounds.FINALISED));
    }

    public long begin(int rank) {
        return Math.max(runStart, bounds.begins.get(rank));
    }

    public long finish(int rank) {
        return bounds.ends.get(rank);
    }

    boolean isInitialised(int rank) {
        return bounds.has(rank, Bounds.INITIALISED);
    }

    public boolean isFinalised(int rank) {
        return bounds.has(rank, Bounds.FINALISED);
    }

    /** Whether it ends as recording is switched off. */
    public boolean isSwitchedOff(int rank) {
        return bounds.has(rank, Bounds.SWITCHED_OFF);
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
