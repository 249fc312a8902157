package org.commglyph.analysis.delays;

/**
 * The factors of the POP Centre of Excellence for a window, from the main threads' useful time: that outside MPI. A
 * factor that would divide by zero is NaN.
 *
 * @param ideal the window's length on a network with no latency and no limit of bandwidth
 * @param busyRanks how many compute about as long as the busiest, itself among them
 */
public record Efficiency(
        long from, long to, long ideal, double meanUseful, long mostUseful, int busiestRank, int busyRanks) {
    /** "About as long": short of the busiest by at most this share of its lead over the mean. */
    static final double ALIKE = 0.1;

    public double loadBalance() {
        return meanUseful / mostUseful;
    }

    public double serialisation() {
        return (double) mostUseful / ideal;
    }

    public double transfer() {
        return (double) ideal / (to - from);
    }

    public double communication() {
        return (double) mostUseful / (to - from);
    }

    public double parallel() {
        return meanUseful / (to - from);
    }
}
