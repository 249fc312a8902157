package org.commglyph.analysis.delays;

import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.commglyph.analysis.Keeping;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.program.CallOwners;
import org.commglyph.analysis.program.Extent;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Ownership;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.analysis.program.WaitParts;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Crew;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** All that says why a run is slow. Any thread may read it, but none after {@link #close} or after its run's. */
public final class Delays implements AutoCloseable {
    private final Run run;
    private final Queue<Keeping> keepings = new ConcurrentLinkedQueue<>();
    private final Structure structure;
    private final Extent extent;
    private final Basis basis;
    private final Optional<Accounts> accounts;
    private final Optional<Exposure> exposure;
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

    private Delays(Run run, Keeping keeping, Kept kept, Progress progress) {
        this.run = run;
        keepings.add(keeping);
        extent = new Extent(run.trace(), kept);
        WaitParts parts = new WaitParts(run.trace(), kept);
        CallFacts facts = new CallFacts(run.trace());
        try (Scratch room = run.trace().newScratch()) {
            List<SlabWaits> slabs = SlabWaits.allOf(run, facts, kept.aside(room), progress.between(0, 0.2));
            Workers.Both<Basis, Structure> found = kept.both(
                    "basis",
                    progress.between(0.2, 0.45),
                    (own, bar) -> new Basis(run, extent, facts, parts, slabs, own, bar),
                    (own, bar) -> new Structure(run, extent, own, bar));
            basis = found.first();
            structure = found.second();
        }
        waits = basis.waits;
        owners = new CallOwners(structure, parts, kept, progress.between(0.45, 0.52));
        lateness = new Lateness(run, extent, kept.within("lateness"), progress.between(0.52, 0.6));
        work = new Work(structure, owners);
        lack = basis.lack();
        costs = newCosts(structure.phases(), kept.within("costs"), progress.between(0.6, 0.8));
        accounts = newAccounts(Long.MIN_VALUE, Long.MAX_VALUE, kept.within("accounts"), progress.between(0.8, 0.9));
        origins = kept.list(
                "origins",
                DelayOrigin.class,
                () -> DelayOrigins.find(run, extent, lateness, waits, kept, progress.between(0.9, 1)));
        exposure = kept.optional("exposure", Exposure.class, () -> accounts.flatMap(this::newExposure));
        limits = lack.isEmpty()
                ? accounts.map(any -> basis.limits.sentences()).orElse(List.of())
                : List.of("There are no wait states, critical path or efficiencies: " + lack + ".");
    }

    /** Those of a large run are kept beside its store, for the next time. */
    public static Delays of(Run run, Progress progress) {
        return of(run, run.isKept(), Crew.ALONE, progress);
    }

    /** The same, whatever the run's size, and with a crew. That must stay open as long as they. */
    public static Delays of(Run run, boolean isKept, Crew crew, Progress progress) {
        Delays delays = forSummary(run, isKept, crew, progress.between(0, 0.45));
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
        return forSummary(run, run.isKept(), Crew.ALONE, progress);
    }

    private static Delays forSummary(Run run, boolean isKept, Crew crew, Progress progress) {
        Keeping keeping = new Keeping(run, Keeping.WAITS, isKept, crew);
        return keeping.findAll(kept -> new Delays(run, keeping, kept, progress));
    }

    private synchronized Details details(Progress progress) {
        if (details.isEmpty()) {
            Keeping keeping = keepings.element().another(Keeping.DETAILS);
            details = Optional.of(keeping.findAll(kept -> newDetails(kept, progress)));
            keepings.add(keeping);
        }
        return details.orElseThrow();
    }

    private Details newDetails(Kept kept, Progress progress) {
        Optional<CriticalPath> path = ifPossible(
                () -> new CriticalPath(run, extent, lateness, waits, kept.within("path"), progress.between(0, 0.1)));
        Workers.Both<Optional<Efficiency>, Optional<WaitTotals>> found = kept.both(
                "details",
                progress.between(0.1, 1),
                (own, bar) -> accounts.flatMap(whole -> newEfficiency(whole, own, bar)),
                (own, bar) -> ifPossible(() -> new WaitTotals(run, waits, own.within("totals"))));
        return new Details(found.second(), path, found.first());
    }

    /** For the results of a part of the run, which have no columns and are not kept. */
    private <T> T ofPart(Function<Kept, T> analysis) {
        try (Scratch room = run.trace().newScratch()) {
            return analysis.apply(new Kept(room));
        }
    }

    /** Whether the trace shows who waits for whom. If not, the {@link #limits} say why. */
    public boolean knowsWaits() {
        return lack.isEmpty();
    }

    /** Whether what counts as computing may hide waiting. */
    public boolean isUpperBound() {
        return knowsWaits() && basis.limits.isUpperBound();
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
        return basis.hang;
    }

    /** Empty if the run has no calls, or takes no time. */
    public Optional<Accounts> accounts() {
        return accounts;
    }

    /** Of the part of the run between two times; empty also if there is no such part. */
    public Optional<Accounts> accounts(long from, long to, Progress progress) {
        return ofPart(kept -> newAccounts(from, to, kept, progress));
    }

    private Optional<Accounts> newAccounts(long from, long to, Kept kept, Progress progress) {
        long start = Math.max(from, extent.runStart());
        long end = Math.min(to, extent.runEnd());
        return start >= end ? Optional.empty() : Optional.of(new Accounts(basis, start, end, kept, progress));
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
                at -> basis.ledger.walk(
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
        return accounts.filter(window::equals).isPresent()
                ? efficiency()
                : ofPart(kept -> newEfficiency(window, kept, progress));
    }

    private Optional<Efficiency> newEfficiency(Accounts window, Kept kept, Progress progress) {
        return ifPossible(() -> Efficiency.of(
                window,
                extent.active().toArray(),
                kept.value(
                        "ideal",
                        Long.class,
                        () -> basis.replay(Replay.Mode.IDEAL_NETWORK, window.from(), window.to(), progress)),
                basis.limits.isUpperBound()));
    }

    /**
     * Of some phases that follow each other, or parts of them; empty if those take no time, or the run has no calls.
     */
    public Optional<Costs> costs(List<Phase> phases, Progress progress) {
        return phases.equals(structure.phases()) ? costs : ofPart(kept -> newCosts(phases, kept, progress));
    }

    private Optional<Costs> newCosts(List<Phase> phases, Kept kept, Progress progress) {
        return Optional.of(extent)
                .filter(all -> all.length() > 0 && phases.stream().anyMatch(phase -> phase.length() > 0))
                .map(any -> new Costs(structure, basis, owners, work, phases, kept, progress));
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
        return accounts.filter(window::equals).isPresent() ? exposure : newExposure(window);
    }

    private Optional<Exposure> newExposure(Accounts window) {
        return Optional.of(run.trace())
                .filter(trace -> trace.habits().contains(Habit.LAUNCHES)
                        && !trace.habits().contains(Habit.UNTIMED))
                .map(trace -> Exposure.of(trace, extent, basis.ledger, window))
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
        keepings.forEach(Keeping::close);
    }
}
