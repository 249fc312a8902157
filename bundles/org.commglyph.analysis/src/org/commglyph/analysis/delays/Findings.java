package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Tree;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.steps.Operations;
import org.commglyph.trace.Actions;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** Puts into words what the metrics show. Each kind has a threshold, but the largest loss is always named. */
final class Findings {
    /** A delay, as a share of the run's length. */
    private static final double NOTABLE_DELAY = 0.03;
    /** A delay is twice as long as the one after so many, or else it is jitter. */
    private static final int NOISE = 8;
    /** A pattern's waiting, and an imbalance, as shares of all ranks' time. */
    private static final double NOTABLE_CHAIN = 0.05;

    private static final double NOTABLE_LOSS = 0.1;
    /** POP counts a factor of 80% as acceptable, and this is the least that is shown so. */
    private static final double ACCEPTABLE = 0.795;

    /** Even/odd code has chains of two. */
    private static final int SHORTEST_CHAIN = 4;

    private static final int FEWEST_RANKS = 4;
    private static final int MOST_OF_A_TYPE = 3;

    private final Run run;
    private final Trace trace;
    private final Delays delays;
    private final long length;
    private final double allTime;
    private final Spread spread;
    private final Work work;
    private final List<Finding> found = new ArrayList<>();
    /** The longest delay that was reported. */
    private long longestDelay;

    Findings(Run run, Delays delays) {
        this.run = run;
        this.delays = delays;
        trace = run.trace();
        length = delays.extent().length();
        allTime = (double) length * delays.extent().active().count();
        spread = new Spread(run, delays.lateness(), delays.waits(), (long) (NOTABLE_DELAY * length));
        work = new Work(trace, delays.extent());
        long noise = delays.origins().stream()
                .skip(NOISE)
                .mapToLong(DelayOrigin::delay)
                .findFirst()
                .orElse(0);
        delays.origins().stream()
                .filter(origin -> origin.isOutlier() && origin.delay() >= Math.max(2 * noise, NOTABLE_DELAY * length))
                .limit(MOST_OF_A_TYPE)
                .forEach(this::addDelay);
        delays.accounts()
                .map(accounts -> new Losses(run, delays, accounts, work))
                .ifPresent(losses -> {
                    delays.totals()
                            .ifPresent(totals -> totals.byPattern.stream()
                                    .limit(MOST_OF_A_TYPE)
                                    .forEach(total -> addWaiting(total, losses)));
                    delays.efficiency().filter(any -> delays.hang().isEmpty()).ifPresent(this::addImbalance);
                    addLosses(losses);
                });
        delays.hang().ifPresent(hang -> found.add(new HangFinding(trace, delays, hang).toFinding()));

        costliest(this::isHandWritten).forEach(this::addHandWritten);
        costliest(pattern -> pattern.missing() + pattern.extra() > 0).forEach(this::addException);
    }

    /** A hang first, and then the costliest. */
    List<Finding> list() {
        return found.stream()
                .sorted(Comparator.<Finding, Boolean>comparing(finding -> finding.type() != Finding.Type.HANG)
                        .thenComparingLong(finding -> -finding.cost()))
                .toList();
    }

    /** All waiting is said only if earlier findings leave most unexplained. That at the end follows from them. */
    private void addLosses(Losses losses) {
        Accounts accounts = losses.accounts();
        long said = found.stream().mapToLong(Finding::cost).sum();
        long open =
                accounts.of(Account.WAITING) - (said > 0 || delays.hang().isPresent() ? accounts.waitingAtEnd() : 0);
        List<Account> all = losses.inOrder();
        all.stream()
                .filter(account -> account == all.get(0) || accounts.shareOf(accounts.of(account)) >= NOTABLE_LOSS)
                .filter(account -> account != Account.WAITING
                        || 2 * said < open && (delays.hang().isEmpty() || open > accounts.waitingAtEnd()))
                .map(losses::of)
                .forEach(found::add);
    }

    private static String capital(String text) {
        return text.startsWith("rank") ? "R" + text.substring(1) : text;
    }

    private static String name(Pattern pattern) {
        return pattern.formula().label() + (pattern.sources().isEmpty() ? "" : " (" + pattern.sourceLabel() + ")");
    }

    private long waitingIn(Pattern pattern) {
        return delays.totals().map(totals -> totals.of(pattern)).orElse(-1L);
    }

    private Stream<Pattern> costliest(Predicate<Pattern> test) {
        return run.patterns().all().stream()
                .filter(test)
                .sorted(Comparator.comparingLong(pattern -> -waitingIn(pattern)))
                .limit(MOST_OF_A_TYPE);
    }

    private void addDelay(DelayOrigin origin) {
        Spread.Reach reach = spread.of(origin);
        if (2 * reach.waiting() < origin.delay()) {
            return;
        }
        spread.explain(reach);
        longestDelay = Math.max(longestDelay, origin.delay());
        OptionalInt occurrence = run.occurrenceOf(run.steps().operations().firstAction(origin.operation()));
        Optional<Pattern> pattern =
                occurrence.stream().mapToObj(run.patterns()::of).findFirst();
        String turn = pattern.filter(own -> own.occurrences() > 1)
                .map(own -> " in iteration "
                        + IntArrayList.wrap(run.patterns().occurrencesOf(own)).indexOf(occurrence.getAsInt()))
                .orElse(" at step " + origin.step());
        List<CallSite> sources = delays.sourcesOf(origin.call());
        String place = sources.isEmpty()
                ? trace.function(origin.call()).name()
                : sources.get(0).call().isKnown()
                        ? sources.get(0).call().toString()
                        : trace.function(origin.call()).name() + " in " + sources.get(0);
        found.add(new Finding(
                Finding.Type.DELAY,
                capital(trace.labelOf(origin.rank())) + " starts a " + Words.duration(origin.delay()) + " delay" + turn
                        + (delays.isWithinCall(origin) ? ", in " : workBefore(origin) + ", before ") + place
                        + "; it reaches "
                        + Words.count(reach.ranks(), "rank") + ".",
                reach.waiting(),
                origin.call(),
                pattern,
                sources));
    }

    /** ", in solve", if that is where the delay passes. */
    private String workBefore(DelayOrigin origin) {
        if (origin.call() == Calls.NONE) {
            return "";
        }
        long start = trace.calls().start(origin.call());
        return work.mostOf(trace.calls().location(origin.call()), start - origin.delay(), start)
                .filter(part -> trace.function(part.call()).isUseful())
                .map(part -> ", in " + trace.function(part.call()).name())
                .orElse("");
    }

    private void addWaiting(WaitTotals.Total<Pattern> total, Losses losses) {
        Pattern pattern = total.of();
        long unexplained = total.nanos() - spread.explainedIn(pattern);
        int chain = unexplained < NOTABLE_CHAIN * allTime
                ? 0
                : chainOf(total.worst().occurrence());
        String cost = Words.duration(total.nanos()) + ", " + Words.percent(total.nanos() / allTime) + " of their time";
        Wait worst = total.worst();
        if (chain >= SHORTEST_CHAIN && !isHandWritten(pattern)) {
            found.add(new Finding(
                    Finding.Type.SERIALISED,
                    name(pattern) + " is serialised by blocking calls: up to " + Words.count(chain)
                            + " ranks wait in turn, each for the one before. The ranks wait there for " + cost + ".",
                    total.nanos(),
                    worst.call(),
                    Optional.of(pattern),
                    pattern.sources()));
        } else if (unexplained >= NOTABLE_LOSS * allTime && worst.kind() != WaitKind.POLLING) {
            found.add(new Finding(
                    Finding.Type.WAITING,
                    "In " + name(pattern) + " the ranks wait for " + cost + "." + losses.longest(worst),
                    total.nanos(),
                    worst.call(),
                    Optional.of(pattern),
                    pattern.sources()));
        }
    }

    /** The most blocking calls of an occurrence that each wait for a rank which has waited there itself. */
    private int chainOf(int occurrence) {
        Waits waits = delays.waits();

        List<Wait> own = IntStream.range(0, waits.count())
                .filter(row -> waits.occurrence(row) == occurrence)
                .mapToObj(waits::get)
                .filter(wait -> EnumSet.of(Role.SEND, Role.RECEIVE, Role.SENDRECV)
                        .contains(trace.function(wait.call()).role()))
                .sorted(Comparator.comparingLong(Wait::until))
                .toList();
        Int2IntOpenHashMap lengths = new Int2IntOpenHashMap();
        own.forEach(wait -> lengths.mergeInt(wait.rank(), 1 + lengths.get(wait.causeRank()), Math::max));
        return lengths.values().intStream().max().orElse(0);
    }

    private void addImbalance(Efficiency efficiency) {
        double excess = efficiency.mostUseful() - efficiency.meanUseful();
        if (efficiency.loadBalance() < ACCEPTABLE && excess >= NOTABLE_LOSS * length && excess > 2.0 * longestDelay) {
            int rank = efficiency.busiestRank();
            Optional<Work.Part> most = work.excessOf(rank);
            int call = most.map(Work.Part::call).orElse(Calls.NONE);
            found.add(new Finding(
                    Finding.Type.IMBALANCE,
                    "The load is uneven: " + trace.labelOf(rank)
                            + (efficiency.busyRanks() == 1
                                    ? " computes for "
                                    : " and " + Words.count(efficiency.busyRanks() - 1L, "other")
                                            + " compute for about ")
                            + Words.duration(efficiency.mostUseful()) + ", and the mean rank for "
                            + Words.duration((long) efficiency.meanUseful()) + "."
                            + most.map(part -> " Of the difference, "
                                            + Words.duration(Math.min((long) excess, part.nanos())) + " is "
                                            + part.name() + ".")
                                    .orElse(""),
                    (long) (excess / length * allTime),
                    call == Calls.NONE ? delays.callAt(rank, delays.extent().begin(rank)) : call,
                    Optional.empty(),
                    delays.sourcesOf(call)));
        }
    }

    private boolean isHandWritten(Pattern pattern) {
        return !trace.isCharm()
                && pattern.messages() > 0
                && pattern.ranks() >= FEWEST_RANKS
                && !collectiveFor(pattern.formula()).isEmpty()
                && !isWithinCollective(pattern);
    }

    /** Some tracers also record the messages by which MPI carries out its own collectives. */
    private boolean isWithinCollective(Pattern pattern) {
        int message = run.patterns().occurrences().firstMessage(run.patterns().occurrencesOf(pattern)[0]);
        int send = trace.messages().send(message);
        return send != Actions.NONE
                && IntStream.iterate(trace.actions().call(send), call -> call != Calls.NONE, trace.calls()::parent)
                        .anyMatch(call -> trace.function(call).role() == Role.COLLECTIVE);
    }

    private static String collectiveFor(Formula formula) {
        boolean gathers = formula.local() instanceof Tree tree && tree.towardsRoot();
        return switch (gathers ? Kind.ALL_TO_ONE : formula.kind()) {
            case ONE_TO_ALL, TREE -> "MPI_Bcast or MPI_Scatter";
            case ALL_TO_ONE -> "MPI_Reduce or MPI_Gather";
            case ALL_TO_ALL -> "MPI_Alltoall or MPI_Allgather";
            case BUTTERFLY -> "MPI_Allreduce or MPI_Allgather";
            default -> "";
        };
    }

    private void addHandWritten(Pattern pattern) {
        found.add(new Finding(
                Finding.Type.HAND_WRITTEN_COLLECTIVE,
                name(pattern) + " is a collective written by hand, with " + Words.count(pattern.messages(), "message")
                        + "; " + collectiveFor(pattern.formula()) + " may do the same.",
                waitingIn(pattern),
                Calls.NONE,
                Optional.of(pattern),
                pattern.sources()));
    }

    private void addException(Pattern pattern) {
        run.patterns().deviants(pattern).stream().findFirst().ifPresent(first -> {
            int rank = first.deviation().sender();
            Operations operations = run.steps().operations();
            int operation = Math.min(operations.first(rank + 1) - 1, run.steps().firstFrom(rank, first.step()));
            found.add(new Finding(
                    Finding.Type.EXCEPTION,
                    name(pattern) + " has " + Words.count(pattern.missing() + pattern.extra(), "exception") + ": "
                            + first.describe(trace) + ".",
                    waitingIn(pattern),
                    operation < operations.first(rank)
                            ? Calls.NONE
                            : trace.actions().call(operations.firstAction(operation)),
                    Optional.of(pattern),
                    pattern.sources()));
        });
    }
}
