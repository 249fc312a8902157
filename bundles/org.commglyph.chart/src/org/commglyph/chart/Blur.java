package org.commglyph.chart;

import java.util.Arrays;
import org.commglyph.chart.draw.Colours;

/** Softens the backdrop, so that glyphs stand out and nobody reads single ranks into it. */
final class Blur {
    private static final double VEIL = 0.38;

    private Blur() {}

    /** Two box blurs each way come close to a Gaussian. Steps stay apart, unless they are too narrow to tell. */
    static void soften(int[] pixels, int width, int height, double stepWidth) {
        int[] other = new int[pixels.length];
        for (int pass = 0; pass < 2; pass++) {
            blurAndTranspose(pixels, other, width, height, stepWidth < 3 ? 8 : 1);
            blurAndTranspose(other, pixels, height, width, 4);
        }
        Arrays.setAll(pixels, at -> veiled(pixels[at]));
    }

    static int veiled(int colour) {
        return Colours.mix(colour, Palette.PAPER, VEIL);
    }

    private static void blurAndTranspose(int[] from, int[] to, int width, int height, int radius) {
        int window = 2 * radius + 1;
        for (int y = 0; y < height; y++) {
            int row = y * width;
            // The three channels' sums lie side by side in one long.
            long sums = 0;
            for (int x = -radius - 1; x < radius; x++) {
                sums += spread(from[row + Math.max(0, Math.min(width - 1, x))]);
            }
            for (int x = 0; x < width; x++) {
                sums += spread(from[row + Math.min(width - 1, x + radius)])
                        - spread(from[row + Math.max(0, x - radius - 1)]);
                to[x * height + y] = 0xFF000000
                        | (int) (sums >> 32) / window << 16
                        | (int) (sums >> 16 & 0xFFFF) / window << 8
                        | (int) (sums & 0xFFFF) / window;
            }
        }
    }

    private static long spread(int colour) {
        return (long) (colour >> 16 & 0xFF) << 32 | (colour >> 8 & 0xFF) << 16 | colour & 0xFF;
    }
}
