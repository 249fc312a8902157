package org.commglyph.analysis.delays;

/**
 * Where the ranks' time goes in a phase or an iteration. The efficiencies are those of {@link Efficiency}, and NaN
 * where there is no time.
 *
 * @param nanos for each {@link Account}, summed over the ranks
 * @param mostComputing that of the rank with most
 */
public record Breakdown(long length, int ranks, long[] nanos, long mostComputing) {
    public long of(Account account) {
        return nanos[account.ordinal()];
    }

    /** The time of all ranks together. */
    public long total() {
        return length * ranks;
    }

    public double shareOf(long some) {
        return (double) some / total();
    }

    public double meanComputing() {
        return (double) of(Account.COMPUTING) / ranks;
    }

    private double undisturbed() {
        return Math.max(mostComputing, length - of(Account.TRACER) / ranks);
    }

    public double parallel() {
        return meanComputing() / undisturbed();
    }

    public double loadBalance() {
        return meanComputing() / mostComputing;
    }

    public double communication() {
        return mostComputing / undisturbed();
    }

    /** The ranks' time, summed, that an even load would save. */
    public long imbalance() {
        return Math.max(0, mostComputing * ranks - of(Account.COMPUTING));
    }
}
