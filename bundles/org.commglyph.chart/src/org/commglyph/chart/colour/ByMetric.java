package org.commglyph.chart.colour;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Words;

/** Colours a call by a measure of it, which is NaN where it has none. */
record ByMetric(Scale levels, List<Key> keys, ToDoubleFunction<Cell> measure) implements Rule {
    /** Only of calls that make none themselves: the others would always be the longest. */
    static ByMetric duration(Run run, Palette palette) {
        Calls calls = run.trace().calls();
        Scale scale = Scale.over(
                "call duration",
                IntStream.range(0, calls.count()).filter(calls::isLeaf).mapToDouble(calls::duration),
                true,
                nanos -> Words.duration((long) nanos));
        return new ByMetric(
                scale,
                scale.keys(palette),
                cell -> cell.call != Calls.NONE && calls.isLeaf(cell.call) ? calls.duration(cell.call) : Double.NaN);
    }

    /** Of a call's largest message. */
    static ByMetric size(Run run, Palette palette) {
        Messages messages = run.trace().messages();
        Actions actions = run.trace().actions();
        Scale scale = Scale.over(
                "message size",
                IntStream.range(0, messages.count())
                        .mapToDouble(messages::bytes)
                        .filter(bytes -> bytes >= 0),
                true,
                bytes -> Words.bytes((long) bytes));
        return new ByMetric(scale, scale.keys(palette), cell -> {
            long largest = Messages.UNKNOWN_SIZE;
            for (int action : cell.actions(run)) {
                largest = actions.kind(action).hasMessage()
                        ? Math.max(largest, messages.bytes(actions.message(action)))
                        : largest;
            }
            return largest < 0 ? Double.NaN : largest;
        });
    }

    @Override
    public int keyOf(Cell cell) {
        return levels.levelOf(measure.applyAsDouble(cell));
    }

    @Override
    public Optional<Scale> scale() {
        return Optional.of(levels);
    }
}
