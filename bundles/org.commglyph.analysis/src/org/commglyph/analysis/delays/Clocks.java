package org.commglyph.analysis.delays;

import java.util.BitSet;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Function;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/**
 * The ranks' times on one clock, and the part of each rank's life that counts: from the last end of MPI_Init to
 * MPI_Finalize, less a stretch at either end in which tracing is disabled.
 */
public final class Clocks {
    private final Trace trace;
    private final Calls calls;
    private final boolean agree;
    private final boolean areCorrected;
    private final long[] offsets;
    private final long slack;
    /** By each rank's own clock. */
    private final long[] begins;

    private final long[] ends;
    /** The ranks whose begin is the end of MPI_Init. Any other may have been at work before its first call. */
    private final BitSet initialised = new BitSet();

    private final long firstBegin;
    private final long runStart;
    private final long runEnd;

    /** Chares and simulated ranks have no clocks of their own to correct. */
    Clocks(Trace trace, Meetings meetings, boolean corrects, Scratch scratch, Progress progress) {
        this.trace = trace;
        calls = trace.calls();
        boolean isSimulated = trace.summary().origin().isSimulated();
        agree = isSimulated
                ? trace.summary().count(Damage.Kind.BACKWARD_MESSAGE) == 0
                : Offsets.areNeedless(trace, meetings);
        areCorrected = corrects && !agree && !isSimulated && !trace.isByChare();
        Offsets.Estimate estimate = areCorrected
                ? Offsets.estimate(trace, meetings, scratch, progress)
                : new Offsets.Estimate(new long[trace.ranks()], 0);
        offsets = estimate.ofRank();
        slack = estimate.slack();
        begins = new long[trace.ranks()];
        ends = new long[trace.ranks()];
        active().forEach(this::bound);
        IntToLongFunction begin = rank -> begins[rank] + offsets[rank];
        firstBegin = active().mapToLong(begin).min().orElse(0);
        long lastBegin = initialised.stream().mapToLong(begin).max().orElse(firstBegin);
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
        IntPredicate isQuiet = call ->
                trace.function(call).role() == Role.USER || trace.function(call).role() == Role.OTHER_MPI;
        OptionalLong init = IntStream.rangeClosed(first, last)
                .takeWhile(isQuiet)
                .filter(call -> trace.function(call).isInit() || isUntraced(call))
                .mapToLong(calls::end)
                .max();
        begins[rank] = init.orElse(calls.start(first));
        initialised.set(rank, init.isPresent() || trace.summary().origin().isWithinMpi());
        long lastEnd = calls.lastEnd(trace.locations().first(rank));
        ends[rank] = Math.max(
                begins[rank],
                IntStream.iterate(last, call -> call >= first, call -> call - 1)
                        .takeWhile(isQuiet)
                        .filter(call -> trace.function(call).name().equals("MPI_Finalize") || isUntraced(call))
                        .mapToLong(calls::start)
                        .min()
                        .orElse(lastEnd));
    }

    private boolean isUntraced(int call) {
        return trace.function(call).name().equals(Function.UNTRACED);
    }

    /** Whether tracing is disabled on a main thread for some of the run. */
    boolean hasUntracedTime() {
        return IntStream.range(0, trace.definitions().functionCount())
                        .mapToObj(trace.definitions()::function)
                        .anyMatch(each -> each.name().equals(Function.UNTRACED))
                && active().anyMatch(this::hasUntracedTime);
    }

    private boolean hasUntracedTime(int rank) {
        int main = trace.locations().first(rank);
        return IntStream.range(calls.first(main), calls.first(main + 1))
                .anyMatch(
                        call -> isUntraced(call) && end(call, rank) > begin(rank) && start(call, rank) < finish(rank));
    }

    /** What is added to the rank's times. Rank 0's is 0. */
    public long offset(int rank) {
        return offsets[rank];
    }

    long start(int call, int rank) {
        return calls.start(call) + offsets[rank];
    }

    /** A call's start, or the run's if that is later. */
    long startInRun(int call, int rank) {
        return Math.max(runStart, start(call, rank));
    }

    long end(int call, int rank) {
        return calls.end(call) + offsets[rank];
    }

    long begin(int rank) {
        return Math.max(runStart, begins[rank] + offsets[rank]);
    }

    /** How long before the run the first rank left MPI_Init. */
    long startUp() {
        return runStart - firstBegin;
    }

    long finish(int rank) {
        return ends[rank] + offsets[rank];
    }

    public long runStart() {
        return runStart;
    }

    public long runEnd() {
        return runEnd;
    }

    /** Whether the recorded times contradict no message and no collective. */
    public boolean agree() {
        return agree;
    }

    public boolean areCorrected() {
        return areCorrected;
    }

    /** The largest difference between two ranks' offsets. */
    public long spread() {
        return LongStream.of(offsets).max().orElse(0)
                - LongStream.of(offsets).min().orElse(0);
    }

    /** By up to how much a message may still run backwards. */
    public long residue() {
        return slack;
    }

    public String describe() {
        if (!areCorrected) {
            return agree
                    ? "The ranks' clocks agree with all messages and collectives, and are used as recorded."
                    : "The ranks' clocks differ and were not corrected, so these figures may be wrong.";
        }
        return "The ranks' clocks were corrected by an offset each; these lie " + Words.duration(spread()) + " apart."
                + (slack == 0
                        ? ""
                        : " No offsets fit all messages and collectives, so errors of up to " + Words.duration(slack)
                                + " remain.");
    }
}
