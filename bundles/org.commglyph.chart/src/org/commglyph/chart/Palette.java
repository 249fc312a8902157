package org.commglyph.chart;

import org.commglyph.trace.Function;

/** The chart's colours. A function's depends only on its name, so it is the same in every trace. */
final class Palette {
    static final int PAPER = 0xFFFFFFFF;
    static final int INK = 0xFF161616;
    static final int MUTED = 0xFF666666;
    static final int RULE = 0xFFC4C4C4;
    /** Source links, wrap-around messages and the selection. */
    static final int ACCENT = 0xFF1460B4;

    static final int EXCEPTION = 0xFFD01C4B;

    static final int LATE = 0xFF7A2E00;

    /** No call, then MPI by what it does, then the program's own functions. */
    static final int[] FUNCTIONS = {
        0xFFE9E7E4,
        0xFF7CC0B0,
        0xFFA6D2C6,
        0xFFE8966E,
        0xFFF0CBA4,
        0xFFE3BC5E,
        0xFFEBAB8C,
        0xFFAE9CD6,
        0xFFD9A0C6,
        0xFFB5B0A8,
        0xFFC5D3E0,
        0xFFCFDDB8,
        0xFFDDD3B6,
        0xFFB7C9D1,
        0xFFD8C8D0,
        0xFFBCCFB9,
        0xFFCCCBE0
    };

    private static final int FIRST_OWN = 10;

    private Palette() {}

    /** The function's place in {@link #FUNCTIONS}. */
    static int indexOf(Function function) {
        return switch (function.role()) {
            case SEND -> 1;
            case ISEND, START -> 2;
            case RECEIVE -> 3;
            case IRECEIVE -> 4;
            case SENDRECV -> 5;
            case WAIT, WAIT_ALL, WAIT_ANY, TEST -> 6;
            case COLLECTIVE -> function.name().equals("MPI_Barrier") ? 7 : 8;
            case OTHER_MPI -> 9;
            case USER ->
                function.name().isEmpty() || function.name().equals("Running")
                        ? 0
                        : function.name().equals("Idle")
                                ? 9
                                : FIRST_OWN + Math.floorMod(function.name().hashCode(), FUNCTIONS.length - FIRST_OWN);
        };
    }
}
