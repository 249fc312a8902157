package org.commglyph.analysis.program;

import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.commglyph.trace.Threshold;

/** The pace at which something recurs. */
public final class Periods {
    /** People choose a multiple of this or of a day's hours, or a power of two that is not small. */
    public static final int ROUND = 5;

    /** Of fewer turns, most may be alike by chance. */
    static final int FEW = 8;

    /** People do something rare after a round number of steps. Other counts, up to so many, are the stages of one. */
    static final int MOST_STAGES = 30;

    /** So many passes at a round pace are no chance, and enough for a run's steps. */
    static final int PACED = 6;

    private static final int HOURS = 24;
    private static final int ROUND_POWER = 16;

    private Periods() {}

    /**
     * How far apart three or more turns are, if evenly and not in a row; else 0. The first may have a reason of its
     * own.
     */
    public static int of(int[] turns) {
        int period = turns.length < Threshold.SERIES ? 0 : turns[2] - turns[1];
        return period > 1
                        && IntStream.range(turns.length > Threshold.SERIES ? 2 : 1, turns.length)
                                .allMatch(at -> turns[at] - turns[at - 1] == period)
                ? period
                : 0;
    }

    /** People ask for steps by the hundred. A solver's turns seldom add up to that. */
    static boolean isHundreds(int count) {
        return count % 100 == 0;
    }

    /** Whether some counts are many, far apart and not round. Those at the ends may be cut short. */
    static boolean vary(int[] counts) {
        IntSummaryStatistics spread = IntStream.range(1, counts.length - 1)
                .map(at -> counts[at])
                .filter(count -> !isRound(count))
                .distinct()
                .summaryStatistics();
        return spread.getCount() >= Threshold.SERIES
                && spread.getMax() > 2 * spread.getMin()
                && goUpAndDown(IntStream.of(counts).asLongStream().toArray());
    }

    static boolean goUpAndDown(long[] values) {
        return IntStream.range(1, values.length).anyMatch(at -> values[at] > values[at - 1])
                && IntStream.range(1, values.length).anyMatch(at -> values[at] < values[at - 1]);
    }

    /** Whether a user may have chosen a fixed number of turns; 0 is none. */
    static boolean isPace(int fixed) {
        return fixed > 0 && isRound(fixed);
    }

    static boolean isRound(int count) {
        return count % ROUND == 0 || count % HOURS == 0 || count >= ROUND_POWER && Integer.bitCount(count) == 1;
    }
}
