package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Work;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.analysis.program.Phase;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.text.Words;

/**
 * One rank computes, and the others wait for it.
 *
 * @param isAlone whether they do next to nothing else
 */
record SerialPhase(
        Phase phase, String rank, boolean isAlone, long waiting, Optional<Work.Part> work, Optional<Operation> awaited)
        implements Fact {
    /**
     * The rank computes so many times as long as any other. Less is a delay or an imbalance, unless it reads or writes.
     */
    private static final int ALONE = 10;

    static void find(Inquiry inquiry) {
        for (Losses losses : inquiry.losses) {
            PhaseCosts costs = losses.costs;
            Breakdown breakdown = costs.breakdown();
            int rank = costs.busiestRank();
            long second = inquiry.structure
                    .extent()
                    .active()
                    .filter(other -> other != rank)
                    .mapToLong(costs::computingOf)
                    .max()
                    .orElse(Long.MAX_VALUE);
            boolean isAlone = breakdown.mostComputing() / ALONE >= second
                    && 2 * breakdown.mostComputing() >= breakdown.length()
                    && (!costs.phase().isLoop()
                            || costs.hasLeader()
                                    && 2 * costs.typical().mostComputing()
                                            >= costs.typical().length());
            if (!inquiry.trace.isCharm()
                    && inquiry.delays.hang().isEmpty()
                    && breakdown.ranks() > 2
                    && (isAlone || readsOrWrites(inquiry, losses, second))
                    && inquiry.isNotable(Math.min(breakdown.imbalance(), losses.waiting()))) {
                Optional<Work.Part> work = inquiry.excessOf(rank, costs);
                Finding.Where where = inquiry.at(losses, rank)
                        .withSources(work.map(Work.Part::sources).orElse(List.of()));
                long cost = losses.takeWaiting(breakdown.imbalance());
                inquiry.add(
                        new SerialPhase(
                                costs.phase(),
                                inquiry.trace.labelOf(rank),
                                isAlone,
                                cost / (breakdown.ranks() - 1),
                                work,
                                where.operation()),
                        cost,
                        where);
            }
        }
    }

    /** Before or after the loop, one rank is far ahead of the next, and it is rank 0 or hands something out. */
    private static boolean readsOrWrites(Inquiry inquiry, Losses losses, long second) {
        Breakdown breakdown = losses.costs.breakdown();
        long lead = breakdown.mostComputing() - second;
        return !losses.costs.phase().isLoop()
                && inquiry.structure.phases().size() > 1
                && lead >= Threshold.GOOD_PART * breakdown.length()
                && lead >= 2 * Threshold.THIRD * (breakdown.mostComputing() - breakdown.meanComputing())
                && (losses.costs.busiestRank() == 0
                        || losses.mostAwaited()
                                .filter(each -> each.kind().isRooted() && each.kind() != OperationKind.REDUCTION)
                                .isPresent());
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.SERIAL_PHASE;
    }

    @Override
    public String sentence() {
        return Words.capital(phase.toString()) + (isAlone ? " is serial" : " is partly serial") + ": the others wait "
                + Words.duration(waiting) + " for " + rank
                + awaited.map(operation -> ", most in " + operation).orElse("")
                + work.map(part -> ", while it computes " + part.after(awaited)).orElse("") + ".";
    }

    @Override
    public String advice() {
        return phase.type() == Phase.Type.SETUP || phase.type() == Phase.Type.OUTPUT
                ? "Read or write in parallel, or spread that work; a longer run makes it matter less."
                : "Spread that work over the ranks.";
    }
}
