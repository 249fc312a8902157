package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.OperationCost.Sum;
import org.commglyph.analysis.program.CallOwners;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.analysis.program.Ownership;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;

/** Takes the stretches of some ranks, one rank's after another's, and cuts them at the turns of some {@link Costs}. */
final class CostWalk implements Ledger.Sink {
    private final Basis basis;
    private final CallFacts facts;
    private final CallOwners owners;
    private final Work work;
    private final List<Phase> phases;
    private final List<PhaseCosts> all;

    /** For each of those. */
    final List<Charges> charges;

    private final List<Loads> loads;

    /** The ranks that it has walked, and rank after rank their computing in each of the costs. */
    private final IntColumn ranks;

    private final LongColumn byRank;

    /** For each phase, the place of its costs among them, and its first turn there. */
    private final int[] places;

    private final int[] offsets;
    private final BitSet reductions = new BitSet();

    /** The rank's, in each turn of each of the costs. */
    private final long[][] computing;

    private int location;
    private int unseen;
    private int phase;
    private int turn;

    /** The last call of an operation, the computing since, and whether that call came straight after a reduction. */
    private int lastCall;

    private long sinceLastCall;
    private boolean isInARow;

    /** The computing since the operation received, up to its last call; negative if it has sent since. */
    private long sinceReceive;

    CostWalk(Costs costs, Structure structure, Basis basis, CallOwners owners, Work work, Kept kept) {
        this.basis = basis;
        this.owners = owners;
        this.work = work;
        facts = basis.facts;
        phases = costs.phases();
        all = costs.all();
        charges = IntStream.range(0, all.size())
                .mapToObj(at -> new Charges(
                        all.get(at).turns(), structure.operations().size(), work.keys(), kept.within("phase" + at)))
                .toList();
        loads = IntStream.range(0, all.size())
                .mapToObj(at -> all.get(at).loads.another(kept.within("phase" + at)))
                .toList();
        ranks = kept.ints("ranks");
        byRank = kept.longs("byRank");
        computing = all.stream().map(own -> new long[own.turns()]).toArray(long[][]::new);
        places = phases.stream().mapToInt(each -> all.indexOf(costs.of(each))).toArray();
        offsets = phases.stream()
                .mapToInt(each -> costs.of(each).firstTurnOf(each))
                .toArray();
        structure.operations().stream()
                .filter(operation -> operation.kind() == OperationKind.REDUCTION && operation.isCollective())
                .forEach(operation -> reductions.set(operation.index()));
    }

    /** The rank is active. */
    void walk(int rank) {
        location = basis.trace.locations().first(rank);
        phase = 0;
        turn = 0;
        ranks.add(rank);
        lastCall = Calls.NONE;
        unseen = facts.calls.firstFrom(location, phases.get(0).from());
        basis.ledger.walk(
                rank, phases.get(0).from(), phases.get(phases.size() - 1).to(), this);
        for (int at = 0; at < all.size(); at++) {
            byRank.add(loads.get(at).add(rank, computing[at]));
            Arrays.fill(computing[at], 0);
        }
    }

    /** Gives the costs all that it has found, after that of the ranks before its own. */
    void handOver() {
        for (int at = 0; at < all.size(); at++) {
            all.get(at).charges.addAll(charges.get(at));
            all.get(at).loads.addAll(loads.get(at));
            for (int walked = 0; walked < ranks.size(); walked++) {
                all.get(at).byRank[ranks.get(walked)] = byRank.get(walked * all.size() + at);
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
        Charges own = charges.get(places[phase]);
        own.byTurn[(offsets[phase] + turn) * Account.ALL.size() + account.ordinal()] += nanos;
        if (account == Account.COMPUTING) {
            computing[places[phase]][offsets[phase] + turn] += nanos;
            own.work[work.keyOf(location, call, next)] += nanos;
            sinceLastCall += nanos;
        } else if (account == Account.WAITING && wait < 0) {
            own.addWaitingAtEnd(nanos);
        } else if (call != Calls.NONE && facts.role(call).isMpi()) {
            int owner = owners.of(call);
            OperationCost cost = owner == Ownership.NONE ? own.ofOtherCalls() : own.operations[owner];
            cost.add(Sum.NANOS_IN_A_ROW, isInARow && call == lastCall && account == Account.MOVING_DATA ? nanos : 0);
            cost.addStretch(account, call, nanos);
            if (wait >= 0 && account != Account.TRACER) {
                cost.addWait(wait, basis.waits.nanos(wait));
            }
        }
    }

    private void follow(int call) {
        int owner = owners.of(call);
        if (owner == Ownership.NONE) {
            return;
        }
        OperationCost cost = charges.get(places[phase]).operations[owner];
        int before = owners.of(lastCall);
        Role role = facts.role(call);
        if (before == owner && role.waits() && !facts.role(lastCall).waits()) {
            cost.add(Sum.OVERLAPPED, sinceLastCall);
        }
        sinceReceive = before != owner || sinceReceive < 0 ? -1 : sinceReceive + sinceLastCall;
        if (role.sends()) {
            cost.add(Sum.PASSED_ON, role == Role.SENDRECV ? 0 : Math.max(0, sinceReceive));
            sinceReceive = -1;
        } else if (role.receives()) {
            sinceReceive = Math.max(0, sinceReceive);
        }
        isInARow = reductions.get(owner) && before != Ownership.NONE && reductions.get(before);
        if (isInARow) {
            cost.add(Sum.CALLS_IN_A_ROW, 1);
            cost.add(Sum.COMPUTING_IN_A_ROW, sinceLastCall);
        }
        lastCall = call;
        sinceLastCall = 0;
    }
}
