package org.commglyph.chart;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Softens the backdrop, so that glyphs stand out and nobody reads single ranks into it. Red and blue are summed side by
 * side in one int, and windows are powers of two, so that the loops are simple enough for vector instructions.
 */
final class Blur {
    private static final int RED_BLUE = 0xFF00FF;
    private static final int GREEN = 0xFF00;

    /** In 256ths. */
    private static final int VEIL = 97;

    /** The window downwards is 2 to this power. */
    private static final int DOWN = 3;

    private static final int BAND = 64;

    private Blur() {}

    /** Two box blurs each way come close to a Gaussian. Steps stay apart, unless they are too narrow to tell. */
    static void soften(int[] pixels, int width, int height, double stepWidth, int paper) {
        int[][] rows = new int[height][];
        int[][] once = new int[height][];
        int bands = (height + BAND - 1) / BAND;
        Workers.forEach(bands, "", Progress.NONE, band -> {
            for (int y = band * BAND; y < Math.min(height, (band + 1) * BAND); y++) {
                int at = y * width;
                boolean repeats = y > band * BAND && Arrays.equals(pixels, at - width, at, pixels, at, at + width);
                int power = stepWidth < 3 ? 4 : 2;
                rows[y] = repeats
                        ? rows[y - 1]
                        : across(across(Arrays.copyOfRange(pixels, at, at + width), power, 0), power, 1);
            }
        });
        Workers.forEach(bands, "", Progress.NONE, band -> down(rows, band, 0, (row, y) -> once[y] = row));
        Workers.forEach(
                bands,
                "",
                Progress.NONE,
                band -> down(once, band, 1, (row, y) -> {
                    for (int x = 0; x < width; x++) {
                        row[x] = veiled(row[x], paper);
                    }
                    System.arraycopy(row, 0, pixels, y * width, width);
                }));
    }

    static int veiled(int colour, int paper) {
        return mean(
                (colour & RED_BLUE) * (256 - VEIL) + (paper & RED_BLUE) * VEIL,
                (colour & GREEN) * (256 - VEIL) + (paper & GREEN) * VEIL,
                8);
    }

    private static int mean(int redBlue, int green, int power) {
        return 0xFF000000 | redBlue >>> power & RED_BLUE | green >>> power & GREEN;
    }

    /** An even window has no middle, so one pass leans one way and the other, with {@code lean} 1, back. */
    private static int[] across(int[] row, int power, int lean) {
        int ahead = (1 << power - 1) - lean;
        int[] blurred = new int[row.length];
        int redBlue = (row[0] & RED_BLUE) << power;
        int green = (row[0] & GREEN) << power;
        for (int x = -ahead; x < row.length; x++) {
            int entering = row[Math.min(row.length - 1, x + ahead)];
            int leaving = row[Math.max(0, x + ahead - (1 << power))];
            redBlue += (entering & RED_BLUE) - (leaving & RED_BLUE);
            green += (entering & GREEN) - (leaving & GREEN);
            blurred[Math.max(0, x)] = mean(redBlue, green, power);
        }
        return blurred;
    }

    private static void down(int[][] rows, int band, int lean, ObjIntConsumer<int[]> result) {
        int width = rows[0].length;
        int[] redBlues = new int[width];
        int[] greens = new int[width];
        int[] none = new int[width];
        int top = band * BAND;
        for (int y = top - (1 << DOWN) + 1; y < Math.min(rows.length, top + BAND); y++) {
            int front = y + (1 << DOWN - 1) - lean;
            int[] entering = rows[Math.max(0, Math.min(rows.length - 1, front))];
            int[] leaving = y > top ? rows[Math.max(0, front - (1 << DOWN))] : none;
            int[] blurred = new int[width];
            for (int x = 0; x < width; x++) {
                redBlues[x] += (entering[x] & RED_BLUE) - (leaving[x] & RED_BLUE);
                greens[x] += (entering[x] & GREEN) - (leaving[x] & GREEN);
                blurred[x] = mean(redBlues[x], greens[x], DOWN);
            }
            if (y >= top) {
                result.accept(blurred, y);
            }
        }
    }
}
