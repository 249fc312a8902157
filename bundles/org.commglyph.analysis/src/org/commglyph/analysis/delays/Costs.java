package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.program.CallOwners;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.analysis.program.Ownership;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;

/**
 * Where the ranks' time and the messages go in some phases: by iteration, by operation and by the place of computing.
 */
public final class Costs {
    private final Structure structure;
    private final Trace trace;
    private final Waits waits;
    private final CallOwners owners;
    private final CallFacts facts;
    private final Work work;
    private final List<Phase> phases;
    private final List<PhaseCosts> all;

    /** The phases follow each other with no gap. There are some, and the trace has active ranks. */
    Costs(
            Structure structure,
            Replay.Basis basis,
            CallOwners owners,
            Work work,
            List<Phase> phases,
            Progress progress) {
        this.structure = structure;
        this.owners = owners;
        this.work = work;
        this.phases = phases;
        trace = basis.trace();
        waits = basis.waits();
        facts = basis.facts();
        int[] active = structure.extent().active().toArray();
        all = phases.stream()
                .collect(Collectors.groupingBy(
                        phase -> phase.isMain() ? -1 : phase.index(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(own -> new PhaseCosts(structure, waits, own, Accounts.ranksOf(trace, active.length), work.keys()))
                .toList();
        Walk walk = new Walk();
        for (int at = 0; at < active.length; at++) {
            progress.at("Keeping the accounts", (double) at / active.length);
            walk.begin(active[at]);
            basis.ledger()
                    .walk(
                            active[at],
                            phases.get(0).from(),
                            phases.get(phases.size() - 1).to(),
                            walk);
            walk.finish(active[at]);
        }
        addTraffic();
    }

    /** In the order of their first phases. */
    public List<PhaseCosts> all() {
        return all;
    }

    public List<Phase> phases() {
        return phases;
    }

    public PhaseCosts of(Phase phase) {
        return all.stream()
                .filter(each -> each.phases().contains(phase))
                .findFirst()
                .orElseThrow();
    }

    public Optional<PhaseCosts> ofMainLoop() {
        return all.stream().filter(each -> each.phase().isMain()).findFirst();
    }

    /** Of an operation, over all the phases. */
    public long sum(Operation operation, ToLongFunction<OperationCost> figure) {
        return all.stream()
                .map(each -> each.of(operation))
                .mapToLong(figure)
                .reduce(Messages::addSizes)
                .orElse(0);
    }

    private void addTraffic() {
        Run run = structure.run();
        int first = phases.get(0).firstStep();
        int end = phases.get(phases.size() - 1).endStep();
        PhaseCosts[] ofStep = new PhaseCosts[end];
        phases.forEach(phase -> Arrays.fill(ofStep, phase.firstStep(), phase.endStep(), of(phase)));
        for (int message = 0; message < trace.messages().count(); message++) {
            int step = run.steps().ofSend(message);
            if (step < end && step >= first) {
                OperationCost cost =
                        ofStep[step].operations[structure.ownership().ofMessage(message)];
                cost.messages++;
                cost.unsized += trace.messages().bytes(message) < 0 ? 1 : 0;
                cost.bytes = Messages.addSizes(cost.bytes, trace.messages().bytes(message));
            }
        }
        Occurrences occurrences = run.patterns().occurrences();
        IntStream.range(0, occurrences.count())
                .filter(each -> occurrences.act(each) >= 0
                        && occurrences.firstStep(each) < end
                        && occurrences.firstStep(each) >= first)
                .forEach(each -> {
                    OperationCost cost = ofStep[occurrences.firstStep(each)]
                            .operations[structure.ownership().ofOccurrence(each)];
                    cost.bytes = Messages.addSizes(cost.bytes, occurrences.bytes(each));
                });
    }

    /** Takes one rank's stretches after another's, and cuts them at the turns. */
    private final class Walk implements Ledger.Sink {
        private final PhaseCosts[] ofPhase = phases.stream().map(Costs.this::of).toArray(PhaseCosts[]::new);
        private final int[] offsets = phases.stream()
                .mapToInt(phase -> of(phase).firstTurns[of(phase).phases().indexOf(phase)])
                .toArray();

        /** By phase, the rank's computing in each turn of its costs. */
        private final long[][] computing = new long[phases.size()][];

        private final BitSet reductions = new BitSet();
        private int location;
        private int unseen;
        private int phase;
        private int turn;

        /**
         * The last call of an operation, the computing since, and whether that call came straight after a reduction.
         */
        private int lastCall;

        private long sinceLastCall;
        private boolean isInARow;

        /** The computing since the operation received, up to its last call; negative if it has sent since. */
        private long sinceReceive;

        Walk() {
            all.forEach(costs -> {
                long[] shared = new long[costs.turns()];
                costs.phases().forEach(own -> computing[phases.indexOf(own)] = shared);
            });
            structure.operations().stream()
                    .filter(operation -> operation.kind() == OperationKind.REDUCTION && operation.isCollective())
                    .forEach(operation -> reductions.set(operation.index()));
        }

        void begin(int rank) {
            location = trace.locations().first(rank);
            phase = 0;
            turn = 0;
            lastCall = Calls.NONE;
            unseen = trace.calls().firstFrom(location, phases.get(0).from());
        }

        void finish(int rank) {
            for (int at = 0; at < ofPhase.length; at++) {
                if (offsets[at] == 0) {
                    ofPhase[at].addRank(rank, computing[at]);
                    Arrays.fill(computing[at], 0);
                }
            }
        }

        @Override
        public void add(Account account, int call, int next, int wait, long from, long to) {
            for (long now = from; now < to; ) {
                long[] times = phases.get(phase).times();
                if (times[turn + 1] > now) {
                    // A call that takes no time has no stretch.
                    for (int last = account == Account.COMPUTING ? next - 1 : call; unseen <= last; unseen++) {
                        follow(unseen);
                    }
                    long end = Math.min(to, times[turn + 1]);
                    charge(account, call, next, wait, end - now);
                    now = end;
                } else if (++turn + 1 == times.length) {
                    phase++;
                    turn = 0;
                }
            }
        }

        private void charge(Account account, int call, int next, int wait, long nanos) {
            PhaseCosts costs = ofPhase[phase];
            costs.byTurn[(offsets[phase] + turn) * Account.ALL.size() + account.ordinal()] += nanos;
            if (account == Account.COMPUTING) {
                computing[phase][offsets[phase] + turn] += nanos;
                costs.addWork(work.keyOf(location, call, next), nanos);
                sinceLastCall += nanos;
            } else if (account == Account.WAITING && wait < 0) {
                costs.waitingAtEnd += nanos;
            } else if (call != Calls.NONE && facts.role(call).isMpi()) {
                int owner = owners.of(call);
                OperationCost cost = owner == Ownership.NONE ? costs.ofOtherCalls() : costs.operations[owner];

                cost.nanosInARow += isInARow && call == lastCall && account == Account.MOVING_DATA ? nanos : 0;
                note(cost, account, call, wait, nanos);
            }
        }

        private void note(OperationCost cost, Account account, int call, int wait, long nanos) {
            cost.nanos[account.ordinal()] += nanos;
            if (nanos > cost.longestStretch) {
                cost.longestStretch = nanos;
                cost.longestCall = call;
            }
            if (wait >= 0 && account != Account.TRACER && waits.nanos(wait) > cost.worstNanos) {
                cost.worstNanos = waits.nanos(wait);
                cost.worstWait = wait;
            }
        }

        private void follow(int call) {
            int owner = owners.of(call);
            if (owner == Ownership.NONE) {
                return;
            }
            OperationCost cost = ofPhase[phase].operations[owner];
            int before = owners.of(lastCall);
            if (before == owner
                    && facts.role(call).waits()
                    && !facts.role(lastCall).waits()) {
                cost.overlapped += sinceLastCall;
            }
            sinceReceive = before != owner || sinceReceive < 0 ? -1 : sinceReceive + sinceLastCall;
            if (facts.role(call).sends()) {
                cost.passedOn += facts.role(call) == Role.SENDRECV ? 0 : Math.max(0, sinceReceive);
                sinceReceive = -1;
            } else if (facts.role(call).receives()) {
                sinceReceive = Math.max(0, sinceReceive);
            }
            isInARow = reductions.get(owner) && before != Ownership.NONE && reductions.get(before);
            cost.callsInARow += isInARow ? 1 : 0;
            cost.computingInARow += isInARow ? sinceLastCall : 0;
            lastCall = call;
            sinceLastCall = 0;
        }
    }
}
