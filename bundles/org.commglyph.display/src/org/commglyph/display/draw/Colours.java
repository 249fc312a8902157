package org.commglyph.display.draw;

import java.util.stream.IntStream;

/** Arithmetic on colours. */
public final class Colours {
    private Colours() {}

    public static int alpha(int colour) {
        return colour >>> 24;
    }

    /** {@code opacity} runs from 0 to 1. */
    public static int faded(int colour, double opacity) {
        return (int) Math.round(alpha(colour) * opacity) << 24 | colour & 0xFFFFFF;
    }

    /** The square of the distance in RGB. */
    public static int distance(int one, int other) {
        return IntStream.of(0, 8, 16)
                .map(shift -> (one >> shift & 0xFF) - (other >> shift & 0xFF))
                .map(apart -> apart * apart)
                .sum();
    }

    /** The opaque colour that lies {@code share} of the way from one to the other. */
    public static int mix(int from, int to, double share) {
        int mixed = 0xFF000000;
        for (int shift = 0; shift < 24; shift += 8) {
            int start = from >> shift & 0xFF;
            mixed |= (int) (start + share * ((to >> shift & 0xFF) - start) + 0.5) << shift;
        }
        return mixed;
    }
}
