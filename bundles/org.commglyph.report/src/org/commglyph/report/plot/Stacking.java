package org.commglyph.report.plot;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.profile.Bins;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.analysis.profile.Sums;
import org.commglyph.chart.colour.Hues;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Columns;

/** The series of a stack, such as functions: their order and their colours. The smallest are drawn as one. */
final class Stacking {
    private static final int MOST = 11;
    /** The share of a colour that its next shade keeps. */
    private static final double SHADE = 0.82;

    /** A layer of one stack, which begins at {@code below}. */
    record Layer(int index, Key key, long amount, long below) {
        /** Its place on an axis whose 1 stands for the amount {@code one}. */
        Span span(double one) {
            return new Span(below / one, (below + amount) / one);
        }
    }

    /** What a series has in a bin. */
    record Cell(int series, int bin, long from, long to, long count, long amount) {}

    private final List<Key> keys = new ArrayList<>();
    private final List<Key> legend;
    private final int[] drawn;
    private final Int2IntOpenHashMap layers = new Int2IntOpenHashMap();

    /** @param isLow the series that go to the bottom */
    private Stacking(
            IntStream series, IntToLongFunction total, IntPredicate isLow, IntFunction<Key> keyOf, Palette palette) {
        Map<Integer, Long> totals =
                series.boxed().collect(Collectors.toMap(id -> id, total::applyAsLong, Long::sum, TreeMap::new));
        List<Integer> all = totals.entrySet().stream()
                .filter(each -> each.getValue() > 0)
                .sorted(Comparator.comparingLong(each -> -each.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        drawn = all.stream()
                .limit(all.size() == MOST + 1 ? MOST + 1 : MOST)
                .sorted(Comparator.comparing(id -> !isLow.test(id)))
                .mapToInt(id -> id)
                .toArray();
        for (int id : drawn) {
            layers.put(id, keys.size());
            keys.add(unlikeOthers(keyOf.apply(id), palette));
        }
        layers.defaultReturnValue(drawn.length);
        if (all.size() > drawn.length) {
            keys.add(new Key(all.size() - drawn.length + " others", palette.rule()));
        }
        legend = all.stream().map(this::layerOf).distinct().map(keys::get).toList();
    }

    /** Names can share a colour, and then each later one gets a shade of it. */
    private Key unlikeOthers(Key key, Palette palette) {
        int colour = IntStream.rangeClosed(0, MOST)
                .map(shade -> Colours.mix(key.colour(), palette.ink(), 1 - Math.pow(SHADE, shade)))
                .filter(shaded -> keys.stream().noneMatch(other -> other.colour() == shaded))
                .findFirst()
                .orElse(key.colour());
        return new Key(key.name(), colour);
    }

    /** Those that compute are at the bottom. */
    static Stacking ofFunctions(Scope scope, IntStream series, IntToLongFunction total, Palette palette) {
        Functions functions = scope.functions();
        IntFunction<Key> keyOf = id -> new Key(
                functions.name(id),
                Hues.keyOf(palette, functions.get(id), scope.run()).colour());
        return new Stacking(series, total, functions::isUseful, keyOf, palette);
    }

    /** Of what a question measures in some sums. */
    static Stacking of(Scope scope, Sums sums, boolean byPattern, Measure measure, Palette palette) {
        IntToLongFunction total = id -> IntStream.range(0, sums.bins().count())
                .mapToLong(bin -> Math.max(0, measure.of(id, bin)))
                .sum();
        if (!byPattern) {
            return ofFunctions(scope, sums.series(), total, palette);
        }
        List<Pattern> patterns = scope.run().patterns().all();
        IntFunction<Key> keyOf = id -> new Key(
                nameOf(scope, true, id),
                Hues.keyOf(palette, patterns.get(id).formula()).colour());
        return new Stacking(sums.series(), total, any -> true, keyOf, palette);
    }

    /** A number of a series in a bin. */
    interface Measure {
        long of(int series, int bin);
    }

    static String nameOf(Scope scope, boolean isPattern, int series) {
        if (!isPattern) {
            return scope.functions().name(series);
        }
        Pattern pattern = scope.run().patterns().all().get(series);
        String place = pattern.sourceLabel().replaceFirst(".* · (?=.*:\\d)", "");
        return pattern.formula().label() + (pattern.sources().isEmpty() ? "" : " (" + place + ")");
    }

    /** The largest first, since there may be no room for all. */
    List<Key> legend() {
        return legend;
    }

    /** The amounts of a stack's layers, to be filled. */
    long[] newStack() {
        return new long[drawn.length + 1];
    }

    int layerOf(int series) {
        return layers.get(series);
    }

    /** Empty for the layer of the smallest. */
    OptionalInt seriesOf(int layer) {
        return layer < drawn.length ? OptionalInt.of(drawn[layer]) : OptionalInt.empty();
    }

    /** The layers that have anything, from the bottom. */
    List<Layer> pile(long[] stack) {
        List<Layer> piled = new ArrayList<>();
        long below = 0;
        for (int layer = 0; layer < stack.length; layer++) {
            if (stack[layer] > 0) {
                piled.add(new Layer(layer, keys.get(layer), stack[layer], below));
                below += stack[layer];
            }
        }
        return piled;
    }

    List<Layer> pile(Sums sums, int bin, Measure measure) {
        long[] stack = newStack();
        sums.series().forEach(series -> stack[layerOf(series)] += Math.max(0, measure.of(series, bin)));
        return pile(stack);
    }

    /** A table with a row for each bin and series that has anything. */
    static Columns<Cell> tableOf(Sums sums, Measure measure) {
        Bins bins = sums.bins();
        return new Columns<>(() -> IntStream.range(0, bins.count())
                .boxed()
                .flatMap(bin -> sums.series()
                        .filter(id -> measure.of(id, bin) > 0)
                        .mapToObj(id -> new Cell(
                                id,
                                bin,
                                bins.start(bin),
                                bins.start(bin + 1),
                                sums.count(id, bin),
                                sums.amount(id, bin)))));
    }

    static double top(List<Figure.Block> blocks) {
        return blocks.stream().mapToDouble(block -> block.y().to()).max().orElse(0);
    }

    static double right(List<Figure.Block> blocks) {
        return blocks.stream().mapToDouble(block -> block.x().to()).max().orElse(0);
    }
}
