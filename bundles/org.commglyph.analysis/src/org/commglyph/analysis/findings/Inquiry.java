package org.commglyph.analysis.findings;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Blame;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Wait;
import org.commglyph.analysis.delays.Work;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** What the rules look at, for a run or a part of one, and what they have found so far. */
final class Inquiry {
    /** A cause is worth a sentence from this share of all ranks' time on. */
    private static final double NOTABLE = 0.02;

    private static final int WITNESSES = 16;

    final Delays delays;
    final Structure structure;
    final Run run;
    final Trace trace;
    final Costs costs;
    final Accounts accounts;
    final Blame blame;
    final List<Losses> losses;
    final List<Finding> found = new ArrayList<>();

    Inquiry(Delays delays, Costs costs, Accounts accounts) {
        this.delays = delays;
        this.costs = costs;
        this.accounts = accounts;
        structure = delays.structure();
        run = structure.run();
        trace = run.trace();
        blame = delays.blame(accounts.from(), accounts.to());
        losses = costs.all().stream()
                .map(each -> new Losses(each, structure.operations()))
                .toList();
    }

    long length() {
        return accounts.to() - accounts.from();
    }

    boolean reachesTheEnd() {
        return accounts.to() >= structure.extent().runEnd();
    }

    boolean isNotable(long cost) {
        return cost > 0 && cost >= NOTABLE * accounts.total();
    }

    Losses lossesIn(PhaseCosts own) {
        return losses.get(costs.all().indexOf(own));
    }

    Optional<Phase> phaseAt(long time) {
        return costs.phases().stream()
                .filter(phase -> phase.from() <= time && time <= phase.to())
                .findFirst();
    }

    /** Still open, in all phases. */
    long open(Operation operation, Account account) {
        return losses.stream().mapToLong(own -> own.in(operation, account)).sum();
    }

    long open(Account account) {
        return losses.stream().mapToLong(own -> own.in(account)).sum();
    }

    long takeAll(Account account) {
        return losses.stream().mapToLong(own -> own.takeAll(account)).sum();
    }

    long takeAll(Operation operation, Account account) {
        return losses.stream().mapToLong(own -> own.takeAll(operation, account)).sum();
    }

    /** The phase in which an operation has most of an account. */
    PhaseCosts homeOf(Operation operation, Account account) {
        return costs.all().stream()
                .max(Comparator.comparingLong(own -> own.of(operation).of(account)))
                .orElseThrow();
    }

    /** For the mean rank: "2.10 s (12% of the run)". */
    String amount(long cost) {
        return Words.duration(cost / accounts.ranks()) + " (" + Words.percent(accounts.shareOf(cost))
                + (length() == structure.extent().length() ? " of the run)" : " of this part)");
    }

    /** " in the set-up", if an operation has nearly all of an account there, and that is not the main loop. */
    String whereMost(Operation operation, Account account) {
        PhaseCosts home = homeOf(operation, account);
        return home.phase().isMain()
                        || home.of(operation).of(account)
                                < Threshold.NEARLY_ALL * costs.sum(operation, own -> own.of(account))
                ? ""
                : in(home);
    }

    /** " in the set-up"; nothing if there is no other phase. */
    String in(PhaseCosts own) {
        return structure.phases().stream().anyMatch(Phase::isLoop) ? " in " + own.phase() : "";
    }

    /** " The longest wait there, 2 ms, is caused by rank 3 (late sender). That rank then computes in solve." */
    String describe(Wait worst) {
        Wait last = delays.waits().lastBehind(worst);
        return " The longest wait there, " + Words.duration(worst.nanos()) + ", is caused by " + delays.causeOf(worst)
                + " (" + worst.kind().label() + (worst.isInferred() ? ", inferred" : "") + ")."
                + delays.work()
                        .mostOf(
                                trace.calls().location(last.causeCall()),
                                Math.max(worst.from(), last.from()),
                                Math.min(worst.until(), last.until()))
                        .map(part -> " That rank then computes " + part.name() + ".")
                        .orElse("");
    }

    /** Where a rank computes more than the mean rank of a phase. */
    Optional<Work.Part> excessOf(int rank, PhaseCosts own) {
        Int2LongOpenHashMap excess = new Int2LongOpenHashMap();
        own.phases().forEach(phase -> workOf(rank, phase.from(), phase.to()).forEach(excess::addTo));
        own.work().forEach((key, nanos) -> excess.addTo(key, -nanos / accounts.ranks()));
        return delays.work().sourceOf(excess);
    }

    /** Where the ranks compute more in one turn than in another. A few of them stand for all. */
    Optional<Work.Part> differenceOf(PhaseCosts own, int turn, int other) {
        Int2LongOpenHashMap more = new Int2LongOpenHashMap();
        int apart = Math.max(1, accounts.ranks() / WITNESSES);
        structure.extent().active().filter(rank -> rank % apart == 0).forEach(rank -> {
            workOf(rank, own.startOf(turn), own.endOf(turn)).forEach(more::addTo);
            workOf(rank, own.startOf(other), own.endOf(other)).forEach((key, nanos) -> more.addTo(key, -nanos));
        });
        return delays.work().sourceOf(more);
    }

    private Int2LongOpenHashMap workOf(int rank, long from, long to) {
        long begin = Math.max(from, structure.extent().begin(rank));
        return delays.work()
                .on(
                        trace.locations().first(rank),
                        begin,
                        Math.max(begin, Math.min(to, structure.extent().finish(rank))));
    }

    Finding.Where at(int call) {
        Optional<Pattern> pattern = IntStream.of(trace.actions().ofCall(call))
                .flatMap(action -> run.occurrenceOf(action).stream())
                .mapToObj(run.patterns()::of)
                .findFirst();
        return new Finding.Where(
                call,
                call == Calls.NONE ? Optional.empty() : phaseAt(trace.calls().start(call)),
                delays.operationOf(call),
                pattern,
                delays.sourcesOf(call));
    }

    /** At the operation's longest wait, or its longest call. */
    Finding.Where at(PhaseCosts own, Operation operation) {
        int call = own.worstWaitIn(own.of(operation))
                .map(Wait::call)
                .orElse(own.of(operation).longestCall());
        return new Finding.Where(
                call,
                Optional.of(own.phase()),
                Optional.of(operation),
                at(call).pattern().or(() -> operation.patterns().stream().findFirst()),
                operation.sources());
    }

    /** At a rank's call in the middle of a phase, for the operation in which the others wait. */
    Finding.Where at(Losses own, int rank) {
        Phase phase = own.costs.phase();
        Optional<Operation> operation = own.mostAwaited();
        return new Finding.Where(
                delays.callAt(rank, phase.from() + phase.length() / 2),
                Optional.of(phase),
                operation,
                Optional.empty(),
                operation.map(Operation::sources).orElse(List.of()));
    }

    /** At the start of a turn, for some computing. */
    Finding.Where at(PhaseCosts own, int turn, Optional<Work.Part> work) {
        return new Finding.Where(
                delays.callAt(own.busiestRank(), own.startOf(turn)),
                phaseAt(own.endOf(turn)),
                Optional.empty(),
                Optional.empty(),
                work.map(Work.Part::sources).orElse(List.of()));
    }

    void add(Fact fact, long cost, Finding.Where where) {
        found.add(new Finding(fact, cost, where));
    }

    /** Whether one wait is a good part of what a cost is for the mean rank. */
    boolean isGoodPart(Wait wait, long cost) {
        return wait.nanos() >= Threshold.GOOD_PART * (cost / accounts.ranks());
    }
}
