package org.commglyph.chart;

import org.commglyph.chart.draw.Colours;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Workers;

/** Softens the backdrop, so that glyphs stand out and nobody reads single ranks into it. */
final class Blur {
    private static final double VEIL = 0.38;
    private static final int DOWN = 4;
    private static final int BAND = 64;
    private static final int SCALE = 13;

    private Blur() {}

    /** Two box blurs each way come close to a Gaussian. Steps stay apart, unless they are too narrow to tell. */
    static void soften(int[] pixels, int width, int height, double stepWidth) {
        int[] other = new int[pixels.length];
        int across = stepWidth < 3 ? 8 : 1;
        int bands = (height + BAND - 1) / BAND;
        Workers.forEach(bands, "", Progress.NONE, band -> {
            for (int y = band * BAND; y < Math.min(height, (band + 1) * BAND); y++) {
                blurAcross(pixels, other, y * width, width, across);
                blurAcross(other, pixels, y * width, width, across);
            }
        });
        Workers.forEach(bands, "", Progress.NONE, band -> blurDown(pixels, other, width, band * BAND, height, 0));
        Workers.forEach(bands, "", Progress.NONE, band -> blurDown(other, pixels, width, band * BAND, height, VEIL));
    }

    static int veiled(int colour) {
        return Colours.mix(colour, Palette.PAPER, VEIL);
    }

    private static void blurAcross(int[] from, int[] to, int row, int width, int radius) {
        int weight = weight(radius, 0);
        long sums = 0;
        for (int x = -radius - 1; x < radius; x++) {
            sums += spread(from[row + Math.max(0, Math.min(width - 1, x))]);
        }
        for (int x = 0; x < width; x++) {
            sums += spread(from[row + Math.min(width - 1, x + radius)])
                    - spread(from[row + Math.max(0, x - radius - 1)]);
            to[row + x] = gather(sums * weight);
        }
    }

    /** Blurs a band of rows, and mixes a share of white in. */
    private static void blurDown(int[] from, int[] to, int width, int top, int height, double white) {
        int weight = weight(DOWN, white);
        long veil = spread(Palette.PAPER) * ((1 << SCALE) - weight * (2 * DOWN + 1));
        long[] sums = new long[width];
        for (int y = top - 2 * DOWN - 1; y < Math.min(height, top + BAND); y++) {
            int entering = width * Math.max(0, Math.min(height - 1, y + DOWN));
            int leaving = width * Math.max(0, y - DOWN - 1);
            for (int x = 0; x < width; x++) {
                sums[x] += spread(from[entering + x]);
            }
            for (int x = 0; x < width && y >= top; x++) {
                sums[x] -= spread(from[leaving + x]);
                to[y * width + x] = gather(sums[x] * weight + veil);
            }
        }
    }

    /** A pixel's share of a mean, with {@link #SCALE} bits after the point. */
    private static int weight(int radius, double white) {
        return (int) Math.round((1 - white) * (1 << SCALE) / (2 * radius + 1));
    }

    /** The three channels side by side in one long, with room for sums. */
    private static long spread(int colour) {
        return (long) (colour >> 16 & 0xFF) << 42 | (long) (colour >> 8 & 0xFF) << 21 | colour & 0xFF;
    }

    private static int gather(long scaled) {
        long rounded = scaled + (spread(0x010101) << SCALE - 1) >> SCALE;
        return 0xFF000000
                | (int) (rounded >> 42 & 0xFF) << 16
                | (int) (rounded >> 21 & 0xFF) << 8
                | (int) (rounded & 0xFF);
    }
}
