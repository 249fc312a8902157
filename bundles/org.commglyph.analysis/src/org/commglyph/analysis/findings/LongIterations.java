package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.Work;
import org.commglyph.analysis.program.Periods;
import org.commglyph.trace.text.Words;

/**
 * In a few iterations all ranks compute much more than in the others.
 *
 * @param iterations ascending
 * @param period how far apart they are, if three or more are evenly spaced; else 0
 * @param length their mean
 */
record LongIterations(List<Integer> iterations, int period, long length, long usual, Optional<Work.Part> work)
        implements Fact {
    /** The mean rank computes so many times as long as in the median iteration, and it takes as much longer. */
    private static final double LONGER = 1.5;

    private static final int FEWEST_TURNS = 4;
    private static final int LISTED = 4;

    static void find(Inquiry inquiry) {
        inquiry.costs
                .ofMainLoop()
                .filter(costs -> costs.turns() >= FEWEST_TURNS && !Slowing.grows(costs))
                .ifPresent(costs -> {
                    int typical = costs.medianTurn(0, costs.turns(), Breakdown::meanComputing);
                    Breakdown usual = costs.breakdown(typical);
                    long length = costs.typical().length();
                    // A few late ranks raise the mean too, but far less than the length.
                    int[] turns = IntStream.range(0, costs.turns())
                            .filter(turn -> {
                                Breakdown own = costs.breakdown(turn);
                                return own.meanComputing() >= LONGER * usual.meanComputing()
                                        && own.length() >= LONGER * length
                                        && 2 * (own.meanComputing() - usual.meanComputing()) >= own.length() - length;
                            })
                            .toArray();
                    long cost = IntStream.of(turns)
                            .mapToLong(
                                    turn -> costs.breakdown(turn).of(Account.COMPUTING) - usual.of(Account.COMPUTING))
                            .sum();
                    if (inquiry.isNotable(cost) && 2 * turns.length <= costs.turns()) {

                        Optional<Work.Part> work = inquiry.differenceOf(costs, turns[turns.length - 1], typical);
                        inquiry.add(
                                new LongIterations(
                                        IntStream.of(turns)
                                                .map(costs::iterationOf)
                                                .boxed()
                                                .toList(),
                                        Periods.of(turns),
                                        (long) IntStream.of(turns)
                                                .mapToLong(turn ->
                                                        costs.breakdown(turn).length())
                                                .average()
                                                .orElseThrow(),
                                        length,
                                        work),
                                cost,
                                inquiry.at(costs, turns[0], work));
                    }
                });
    }

    @Override
    public Finding.Type type() {
        return period > 0 ? Finding.Type.PERIODIC_COST : Finding.Type.LONG_ITERATIONS;
    }

    @Override
    public String sentence() {
        String which = period > 0
                ? "Every " + Words.ordinal(period) + " iteration takes "
                : iterations.size() > LISTED
                        ? Words.count(iterations.size(), "iteration") + " take "
                        : iterations.size() == 1
                                ? "Iteration " + iterations.get(0) + " takes "
                                : "Iterations "
                                        + Words.list(iterations.stream()
                                                .map(String::valueOf)
                                                .toList()) + " take ";
        return which + Words.duration(length) + " against the usual " + Words.duration(usual)
                + ". The ranks compute more there"
                + work.map(part -> ", " + part.name()).orElse("") + ".";
    }

    @Override
    public String advice() {
        return iterations.equals(List.of(0))
                ? "That is warming up; leave it out when you measure."
                : "Do that work less often, or make it quicker.";
    }
}
