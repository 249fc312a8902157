package org.commglyph.chart.colour;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.filter.Sieve;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;

/** The colours of a run's intervals under a choice and a filter. Any thread may ask. */
public final class Colouring {
    /** An overview's cell is a byte. Further colours are drawn as the nearest of these. */
    public static final int MOST_COLOURS = 30;

    private static final int FILTERED = 0;

    private final Run run;
    private final Rule rule;
    private final Sieve sieve;
    private final boolean sievesMessages;
    private final List<Key> keys = new ArrayList<>();
    private final IntArrayList colours = new IntArrayList();
    private final int[] shadeOfKey;

    /** A scale takes a pass over the trace. */
    public Colouring(Run run, ColourBy choice, Sieve sieve, Palette palette, Optional<Delays> delays) {
        this.run = run;
        this.sieve = sieve;
        sievesMessages = sieve.filter().concernsMessages();
        rule = switch (choice.kind()) {
            case FUNCTION, GROUP -> ByFunction.of(run, choice.kind() == ColourBy.Kind.GROUP, palette);
            case PATTERN -> new ByPattern(run, palette);
            case DURATION -> ByMetric.duration(run, palette);
            case SIZE -> ByMetric.size(run, palette);
            case LATENESS -> ByMetric.ofMoves(run, "lateness", delays.map(known -> known.lateness()::of), palette);
            case DIFFERENTIAL ->
                ByMetric.ofMoves(
                        run, "differential lateness", delays.map(known -> known.lateness()::differential), palette);
            case WAITING ->
                ByMetric.waiting(
                        run, delays.filter(known -> known.totals().isPresent()).map(Delays::waits), palette);
            case COUNTER, RATE -> new ByCounter(run.trace(), choice, palette);
        };
        keys.add(palette.key("filtered out", 0xF8F8F8));
        keys.addAll(rule.keys());
        shadeOfKey = keys.stream().mapToInt(key -> shadeOf(key.colour())).toArray();
    }

    private int shadeOf(int colour) {
        if (!colours.contains(colour) && colours.size() < MOST_COLOURS) {
            colours.add(colour);
        }
        return IntStream.range(0, colours.size())
                .boxed()
                .min(Comparator.comparingInt(shade -> Colours.distance(colours.getInt(shade), colour)))
                .orElseThrow();
    }

    public int keyCount() {
        return keys.size();
    }

    /** With the colour that it is drawn in. */
    public Key key(int id) {
        return new Key(keys.get(id).name(), colour(shade(id)));
    }

    public int keyOf(Cell cell) {
        return sieve.passesPath(cell.path) && (!sievesMessages || hasPassingAction(cell))
                ? 1 + rule.keyOf(cell)
                : FILTERED;
    }

    private boolean hasPassingAction(Cell cell) {
        for (int action : cell.actions(run)) {
            if (sieve.passesAction(action)) {
                return true;
            }
        }
        return false;
    }

    /** The time up to which a cell's key holds, unless the call changes before. */
    public long until(Cell cell) {
        return rule.until(cell);
    }

    /** A number below {@link #MOST_COLOURS} that keys of one colour share. On a scale, higher is more. */
    public int shade(int key) {
        return shadeOfKey[key];
    }

    public int colour(int shade) {
        return colours.getInt(shade);
    }

    /** Present if colours are a measure's levels. A pixel of many intervals then shows the highest. */
    public Optional<Scale> scale() {
        return rule.scale();
    }

    /** The colours of a scale's levels. */
    public int[] ramp() {
        return keys.stream().skip(2).mapToInt(Key::colour).toArray();
    }
}
