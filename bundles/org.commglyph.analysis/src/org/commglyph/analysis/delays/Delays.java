package org.commglyph.analysis.delays;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.program.CallOwners;
import org.commglyph.analysis.program.Extent;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Ownership;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** All that says why a run is slow. Any thread may read it, but none after {@link #close} or after its run's. */
public final class Delays implements AutoCloseable {
    private final Run run;
    private final Scratch scratch;
    private final Structure structure;
    private final Extent extent;
    private final Replay.Basis basis;
    private final Optional<Hang> hang;
    private final Optional<Accounts> accounts;
    private final boolean isUpperBound;
    private final Waits waits;
    private final Lateness lateness;
    private final List<DelayOrigin> origins;
    /** Why waits, the critical path and efficiencies cannot be had; empty if they can. */
    private final String lack;

    /** What a summary does not need. It takes longer than all the rest. */
    private record Details(
            Optional<WaitTotals> totals, Optional<CriticalPath> criticalPath, Optional<Efficiency> efficiency) {}

    private Optional<Details> details = Optional.empty();

    private final CallOwners owners;
    private final Work work;
    private final Optional<Costs> costs;
    private final List<String> limits;

    /** What takes only the order of the run, and what takes only its times. They are found side by side. */
    private record Told(Structure structure, CallOwners owners, Lateness lateness) {}

    private record Timed(Replay.Basis basis, Optional<Hang> hang, Limits doubts) {}

    private Delays(Run run, Scratch scratch, Progress progress) {
        this.run = run;
        this.scratch = scratch;
        Trace trace = run.trace();
        extent = new Extent(trace);
        Workers.Both<Timed, Told> found = Workers.both(progress.between(0, 0.6), this::findWaits, this::tell);
        basis = found.first().basis;
        hang = found.first().hang;
        waits = basis.waits();
        structure = found.second().structure;
        owners = found.second().owners;
        lateness = found.second().lateness;
        work = new Work(structure, owners);
        lack = lackOf(trace, basis.dependencies());
        Limits doubts = found.first().doubts;
        isUpperBound = doubts.isUpperBound();
        Workers.Both<Optional<Costs>, Workers.Both<Optional<Accounts>, List<DelayOrigin>>> summed = Workers.both(
                progress.between(0.6, 1),
                own -> newCosts(structure.phases(), own),
                own -> Workers.both(
                        own,
                        part -> accounts(Long.MIN_VALUE, Long.MAX_VALUE, part),
                        any -> new DelayOrigins(run, extent, lateness, waits).list()));
        costs = summed.first();
        accounts = summed.second().first();
        origins = summed.second().second();
        limits = lack.isEmpty()
                ? accounts.map(doubts::list).orElse(List.of())
                : List.of("There are no wait states, critical path or efficiencies: " + lack + ".");
    }

    private static String lackOf(Trace trace, Dependencies dependencies) {
        if (trace.isCharm()) {
            return "a Charm++ program makes no calls that wait";
        }
        if (trace.habits().contains(Habit.UNTIMED)) {
            return "the trace has when each rank launches its communication, but not when that ends";
        }
        return dependencies.ofCall.items().size() > 0
                ? ""
                : trace.actions().count() == 0
                        ? "the trace has no messages and no collectives"
                        : "no message or collective lies in recorded calls at both its ends";
    }

    private Told tell(Progress progress) {
        Structure told = new Structure(run, extent, scratch, progress.between(0, 0.5));
        return new Told(
                told,
                new CallOwners(told, scratch, progress.between(0.5, 0.7)),
                new Lateness(run, extent, scratch, progress.between(0.7, 1)));
    }

    private Timed findWaits(Progress progress) {
        Trace trace = run.trace();
        progress.at("Finding wait states", 0);
        CallFacts facts = new CallFacts(trace);
        Meetings meetings = new Meetings(facts, scratch);
        CollectiveMeetings collectives = new CollectiveMeetings(run, facts, meetings);
        InferredMeetings.addTo(meetings, trace, facts, scratch);
        Dependencies dependencies = new Dependencies(trace, facts, meetings, scratch);
        PollingLoops loops = new PollingLoops(trace, facts, dependencies, scratch);
        Waits all = new Waits(run, extent, facts, dependencies, loops, scratch, progress.between(0.4, 0.8));
        HangFinder.Ending ending = HangFinder.find(trace, extent, facts, loops, scratch);
        Replay.Basis found = new Replay.Basis(
                trace,
                extent,
                facts,
                dependencies,
                all,
                new Ledger(trace, extent, facts, dependencies, loops, all, ending.stuck()));
        if (facts.hasPauses && all.count() > 0) {
            replay(found, Replay.Mode.UNDISTURBED, extent.runStart(), extent.runEnd(), progress.between(0.8, 1));
        }
        return new Timed(found, ending.hang(), new Limits(trace, extent, facts, collectives, loops));
    }

    public static Delays of(Run run, Progress progress) {
        Delays delays = forSummary(run, progress.between(0, 0.45));
        try {
            delays.details(progress.between(0.45, 1));
            return delays;
        } catch (RuntimeException | Error e) {
            delays.close();
            throw e;
        }
    }

    /** It leaves the totals, the critical path and the efficiencies until they are asked for. */
    public static Delays forSummary(Run run, Progress progress) {

        Scratch scratch = run.trace().newScratch();
        try {
            return new Delays(run, scratch, progress);
        } catch (RuntimeException | Error e) {
            scratch.close();
            throw e;
        }
    }

    private synchronized Details details(Progress progress) {
        if (details.isEmpty()) {
            Workers.Both<Optional<Efficiency>, Details> found = Workers.both(
                    progress,
                    own -> accounts.flatMap(whole -> newEfficiency(whole, own)),
                    own -> new Details(
                            ifPossible(() -> new WaitTotals(run, waits)),
                            ifPossible(() -> new CriticalPath(run, extent, lateness, waits, own)),
                            Optional.empty()));
            details = Optional.of(new Details(found.second().totals, found.second().criticalPath, found.first()));
        }
        return details.orElseThrow();
    }

    /** Whether the trace shows who waits for whom. If not, the {@link #limits} say why. */
    public boolean knowsWaits() {
        return lack.isEmpty();
    }

    /** Whether what counts as computing may hide waiting. */
    public boolean isUpperBound() {
        return knowsWaits() && isUpperBound;
    }

    private <T> Optional<T> ifPossible(Supplier<T> metric) {
        return lack.isEmpty() ? Optional.of(metric.get()) : Optional.empty();
    }

    public Structure structure() {
        return structure;
    }

    public Extent extent() {
        return extent;
    }

    public Optional<Hang> hang() {
        return hang;
    }

    /** Empty if the run has no calls, or takes no time. */
    public Optional<Accounts> accounts() {
        return accounts;
    }

    /** Of the part of the run between two times; empty also if there is no such part. */
    public Optional<Accounts> accounts(long from, long to, Progress progress) {
        long start = Math.max(from, extent.runStart());
        long end = Math.min(to, extent.runEnd());
        return start >= end
                ? Optional.empty()
                : Optional.of(new Accounts(run.trace(), extent, basis.ledger(), waits, start, end, progress));
    }

    /** For each rank, its time in some accounts between two times. */
    public long[] byRank(Set<Account> wanted, Window time, Progress progress) {
        long[] nanos = new long[run.trace().ranks()];
        long start = Math.max(time.from(), extent.runStart());
        long end = Math.min(time.to(), extent.runEnd());
        int[] active = extent.active().filter(any -> start < end).toArray();
        Workers.forRanks(
                active.length,
                "Keeping the accounts",
                progress,
                at -> basis.ledger()
                        .walk(
                                active[at],
                                start,
                                end,
                                (account, call, next, wait, first, last) ->
                                        nanos[active[at]] += wanted.contains(account) ? last - first : 0));
        return nanos;
    }

    public Lateness lateness() {
        return lateness;
    }

    /** The worst first, and at most a hundred. */
    public List<DelayOrigin> origins() {
        return origins;
    }

    /** The worst first. */
    public List<Straggler> stragglers() {
        return Straggler.among(
                origins.stream().filter(each -> !isWithinCall(each)).toList(), run.trace());
    }

    public Waits waits() {
        return waits;
    }

    /** These three are empty if the trace lacks what they need; see {@link #limits}. */
    public Optional<WaitTotals> totals() {
        return details(Progress.NONE).totals;
    }

    public Optional<CriticalPath> criticalPath() {
        return details(Progress.NONE).criticalPath;
    }

    public Optional<Efficiency> efficiency() {
        return details(Progress.NONE).efficiency;
    }

    /** Of the window of some accounts. It replays that. */
    public Optional<Efficiency> efficiency(Accounts window, Progress progress) {
        return accounts.filter(window::equals).isPresent() ? efficiency() : newEfficiency(window, progress);
    }

    private Optional<Efficiency> newEfficiency(Accounts window, Progress progress) {
        return ifPossible(() -> Efficiency.of(
                window,
                extent.active().toArray(),
                replay(basis, Replay.Mode.IDEAL_NETWORK, window.from(), window.to(), progress),
                isUpperBound));
    }

    private long replay(Replay.Basis on, Replay.Mode mode, long from, long to, Progress progress) {
        try (Scratch temporary = scratch.temporary()) {
            return new Replay(on, mode, from, to, temporary).run(progress);
        }
    }

    /**
     * Of some phases that follow each other, or parts of them; empty if those take no time, or the run has no calls.
     */
    public Optional<Costs> costs(List<Phase> phases, Progress progress) {
        return phases.equals(structure.phases()) ? costs : newCosts(phases, progress);
    }

    private Optional<Costs> newCosts(List<Phase> phases, Progress progress) {
        return Optional.of(extent)
                .filter(all -> all.length() > 0 && phases.stream().anyMatch(phase -> phase.length() > 0))
                .map(any -> new Costs(structure, basis, owners, work, phases, progress));
    }

    public Optional<Accounts> accounts(List<Phase> phases, Progress progress) {
        return phases.equals(structure.phases())
                ? accounts
                : phases.isEmpty()
                        ? Optional.empty()
                        : accounts(
                                phases.get(0).from(),
                                phases.get(phases.size() - 1).to(),
                                progress);
    }

    /** Of a run whose framework launches all communication beside the computing; else empty. */
    public Optional<Exposure> exposure(Accounts window) {
        return Optional.of(run.trace())
                .filter(trace -> trace.declared().isPresent() && !trace.habits().contains(Habit.UNTIMED))
                .map(trace -> Exposure.of(trace, extent, basis.ledger(), window))
                .filter(found -> found.underWay() > 0);
    }

    /** For the waiting between two times. */
    public Blame blame(long from, long to) {
        return new Blame(structure, waits, work, owners, from, to);
    }

    public Work work() {
        return work;
    }

    /** The operation that a call serves. */
    public Optional<Operation> operationOf(int call) {
        return owners.of(call) == Ownership.NONE
                ? Optional.empty()
                : Optional.of(structure.operations().get(owners.of(call)));
    }

    public Place placeOf(int call) {
        return Place.of(run.trace().definitions(), run.trace().calls().path(call));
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
        return DelayOrigins.knowsWaits(run)
                && 2 * (lateness.onArrival(origin.move()) - lateness.of(origin.move() - 1)) < origin.delay();
    }

    /** The main thread's first call from a time on, or else its last. The rank has calls. */
    public int callAt(int rank, long time) {
        int location = run.trace().locations().first(rank);
        return Math.min(
                run.trace().calls().first(location + 1) - 1, run.trace().calls().firstFrom(location, time));
    }

    /** What the trace lacks, and what that does to the figures: a sentence each. */
    public List<String> limits() {
        return limits;
    }

    @Override
    public void close() {
        scratch.close();
    }
}
