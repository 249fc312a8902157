package org.commglyph.analysis.delays;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The factors of the POP Centre of Excellence for a window, from its {@link Accounts}. A factor that would divide by
 * zero is NaN.
 *
 * @param length the window's, less the mean rank's time in the tracer's account
 * @param ideal its length on a network with no latency and no limit of bandwidth
 * @param busyRanks how many compute about as long as the busiest, itself among them
 * @param isUpperBound whether what counts as computing may hide waiting
 */
public record Efficiency(
        long from,
        long to,
        long length,
        long ideal,
        double meanUseful,
        long mostUseful,
        int busiestRank,
        int busyRanks,
        boolean isUpperBound) {

    /** "About as long": short of the busiest by at most this share of its lead over the mean. */
    private static final double ALIKE = 0.1;

    static Efficiency of(Accounts accounts, int[] ranks, long ideal, boolean isUpperBound) {
        long[] useful = accounts.computing();
        int busiest = IntStream.range(0, useful.length)
                .reduce((one, other) -> useful[other] > useful[one] ? other : one)
                .orElseThrow();
        long most = useful[busiest];
        double mean = (double) accounts.of(Account.COMPUTING) / useful.length;
        long whole = accounts.to() - accounts.from();
        long least = Math.min(whole, ideal);
        return new Efficiency(
                accounts.from(),
                accounts.to(),
                Math.max(least, whole - accounts.of(Account.TRACER) / useful.length),
                least,
                mean,
                most,
                ranks[busiest],
                (int) LongStream.of(useful)
                        .filter(own -> most - own <= ALIKE * (most - mean))
                        .count(),
                isUpperBound);
    }

    public double loadBalance() {
        return meanUseful / mostUseful;
    }

    public double serialisation() {
        return (double) mostUseful / ideal;
    }

    public double transfer() {
        return (double) ideal / length;
    }

    public double communication() {
        return (double) mostUseful / length;
    }

    public double parallel() {
        return meanUseful / length;
    }
}
