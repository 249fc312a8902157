package org.commglyph.chart.colour;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Wait;
import org.commglyph.analysis.delays.Waits;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.text.Words;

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

    /** In physical time a call has the highest value of its moves. */
    static ByMetric ofMoves(Run run, String title, Optional<IntToLongFunction> measure, Palette palette) {
        Moves moves = run.steps().moves();
        Actions actions = run.trace().actions();
        Scale scale = Scale.over(
                title,
                measure.stream()
                        .flatMapToDouble(
                                own -> IntStream.range(0, moves.count()).mapToDouble(own::applyAsLong)),
                false,
                nanos -> Words.duration((long) nanos));
        return new ByMetric(
                scale,
                scale.keys(palette),
                cell -> measure.isEmpty()
                        ? Double.NaN
                        : cell.move != Moves.NONE
                                ? measure.get().applyAsLong(cell.move)
                                : IntStream.of(cell.actions(run))
                                        .filter(actions::takesStep)
                                        .map(moves::of)
                                        .mapToDouble(measure.get()::applyAsLong)
                                        .max()
                                        .orElse(Double.NaN));
    }

    /** A call that does not wait has no value. A move has the longest wait among its calls. */
    static ByMetric waiting(Run run, Optional<Waits> waits, Palette palette) {
        Scale scale = Scale.over(
                "waiting",
                waits.stream()
                        .flatMapToDouble(all -> IntStream.range(0, all.count())
                                .mapToDouble(row -> all.get(row).nanos())),
                false,
                nanos -> Words.duration((long) nanos));
        return new ByMetric(
                scale,
                scale.keys(palette),
                cell -> waits.stream()
                        .flatMap(all -> (cell.move == Moves.NONE
                                        ? IntStream.of(cell.call)
                                        : IntStream.of(cell.actions(run))
                                                .map(run.trace().actions()::call))
                                .boxed()
                                .flatMap(call -> all.of(call).stream()))
                        .mapToDouble(Wait::nanos)
                        .max()
                        .orElse(Double.NaN));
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
