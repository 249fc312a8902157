package org.commglyph.analysis.findings;

import java.util.stream.IntStream;

/** The pace at which something recurs. */
final class Periods {
    private Periods() {}

    /**
     * How far apart three or more turns are, if evenly and not in a row; else 0. The first may have a reason of its
     * own.
     */
    static int of(int[] turns) {
        int period = turns.length < 3 ? 0 : turns[2] - turns[1];
        return period > 1
                        && IntStream.range(turns.length > 3 ? 2 : 1, turns.length)
                                .allMatch(at -> turns[at] - turns[at - 1] == period)
                ? period
                : 0;
    }
}
