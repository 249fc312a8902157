package org.commglyph.analysis.delays;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** All that says why a run is slow. Any thread may read it, but none after {@link #close} or after its run's. */
public final class Delays implements AutoCloseable {
    private final Run run;
    private final Scratch scratch;
    private final Clocks clocks;
    private final Dependencies dependencies;
    private final Waits waits;
    private final Lateness lateness;
    private final List<DelayOrigin> origins;
    /** Why waits, the critical path and efficiencies cannot be had; empty if they can. */
    private final String lack;

    private final Optional<WaitTotals> totals;
    private final Optional<CriticalPath> criticalPath;
    private final Optional<Efficiency> efficiency;
    private final List<Finding> findings;
    private final List<String> limits;

    private Delays(Run run, boolean correctsClocks, Scratch scratch, Progress progress) {
        this.run = run;
        this.scratch = scratch;
        Trace trace = run.trace();
        progress.at("Aligning the clocks", 0);
        try (Scratch temporary = scratch.temporary()) {
            Meetings whole = new Meetings(run, temporary);
            clocks = new Clocks(trace, whole, correctsClocks, temporary, progress.between(0, 0.15));
            dependencies = new Dependencies(trace, whole.splitByOverlap(clocks, scratch), scratch);
        }
        waits = new Waits(run, clocks, dependencies, scratch, progress.between(0.25, 0.45));
        lateness = new Lateness(run, clocks, scratch, progress.between(0.45, 0.6));
        origins = new Origins(run, clocks, lateness, waits).list();
        lack = trace.isCharm()
                ? "a Charm++ program makes no calls that wait"
                : trace.actions().count() == 0
                        ? "the trace has no messages and no collectives"
                        : dependencies.ofCall.items().size() == 0
                                ? "no message or collective lies in MPI calls at both its ends"
                                : "";
        totals = ifPossible(() -> new WaitTotals(run, waits));
        criticalPath = ifPossible(() -> new CriticalPath(run, clocks, lateness, waits, progress.between(0.7, 0.8)));
        efficiency = efficiency(Long.MIN_VALUE, Long.MAX_VALUE, progress.between(0.8, 1));
        findings = new Findings(run, this).list();
        limits = findLimits();
    }

    public static Delays of(Run run, boolean correctsClocks, Progress progress) {
        Scratch scratch = run.trace().newScratch();
        try {
            return new Delays(run, correctsClocks, scratch, progress);
        } catch (RuntimeException | Error e) {
            scratch.close();
            throw e;
        }
    }

    private <T> Optional<T> ifPossible(Supplier<T> metric) {
        return lack.isEmpty() ? Optional.of(metric.get()) : Optional.empty();
    }

    public Clocks clocks() {
        return clocks;
    }

    public Lateness lateness() {
        return lateness;
    }

    /** The worst first, and at most a hundred. */
    public List<DelayOrigin> origins() {
        return origins;
    }

    public Waits waits() {
        return waits;
    }

    /** These three are empty if the trace lacks what they need; see {@link #limits}. */
    public Optional<WaitTotals> totals() {
        return totals;
    }

    public Optional<CriticalPath> criticalPath() {
        return criticalPath;
    }

    public Optional<Efficiency> efficiency() {
        return efficiency;
    }

    /**
     * Of the part of the run between two times of rank 0's clock; empty also if there is no such part. It replays that.
     */
    public Optional<Efficiency> efficiency(long from, long to, Progress progress) {
        long start = Math.max(from, clocks.runStart());
        long end = Math.min(to, clocks.runEnd());
        try (Scratch temporary = scratch.temporary()) {
            return start >= end
                    ? Optional.empty()
                    : ifPossible(
                            () -> new Replay(run.trace(), clocks, dependencies, start, end, temporary).run(progress));
        }
    }

    /** The costliest first. */
    public List<Finding> findings() {
        return findings;
    }

    /** The call's site and its callers', as far as they are known. */
    public List<CallSite> sourcesOf(int call) {
        return run.trace().definitions().sitesOf(run.trace().calls().path(call), 8);
    }

    /** "rank 19", or "rank 27, through rank 19" if the awaited rank only passes the wait on. */
    public String causeOf(Wait wait) {
        int origin = waits.originOf(wait);
        return run.trace().labelOf(origin)
                + (origin == wait.causeRank() ? "" : ", through " + run.trace().labelOf(wait.causeRank()));
    }

    /** Whether most of the delay passed within the operation's calls, and not before them. */
    public boolean isWithinCall(DelayOrigin origin) {
        return Origins.knowsWaits(run)
                && 2 * (lateness.onArrival(origin.operation()) - lateness.of(origin.operation() - 1)) < origin.delay();
    }

    /** The main thread's first call from a time of its own clock on, or else its last. The rank has calls. */
    public int callAt(int rank, long time) {
        int location = run.trace().locations().first(rank);
        return Math.min(
                run.trace().calls().first(location + 1) - 1, run.trace().calls().firstFrom(location, time));
    }

    /** What the trace lacks, and what that does to the figures: a sentence each. */
    public List<String> limits() {
        return limits;
    }

    private List<String> findLimits() {
        if (!lack.isEmpty()) {
            return List.of("There are no wait states, critical path or efficiencies: " + lack + ".");
        }
        Trace trace = run.trace();
        Summary summary = trace.summary();
        Map<String, Boolean> holds = new LinkedHashMap<>();
        holds.put(
                "The ranks leave MPI_Init up to " + Words.duration(clocks.startUp())
                        + " apart. Waiting and efficiencies count from the last.",
                clocks.startUp() > (clocks.runEnd() - clocks.runStart()) / 100);
        holds.put(
                "Tracing is disabled for part of the run, which counts as lost in transfer. Take a window without it.",
                clocks.hasUntracedTime());
        holds.put(
                "Some calls have no recorded end, so their ranks' times are uncertain.",
                summary.count(Damage.Kind.UNCLOSED_CALL) > 0);
        holds.put(
                "Some roots of collectives are not recorded, so late broadcasts and early reduces"
                        + " cannot be told apart there.",
                dependencies.meetings.has(Meetings.Form.ROOTLESS));
        holds.put(
                "Communicators are not recorded, so ranks that are in a collective at one time are taken to meet.",
                dependencies.meetings.lacksCommunicators());
        holds.put(
                "Some non-blocking collectives have no recorded end, and waiting for them is not counted.",
                dependencies.meetings.lacksCompletions());
        holds.put(
                "Some messages are missing or lack an end, and waiting for them is not counted.",
                Stream.of(
                                Damage.Kind.UNRECORDED_MESSAGES,
                                Damage.Kind.UNMATCHED_RECEIVE,
                                Damage.Kind.INFERRED_SEND,
                                Damage.Kind.UNMATCHED_SEND)
                        .anyMatch(kind -> summary.count(kind) > 0));
        holds.put(
                "Some receives or their senders were inferred, so waiting for them may be missed or misplaced.",
                summary.count(Damage.Kind.INFERRED_RECEIVE) + summary.count(Damage.Kind.INFERRED_SOURCE) > 0);
        holds.put(
                "Some messages have no size, and are replayed as small ones.",
                IntStream.range(0, trace.messages().count())
                        .anyMatch(message -> trace.messages().bytes(message) < 0));
        holds.put(
                "Efficiencies are those of the main threads.",
                trace.locations().threads() > clocks.active().count());
        return holds.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public void close() {
        scratch.close();
    }
}
