package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Work;
import org.commglyph.analysis.program.Operation;

/**
 * The same ranks compute more than the others, turn after turn.
 *
 * @param during " in the main loop", or nothing
 */
record Imbalance(String during, Crowd crowd, Optional<Work.Part> work, String amount, Optional<Operation> awaited)
        implements Fact {
    /** With less {@link PhaseCosts#persistence}, other ranks are the busy ones in each turn. */
    private static final double PERSISTENT = 0.5;

    static void find(Inquiry inquiry) {
        for (Losses losses : inquiry.losses) {
            PhaseCosts costs = losses.costs;

            long excess = (persists(costs) ? inTurns(costs) : 0) - takenByDelays(inquiry, costs);
            if (!inquiry.trace.isCharm()
                    && inquiry.delays.hang().isEmpty()
                    && inquiry.isNotable(Math.min(excess, losses.waiting()))
                    && !isSerial(inquiry, costs)) {
                Optional<Work.Part> work = inquiry.excessOf(costs.busiestRank(), costs);
                Finding.Where where = inquiry.at(losses, costs.busiestRank())
                        .withSources(work.map(Work.Part::sources).orElse(List.of()));
                long cost = losses.takeWaiting(excess);
                inquiry.add(
                        new Imbalance(
                                inquiry.in(costs),
                                Crowd.of(inquiry, costs),
                                work,
                                inquiry.amount(cost),
                                where.operation()),
                        cost,
                        where);
            }
        }
    }

    static boolean persists(PhaseCosts costs) {
        return costs.turns() < 3 || costs.persistence() >= PERSISTENT;
    }

    /** What an even load in every turn would save. */
    static long inTurns(PhaseCosts costs) {
        return IntStream.range(0, costs.turns())
                .mapToLong(turn -> costs.breakdown(turn).imbalance())
                .sum();
    }

    /** A delay is an imbalance too, of which every rank has its length. */
    static long takenByDelays(Inquiry inquiry, PhaseCosts costs) {
        return inquiry.found.stream()
                .filter(other ->
                        other.where().phase().filter(costs.phases()::contains).isPresent())
                .mapToLong(other -> other.fact() instanceof LateRank late ? late.delay() * inquiry.accounts.ranks() : 0)
                .sum();
    }

    private static boolean isSerial(Inquiry inquiry, PhaseCosts costs) {
        return inquiry.found.stream()
                .anyMatch(other -> other.fact() instanceof SerialPhase serial
                        && serial.phase().equals(costs.phase()));
    }

    @Override
    public Finding.Type type() {
        return crowd.isNode() ? Finding.Type.SLOW_NODE : Finding.Type.IMBALANCE;
    }

    @Override
    public String sentence() {
        return "The load is uneven" + during + ": " + crowd.clause()
                + work.map(part -> ", " + part.name()).orElse("") + "." + crowd.moves() + " The ranks wait for "
                + amount + awaited.map(operation -> ", most in " + operation).orElse("") + ".";
    }

    @Override
    public String advice() {
        return crowd.isNode()
                ? "Run without that node, and check its clock rate, its memory and what else runs there."
                : crowd.moves().isEmpty()
                        ? "Divide the work more evenly."
                        : "Rebalance as the run goes, or give each rank pieces from all over the domain.";
    }
}
