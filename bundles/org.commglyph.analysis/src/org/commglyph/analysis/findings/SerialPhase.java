package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Work;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.trace.text.Words;

/** One rank computes, and the others wait for it. */
record SerialPhase(
        Phase phase,
        String rank,
        long computing,
        long othersComputing,
        long waiting,
        Optional<Work.Part> work,
        Optional<Operation> awaited)
        implements Fact {
    /** The rank computes so many times as long as any other. In a loop, less than the second is a delay or an imbalance. */
    private static final int ALONE = 2;

    private static final int ALONE_IN_A_LOOP = 10;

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
            boolean isBesideLoop =
                    !costs.phase().isLoop() && inquiry.structure.phases().size() > 1;
            if (!inquiry.trace.isCharm()
                    && inquiry.delays.hang().isEmpty()
                    && breakdown.ranks() > 2
                    && breakdown.mostComputing() / (isBesideLoop ? ALONE : ALONE_IN_A_LOOP) >= second
                    && 2 * breakdown.mostComputing() >= breakdown.length()
                    && inquiry.isNotable(Math.min(breakdown.imbalance(), losses.waiting()))) {
                Optional<Work.Part> work = inquiry.excessOf(rank, costs);
                Finding.Where where = inquiry.at(losses, rank)
                        .withSources(work.map(Work.Part::sources).orElse(List.of()));
                long cost = losses.takeWaiting(breakdown.imbalance());
                inquiry.add(
                        new SerialPhase(
                                costs.phase(),
                                inquiry.trace.labelOf(rank),
                                breakdown.mostComputing(),
                                second,
                                cost / (breakdown.ranks() - 1),
                                work,
                                where.operation()),
                        cost,
                        where);
            }
        }
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.SERIAL_PHASE;
    }

    @Override
    public String sentence() {
        return Words.capital(phase.toString()) + " is serial: " + rank + " computes for " + Words.duration(computing)
                + work.map(part -> ", most of it " + part.name()).orElse("") + ", and no other for more than "
                + Words.duration(othersComputing)
                + ". They wait " + Words.duration(waiting) + " for it"
                + awaited.map(operation -> ", most in " + operation).orElse("") + ".";
    }

    @Override
    public String advice() {
        return phase.type() == Phase.Type.SETUP || phase.type() == Phase.Type.OUTPUT
                ? "Read or write in parallel, or spread that work; a longer run makes it matter less."
                : "Spread that work over the ranks.";
    }
}
