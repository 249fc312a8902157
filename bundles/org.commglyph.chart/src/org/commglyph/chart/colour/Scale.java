package org.commglyph.chart.colour;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.trace.text.Words;

/**
 * Cuts the range of a measure into levels.
 *
 * @param low NaN if the trace has no value
 */
public record Scale(String title, double low, double high, boolean isLogarithmic, DoubleFunction<String> words) {
    static final int LEVELS = 12;

    /** A logarithmic one begins at the least value above zero, so that zeros do not squeeze the rest. */
    static Scale over(String title, DoubleStream values, boolean isLogarithmic, DoubleFunction<String> words) {
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        double least = values.filter(Double::isFinite)
                .peek(all)
                .filter(value -> value > 0 || !isLogarithmic)
                .min()
                .orElse(all.getCount() == 0 ? Double.NaN : 0);
        return new Scale(
                title,
                least,
                all.getMax(),
                isLogarithmic,
                value -> (value == least && all.getMin() < least && least < all.getMax() ? "≤ " : "")
                        + words.apply(value));
    }

    static Scale overTimes(String title, DoubleStream nanos, boolean isLogarithmic) {
        return over(title, nanos, isLogarithmic, value -> Words.duration((long) value));
    }

    /** From 1; 0 for NaN, which is no value. */
    int levelOf(double value) {
        double share = isLogarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
        return Double.isNaN(value) ? 0 : 1 + Math.max(0, Math.min(LEVELS - 1, (int) (share * LEVELS)));
    }

    List<Key> keys(Palette palette) {
        return Stream.concat(
                        Stream.of(palette.key("no value", Hues.NEUTRAL)),
                        IntStream.range(0, LEVELS).mapToObj(level -> new Key("", palette.ramp(level / (LEVELS - 1.0)))))
                .toList();
    }
}
