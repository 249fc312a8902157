package org.commglyph.chart.colour;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
record ByMetric(Scale levels, Palette palette, ToDoubleFunction<Cell> measure) implements Rule {
    /** Only of calls that make none themselves: the others would always be the longest. */
    static ByMetric duration(Run run, Palette palette) {
        Calls calls = run.trace().calls();
        DoubleStream all =
                IntStream.range(0, calls.count()).filter(calls::isLeaf).mapToDouble(calls::duration);
        Scale scale = Scale.overTimes("call duration", all, true);
        return new ByMetric(
                scale,
                palette,
                cell -> cell.call != Calls.NONE && calls.isLeaf(cell.call) ? calls.duration(cell.call) : Double.NaN);
    }

    /** Of a call's largest message. */
    static ByMetric size(Run run, Palette palette) {
        Messages messages = run.trace().messages();
        Actions actions = run.trace().actions();
        DoubleStream all = IntStream.range(0, messages.count()).mapToDouble(messages::bytes);
        Scale scale =
                Scale.over("message size", all.filter(bytes -> bytes >= 0), true, bytes -> Words.bytes((long) bytes));
        return new ByMetric(scale, palette, cell -> {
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
        if (measure.isEmpty()) {
            return unknown(title, palette);
        }
        IntToLongFunction nanos = measure.get();
        Moves moves = run.steps().moves();
        Actions actions = run.trace().actions();
        Scale scale = Scale.overTimes(title, IntStream.range(0, moves.count()).mapToDouble(nanos::applyAsLong), false);
        return new ByMetric(scale, palette, cell -> {
            if (cell.move != Moves.NONE) {
                return nanos.applyAsLong(cell.move);
            }
            IntStream own =
                    IntStream.of(cell.actions(run)).filter(actions::takesStep).map(moves::of);
            return own.mapToDouble(nanos::applyAsLong).max().orElse(Double.NaN);
        });
    }

    /** A call that does not wait has no value. A move has the longest wait among its calls. */
    static ByMetric waiting(Run run, Optional<Waits> known, Palette palette) {
        if (known.isEmpty()) {
            return unknown("waiting", palette);
        }
        Waits waits = known.get();
        DoubleStream all =
                IntStream.range(0, waits.count()).mapToObj(waits::get).mapToDouble(Wait::nanos);
        return new ByMetric(Scale.overTimes("waiting", all, false), palette, cell -> {
            IntStream calls = cell.move == Moves.NONE
                    ? IntStream.of(cell.call)
                    : IntStream.of(cell.actions(run)).map(run.trace().actions()::call);
            Stream<Wait> own = calls.mapToObj(waits::of).flatMap(Optional::stream);
            return own.mapToDouble(Wait::nanos).max().orElse(Double.NaN);
        });
    }

    private static ByMetric unknown(String title, Palette palette) {
        return new ByMetric(Scale.overTimes(title, DoubleStream.empty(), false), palette, cell -> Double.NaN);
    }

    @Override
    public List<Key> keys() {
        return levels.keys(palette);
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
