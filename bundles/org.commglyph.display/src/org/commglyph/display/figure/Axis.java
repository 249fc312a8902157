package org.commglyph.display.figure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.display.draw.Span;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.store.Stored;

/** An axis of a figure. */
public sealed interface Axis {
    /** A label at a value. */
    record Tick(double value, String label) {}

    Span range();

    /** With its unit. */
    String title();

    /** @param roomFor the share of the axis that a label takes */
    List<Tick> ticks(ToDoubleFunction<String> roomFor);

    /** Of numbers, which grow upwards. A value stands for itself plus {@code origin}, so that late times stay exact. */
    @Stored("MeasuredAxis")
    record Measured(String name, Unit unit, long origin, Span range) implements Axis {
        public static Measured upTo(String name, Unit unit, double most) {
            return new Measured(name, unit, 0, new Span(0, most > 0 ? most : 1));
        }

        /** The power of ten that labels count in. */
        private int shift() {
            int thousands = (int) Math.max(
                    0, Math.log10(Math.max(Math.abs(origin + range.from()), Math.abs(origin + range.to()))) / 3);
            int shown = unit.symbols.isEmpty()
                    ? thousands < 2 ? 0 : thousands
                    : Math.min(thousands, unit.symbols.size() - 1);
            return unit == Unit.SHARE ? -2 : 3 * shown;
        }

        @Override
        public String title() {
            if (!unit.symbols.isEmpty()) {
                return name + " in " + unit.symbols.get(shift() / 3);
            }
            return name + (unit == Unit.SHARE ? " in %" : shift() == 0 ? "" : " in units of 1e" + shift());
        }

        @Override
        public List<Tick> ticks(ToDoubleFunction<String> roomFor) {
            BigDecimal first = BigDecimal.valueOf(origin).add(BigDecimal.valueOf(range.from()));
            BigDecimal last = BigDecimal.valueOf(origin).add(BigDecimal.valueOf(range.to()));
            int power = (int) Math.floor(Math.log10(range.length() / 20));
            BigDecimal step = BigDecimal.ONE.scaleByPowerOfTen(
                    unit == Unit.NUMBER || unit == Unit.SHARE ? power : Math.max(0, power));
            for (int turn = 0;
                    step.doubleValue() < range.length() * Math.min(0.4, roomFor.applyAsDouble(label(last, step)));
                    turn++) {
                step = step.multiply(BigDecimal.valueOf(turn % 3 == 1 ? 2.5 : 2))
                        .stripTrailingZeros();
            }
            List<Tick> ticks = new ArrayList<>();
            for (BigDecimal at = first.divide(step, 0, RoundingMode.CEILING).multiply(step);
                    at.compareTo(last) <= 0;
                    at = at.add(step)) {
                ticks.add(new Tick(at.subtract(BigDecimal.valueOf(origin)).doubleValue(), label(at, step)));
            }
            return ticks;
        }

        private String label(BigDecimal value, BigDecimal step) {
            return value.movePointLeft(shift())
                    .setScale(Math.max(0, step.scale() + shift()), RoundingMode.DOWN)
                    .toPlainString();
        }
    }

    /** Of the calendar, in nanoseconds since 1970. */
    record Dated(Span range, ZoneId zone) implements Axis {
        /** In seconds. */
        private static final long[] STEPS = {1, 5, 15, 60, 300, 900, 3600, 10_800, 21_600, 43_200, 86_400};

        private static final long DAY = 86_400;

        @Override
        public String title() {
            return "time, from " + label((long) (range.from() / 1e9), DateTimeFormatter.ISO_LOCAL_DATE);
        }

        private String label(long second, DateTimeFormatter form) {
            return form.format(Instant.ofEpochSecond(second).atZone(zone));
        }

        @Override
        public List<Tick> ticks(ToDoubleFunction<String> roomFor) {
            double least = range.length() / 1e9 * Math.min(1, roomFor.applyAsDouble("00-00 00:00"));
            long step = LongStream.of(STEPS)
                    .filter(each -> each >= least)
                    .findFirst()
                    .orElse((long) Math.ceil(least / DAY) * DAY);
            DateTimeFormatter form =
                    DateTimeFormatter.ofPattern(step < 60 ? "HH:mm:ss" : step < DAY ? "MM-dd HH:mm" : "uuuu-MM-dd");
            long first = (long) Math.ceil(range.from() / 1e9);
            long offset =
                    zone.getRules().getOffset(Instant.ofEpochSecond(first)).getTotalSeconds();
            return LongStream.iterate(
                            first + Math.floorMod(-first - offset, step),
                            second -> second * 1e9 <= range.to(),
                            second -> second + step)
                    .mapToObj(second -> new Tick(second * 1e9, label(second, form)))
                    .toList();
        }
    }

    /**
     * Of things that have a unit of room each, and run downwards.
     *
     * @param isAtStart whether a name is that of the edge before the thing
     */
    record Named(String title, Span range, IntFunction<String> names, boolean isAtStart) implements Axis {

        @Override
        public List<Tick> ticks(ToDoubleFunction<String> roomFor) {
            int first = (int) range.from();
            int last = (int) range.to() - (isAtStart ? 0 : 1);
            double room = IntStream.of(first, (first + last) / 2, last)
                    .mapToObj(names)
                    .mapToDouble(roomFor)
                    .max()
                    .orElse(0);
            int every = Integer.highestOneBit(Math.max(1, 2 * (int) Math.ceil(Math.min(1, room) * range.length()) - 1));
            return IntStream.iterate((first + every - 1) / every * every, at -> at <= last, at -> at + every)
                    .mapToObj(at -> new Tick(at + (isAtStart ? 0 : 0.5), names.apply(at)))
                    .filter(tick -> !tick.label.isEmpty())
                    .toList();
        }
    }
}
