package org.commglyph.report.plot;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.profile.Bins;
import org.commglyph.analysis.profile.Levels;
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

    private String words(double value) {
        return unit.words(value, scope.trace());
    }

    private Span timeOf(Levels.Level level) {
        return new Span(level.from() - scope.from(), level.to() - scope.from());
    }

    private static Link linkTo(Levels.Level level) {
        return Link.NONE.during(level.from(), level.to());
    }

    private Axis axisOver(double least, double most) {
        return new Axis.Measured(name, unit, 0, new Span(Math.min(0, least), most > Math.min(0, least) ? most : 1));
    }

    /** The time profile of a summary, which knows only how busy the processors are. */
    Plot utilisation() {
        List<Levels.Level> levels = Levels.of(scope, readings, question.bins());
        List<Key> keys = List.of(
                new Key("busy", question.palette().ramp(0.5)),
                new Key(
                        "idle or overhead",
                        Hues.keyOf(question.palette(), Function.NONE, scope.run())
                                .colour()));
        List<Figure.Block> blocks = levels.stream()
                .flatMap(level -> IntStream.of(0, 1).mapToObj(layer -> {
                    Span share = Span.between(Math.min(1, level.mean() / 100), layer);
                    return new Figure.Block(
                            timeOf(level),
                            share,
                            keys.get(layer).colour(),
                            () -> keys.get(layer).name() + ": " + Words.percent(share.length())
                                    + TimePlots.during(level.from(), level.to()),
                            () -> linkTo(level));
                }))
                .filter(block -> block.y().length() > 0)
                .toList();
        return levels.isEmpty()
                ? Plot.empty(scope, "bins")
                : new Plot(
                        scope,
                        "A summary does not say which entry method runs when.",
                        new Listing(
                                List.of(TimePlots.FROM, TimePlots.TO, TimePlots.BUSY),
                                () -> levels.stream()
                                        .map(level -> Listing.Row.of(
                                                () -> linkTo(level), level.from(), level.to(), level.mean() / 100))),
                        new Figure(
                                ScopeAxes.time(scope),
                                Axis.Measured.upTo("time of the processors", Unit.SHARE, 1),
                                blocks,
                                keys));
    }

    Plot overTime() {
        List<Levels.Level> levels = Levels.of(scope, readings, question.bins());
        Palette palette = question.palette();
        List<Key> keys = List.of(
                new Key("least to most", Colours.mix(palette.paper(), palette.accent(), 0.25)),
                new Key("mean", palette.accent()));
        List<Figure.Block> blocks = IntStream.of(0, 1)
                .boxed()
                .flatMap(layer -> levels.stream()
                        .map(level -> new Figure.Block(
                                timeOf(level),
                                layer == 0 ? new Span(level.least(), level.most()) : Span.around(level.mean(), 0),
                                keys.get(layer).colour(),
                                () -> "least " + words(level.least()) + ", mean " + words(level.mean()) + ", most "
                                        + words(level.most()) + " on "
                                        + scope.trace().labelOf(level.mostRank())
                                        + TimePlots.during(level.from(), level.to()),
                                () -> linkTo(level))))
                .toList();
        return levels.isEmpty()
                ? Plot.empty(scope, "readings")
                : new Plot(
                        scope,
                        "A reading holds until its thread's next.",
                        new Listing(
                                List.of(
                                        TimePlots.FROM,
                                        TimePlots.TO,
                                        new Listing.Column("min", "Least", unit),
                                        new Listing.Column("mean", "Mean", unit),
                                        new Listing.Column("max", "Most", unit),
                                        new Listing.Column("maxRank", "Most on", Unit.RANK)),
                                () -> levels.stream()
                                        .map(level -> Listing.Row.of(
                                                () -> linkTo(level),
                                                level.from(),
                                                level.to(),
                                                level.least(),
                                                level.mean(),
                                                level.most(),
                                                level.mostRank()))),
                        new Figure(
                                ScopeAxes.time(scope),
                                axisOver(
                                        levels.stream()
                                                .mapToDouble(Levels.Level::least)
                                                .min()
                                                .orElse(0),
                                        Stacking.top(blocks)),
                                blocks,
                                keys));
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
        Axis y = axisOver(
                groups.stream()
                        .mapToDouble(group -> group.values.getMin())
                        .min()
                        .orElse(0),
                groups.stream()
                        .mapToDouble(group -> group.values.getMax())
                        .max()
                        .orElse(0));
        List<Figure.Block> blocks = groups.stream()
                .flatMap(group -> {
                    return highestOf(group, y.range())
                            .mapToObj(reading -> new Figure.Block(
                                    Span.around((group.from + group.to) / 2.0, 0),
                                    Span.around(readings.value(reading), 0),
                                    question.palette().accent(),
                                    () -> words(readings.value(reading)) + " on "
                                            + scope.trace().labelOf(rankOf(reading)) + "\nat "
                                            + Words.time(readings.time(reading)),
                                    () -> linkTo(reading)));
                })
                .toList();
        return groups.isEmpty()
                ? Plot.empty(scope, "readings")
                : new Plot(
                        scope,
                        "All readings that hold then.",
                        new Listing(
                                List.of(
                                        RankPlots.FIRST,
                                        RankPlots.LAST,
                                        new Listing.Column("readings", "Readings", Unit.COUNT),
                                        new Listing.Column("min", "Least", unit),
                                        new Listing.Column("max", "Most", unit)),
                                () -> groups.stream()
                                        .map(group -> Listing.Row.of(
                                                () -> Links.toRank(scope, scope.rank(group.from)),
                                                scope.rank(group.from),
                                                scope.rank(group.to - 1),
                                                group.values.getCount(),
                                                group.values.getMin(),
                                                group.values.getMax()))),
                        new Figure(ScopeAxes.places(scope), y, blocks, List.of()));
    }
}
