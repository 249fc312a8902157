package org.commglyph.analysis.program;

import java.util.stream.IntStream;
import org.commglyph.trace.Threshold;

/** The pace at which something recurs. */
public final class Periods {
    /** People choose a multiple of this, or a power of two that is not small. */
    public static final int ROUND = 5;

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

    static boolean isRound(int count) {
        return count % ROUND == 0 || count >= ROUND_POWER && Integer.bitCount(count) == 1;
    }
}
