package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Account;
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

    /** The busiest rank computes at least this share longer than the mean. */
    private static final double UNEVEN = 0.1;

    static void find(Inquiry inquiry) {
        for (Losses losses : inquiry.losses) {
            PhaseCosts costs = losses.costs;

            // Where that one pause is spent in polling, the polls are what the program can change.
            long excess = costs.turns() == 1 && 2 * losses.in(Account.POLLING) > losses.waiting()
                    ? 0
                    : excessIn(inquiry, costs);
            if (!inquiry.trace.isCharm()
                    && inquiry.delays.hang().isEmpty()
                    && inquiry.isNotable(
                            Math.min(excess, losses.waiting()) / (costs.phase().isLoop() ? 1 : 2))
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

    /** Whether the busy ranks are others in each turn, and lie in no order on the grid. */
    static boolean isScattered(PhaseCosts costs) {
        return costs.turns() > 1
                && costs.persistence() < PERSISTENT
                && !costs.hasLeader()
                && Crowd.slicesOf(costs).isEmpty();
    }

    /** The ranks' time, summed, that is lost to a load which is uneven by design; 0 if it is not. */
    static long excessIn(Inquiry inquiry, PhaseCosts costs) {
        long excess = inTurns(costs) - takenByDelays(inquiry, costs);
        return isScattered(costs) || excess < UNEVEN * costs.breakdown().of(Account.COMPUTING) ? 0 : excess;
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
                .mapToLong(other -> other.fact() instanceof LateRank late
                        ? late.delay() * inquiry.accounts.ranks()
                        : other.fact() instanceof LoneWork ? other.cost() : 0)
                .sum();
    }

    private static boolean isSerial(Inquiry inquiry, PhaseCosts costs) {
        return inquiry.found.stream()
                .anyMatch(other -> other.fact() instanceof SerialPhase serial
                        && serial.phase().equals(costs.phase()));
    }

    @Override
    public Finding.Type type() {
        return crowd.bond() == Crowd.Bond.NODE ? Finding.Type.SLOW_NODE : Finding.Type.IMBALANCE;
    }

    @Override
    public String sentence() {
        return "The load is uneven" + during + ": " + crowd.clause()
                + work.map(part -> ", " + part.name()).orElse("") + "." + crowd.moves() + " The ranks wait " + amount
                + awaited.map(operation ->
                                work.filter(part -> !part.after(awaited).equals(part.name()))
                                                .isPresent()
                                        ? ", most of it there"
                                        : ", most in " + operation)
                        .orElse("")
                + ".";
    }

    @Override
    public String advice() {
        return switch (crowd.bond()) {
            case DUTY -> "Give their work a larger share of the ranks.";
            case NODE -> "Run without that node, and check its clock rate, its memory and what else runs there.";
            default ->
                crowd.moves().isEmpty()
                        ? "Divide the work more evenly."
                        : "Rebalance as the run goes, or give each rank pieces from all over the domain.";
        };
    }
}
