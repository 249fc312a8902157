package org.commglyph.chart;

import java.util.BitSet;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.commglyph.chart.cells.Overview;
import org.commglyph.chart.colour.Cell;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.work.Progress;

/**
 * The overviews of all ranks that are stored with an abridged trace. Their colours are stored as call paths, so that
 * any theme can show them.
 */
public final class StoredOverviews {
    private static final int COLUMNS = 2048;
    private static final int ROWS = 1024;

    private StoredOverviews() {}

    public static String sectionOf(TimeAxis axis) {
        return "overview." + axis.name().toLowerCase(Locale.ROOT);
    }

    private static int keyOf(int path, Colouring colouring) {
        Cell cell = new Cell();
        cell.path = path;
        return colouring.keyOf(cell);
    }

    /** Hands over the sections, and for each of its colours a path, its shade and its area. */
    public static void store(
            Chart chart,
            TimeAxis axis,
            BiConsumer<String, Object> values,
            BiConsumer<String, byte[]> bytes,
            Consumer<long[]> keys,
            Progress progress) {
        Colouring colouring = new Preparation(chart, chart.plain(), progress).colouring;
        Overview overview = Overview.of(
                new Scene(chart.run(), Frame.of(chart.whole(axis), COLUMNS, 1), chart.plain()),
                colouring,
                COLUMNS,
                ROWS,
                progress);
        BitSet seen = new BitSet();
        for (int path = 0; path < chart.trace().definitions().pathCount(); path++) {
            int key = keyOf(path, colouring);
            if (!seen.get(key) && overview.areas[key] > 0) {
                keys.accept(new long[] {path, colouring.shade(key), overview.areas[key]});
            }
            seen.set(key);
        }
        values.accept(sectionOf(axis) + ".columns", overview.columns());
        bytes.accept(sectionOf(axis), overview.cells);
    }

    /** Empty unless the trace has one, and the look's colours are those of all functions. */
    public static Optional<Overview> of(Viewport whole, Trace trace, Look look, Colouring colouring) {
        boolean isPlain = look.colourBy().equals(ColourBy.FUNCTION)
                && !look.filter().concernsCalls()
                && !look.filter().concernsMessages();
        String name = sectionOf(whole.axis());
        return Optional.of(trace.stored())
                .filter(stored -> isPlain && stored.has(name))
                .map(stored -> {
                    LongColumn covered = stored.longs(name + ".area");
                    long[] areas = new long[colouring.keyCount()];
                    int[] shades = new int[Colouring.MOST_COLOURS];
                    // Of the functions that share a colour, the largest names it.
                    IntStream.range(0, covered.size())
                            .boxed()
                            .sorted(Comparator.comparingLong(covered::get))
                            .forEach(row -> {
                                int key = keyOf(stored.ints(name + ".path").get(row), colouring);
                                areas[key] += covered.get(row);
                                shades[stored.ints(name + ".shade").get(row)] = colouring.shade(key);
                            });
                    return Overview.recoloured(
                            whole, stored.get(name + ".columns", Integer.class), stored.bytes(name), shades, areas);
                });
    }
}
