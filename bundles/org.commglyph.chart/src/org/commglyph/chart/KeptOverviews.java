package org.commglyph.chart;

import java.util.BitSet;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.chart.colour.Cell;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.trace.Trace;
import org.commglyph.trace.digest.Digest;
import org.commglyph.trace.digest.NumberTable;
import org.commglyph.trace.work.Progress;

/**
 * The overviews of all ranks that a digest keeps. Their colours are stored as call paths, so that any theme can show
 * them.
 */
public final class KeptOverviews {
    private static final int COLUMNS = 2048;
    private static final int ROWS = 1024;

    private KeptOverviews() {}

    private static String sectionOf(TimeAxis axis) {
        return "overview." + axis.name().toLowerCase(Locale.ROOT);
    }

    private static int keyOf(int path, Colouring colouring) {
        Cell cell = new Cell();
        cell.path = path;
        return colouring.keyOf(cell);
    }

    public static void addTo(Digest digest, Chart chart, Progress progress) {
        Colouring colouring = new Preparation(chart.run(), chart.plain(), progress).colouring;
        for (TimeAxis axis : TimeAxis.values()) {
            Overview overview = Overview.of(
                    new Scene(chart.run(), Frame.of(chart.whole(axis), COLUMNS, 1), chart.plain()),
                    colouring,
                    COLUMNS,
                    ROWS,
                    progress.of(axis.ordinal(), 2));
            BitSet seen = new BitSet();
            NumberTable keys = new NumberTable(3);
            for (int path = 0; path < chart.run().trace().definitions().pathCount(); path++) {
                int key = keyOf(path, colouring);
                if (!seen.get(key) && overview.areas[key] > 0) {
                    keys.add(path, colouring.shade(key), overview.areas[key]);
                }
                seen.set(key);
            }
            digest.putTable(sectionOf(axis) + ".keys", keys);
            digest.put(sectionOf(axis) + ".columns", overview.columns());
            digest.putBytes(sectionOf(axis), overview.cells);
        }
    }

    /** Empty unless the run is a digest's, and the look's colours are those of all functions. */
    static Optional<Overview> of(Viewport whole, Trace trace, Look look, Colouring colouring) {
        boolean isPlain = look.colourBy().equals(ColourBy.FUNCTION)
                && !look.filter().concernsCalls()
                && !look.filter().concernsMessages();
        return trace.digest().filter(any -> isPlain).map(digest -> {
            String name = sectionOf(whole.axis());
            NumberTable keys = digest.table(name + ".keys");
            long[] areas = new long[colouring.keyCount()];
            int[] shades = new int[Colouring.MOST_COLOURS];
            // Of the functions that share a colour, the largest names it.
            IntStream.range(0, keys.size())
                    .boxed()
                    .sorted(Comparator.comparingLong(row -> keys.get(row, 2)))
                    .forEach(row -> {
                        int key = keyOf((int) keys.get(row, 0), colouring);
                        areas[key] += keys.get(row, 2);
                        shades[(int) keys.get(row, 1)] = colouring.shade(key);
                    });
            return Overview.recoloured(
                    whole, digest.get(name + ".columns", Integer.class), digest.bytes(name), shades, areas);
        });
    }
}
