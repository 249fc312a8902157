package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.commglyph.analysis.profile.Bins;
import org.commglyph.analysis.profile.Levels;
import org.commglyph.analysis.profile.Levels.Level;
import org.commglyph.analysis.profile.Readings;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.colour.Hues;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Function;
import org.commglyph.trace.Samples;
import org.commglyph.trace.text.Words;

/** A counter or the memory in use, over time and over ranks. */
final class CounterPlots {
    /** Readings of a group of ranks that are closer than one such share of the axis are one point. */
    private static final int HEIGHTS = 100;

    private final Question question;
    private final Scope scope;
    private final Readings readings;
    private final Unit unit;
    private final String name;

    /** A question with no measure is about a summary's utilisation. */
    CounterPlots(Question question, Scope scope) {
        this.question = question;
        this.scope = scope;
        ColourBy choice = ColourBy.offered(scope.trace()).stream()
                .filter(each -> !each.counter().isEmpty() && each.id().equals(question.measure()))
                .findFirst()
                .orElse(new ColourBy(ColourBy.Kind.COUNTER, "Utilisation"));
        readings = new Readings(scope.trace(), choice.counter(), choice.kind() == ColourBy.Kind.RATE);
        unit = readings.unit().matches("B|[Bb]ytes?") && choice.kind() == ColourBy.Kind.COUNTER
                ? Unit.BYTES
                : Unit.NUMBER;
        name = choice.label()
                + (unit == Unit.BYTES || readings.unit().matches("#?") ? "" : " (" + readings.unit() + ")");
    }

    private static Link linkTo(Level level) {
        return Link.NONE.during(level.from(), level.to());
    }

    private static Columns<Level> tableOf(List<Level> levels) {
        return Columns.of(levels)
                .add(TimePlots.FROM, Level::from)
                .add(TimePlots.TO, Level::to)
                .linkedTo(CounterPlots::linkTo);
    }

    private Axis axisOver(double least, double most) {
        return new Axis.Measured(name, unit, 0, new Span(Math.min(0, least), most > Math.min(0, least) ? most : 1));
    }

    /** The time profile of a summary, which knows only how busy the processors are. */
    Plot utilisation() {
        List<Level> levels = Levels.of(scope, readings, question.bins());
        if (levels.isEmpty()) {
            return Plot.empty(scope, "bins");
        }
        int idle = Hues.keyOf(question.palette(), Function.NONE, scope.run()).colour();
        List<Key> keys = List.of(new Key("busy", question.palette().ramp(0.5)), new Key("idle or overhead", idle));
        List<Figure.Block> blocks = levels.stream()
                .flatMap(level -> IntStream.of(0, 1).mapToObj(layer -> {
                    Span share = Span.between(Math.min(1, level.mean() / 100), layer);
                    Key key = keys.get(layer);
                    return blockOf(level, share, key, () -> key.name() + ": " + Words.percent(share.length()));
                }))
                .filter(block -> block.y().length() > 0)
                .toList();
        Listing values =
                tableOf(levels).add(TimePlots.BUSY, level -> level.mean() / 100).lazily();
        Axis y = Axis.Measured.upTo("time of the processors", Unit.SHARE, 1);
        Figure figure = new Figure(ScopeAxes.time(scope), y, blocks, keys);
        return new Plot(scope, "A summary does not say which entry method runs when.", values, figure);
    }

    Plot overTime() {
        List<Level> levels = Levels.of(scope, readings, question.bins());
        if (levels.isEmpty()) {
            return Plot.empty(scope, "readings");
        }
        Palette palette = question.palette();
        List<Key> keys = List.of(
                new Key("least to most", Colours.mix(palette.paper(), palette.accent(), 0.25)),
                new Key("mean", palette.accent()));
        List<Figure.Block> blocks = new ArrayList<>();
        levels.forEach(level -> blocks.add(blockOf(level, new Span(level.least(), level.most()), keys.get(0))));
        levels.forEach(level -> blocks.add(blockOf(level, Span.around(level.mean(), 0), keys.get(1))));
        Listing values = tableOf(levels)
                .add("min", "Least", unit, Level::least)
                .add("mean", "Mean", unit, Level::mean)
                .add("max", "Most", unit, Level::most)
                .add(RankPlots.MOST_ON, Level::mostRank)
                .lazily();
        Axis y = axisOver(levels.stream().mapToDouble(Level::least).min().orElse(0), Stacking.top(blocks));
        Figure figure = new Figure(ScopeAxes.time(scope), y, blocks, keys);
        return new Plot(scope, "A reading holds until its thread's next.", values, figure);
    }

    private Figure.Block blockOf(Level level, Span height, Key key) {
        return blockOf(
                level,
                height,
                key,
                () -> "least " + unit.words(level.least()) + ", mean " + unit.words(level.mean()) + ", most "
                        + unit.words(level.most()) + " on " + scope.trace().labelOf(level.mostRank()));
    }

    private Figure.Block blockOf(Level level, Span height, Key key, Supplier<String> what) {
        Span time = ScopeAxes.spanOf(scope, level.from(), level.to());
        Supplier<String> tip = () -> what.get() + TimePlots.during(level.from(), level.to());
        return new Figure.Block(time, height, key.colour(), tip, () -> linkTo(level));
    }

    private record Group(int from, int to, DoubleSummaryStatistics values) {}

    private IntStream readingsOf(int from, int to) {
        scope.report((double) from / scope.places());
        return IntStream.range(from, to).flatMap(place -> readings.within(scope, place));
    }

    private int rankOf(int reading) {
        return scope.trace().locations().rank(readings.location(reading));
    }

    private Link linkTo(int reading) {
        int call = scope.trace().calls().at(readings.location(reading), readings.time(reading));
        return call == Calls.NONE ? Links.toRank(scope, rankOf(reading)) : Links.toCall(scope.trace(), call);
    }

    /** A group's highest reading at each height of an axis. */
    private IntStream highestOf(Group group, Span axis) {
        int[] highest = new int[HEIGHTS + 1];
        Arrays.fill(highest, Samples.NONE);
        readingsOf(group.from, group.to).forEach(reading -> {
            double value = readings.value(reading);
            int height = (int) (HEIGHTS * axis.shareOf(value));
            if (highest[height] == Samples.NONE || value > readings.value(highest[height])) {
                highest[height] = reading;
            }
        });
        return IntStream.of(highest).filter(reading -> reading != Samples.NONE);
    }

    Plot overRanks() {
        Bins bins = Bins.Even.over(0, scope.places(), question.bins());
        List<Group> groups = IntStream.range(0, bins.count())
                .mapToObj(bin -> {
                    int from = (int) bins.start(bin);
                    int to = (int) bins.start(bin + 1);
                    return new Group(
                            from,
                            to,
                            readingsOf(from, to).mapToDouble(readings::value).summaryStatistics());
                })
                .filter(group -> group.values.getCount() > 0)
                .toList();
        if (groups.isEmpty()) {
            return Plot.empty(scope, "readings");
        }
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        groups.forEach(group -> all.combine(group.values));
        Axis y = axisOver(all.getMin(), all.getMax());
        List<Figure.Block> blocks = groups.stream()
                .flatMap(group -> highestOf(group, y.range())
                        .mapToObj(reading -> new Figure.Block(
                                Span.around((group.from + group.to) / 2.0, 0),
                                Span.around(readings.value(reading), 0),
                                question.palette().accent(),
                                () -> unit.words(readings.value(reading)) + " on "
                                        + scope.trace().labelOf(rankOf(reading)) + "\nat "
                                        + Words.time(readings.time(reading)),
                                () -> linkTo(reading))))
                .toList();
        Listing values = Columns.of(groups)
                .add(RankPlots.FIRST, group -> scope.rank(group.from))
                .add(RankPlots.LAST, group -> scope.rank(group.to - 1))
                .add("readings", "Readings", Unit.COUNT, group -> group.values.getCount())
                .add("min", "Least", unit, group -> group.values.getMin())
                .add("max", "Most", unit, group -> group.values.getMax())
                .linkedTo(group -> Links.toRank(scope, scope.rank(group.from)))
                .lazily();
        Figure figure = new Figure(ScopeAxes.places(scope), y, blocks, List.of());
        return new Plot(scope, "All readings that hold then.", values, figure);
    }
}
