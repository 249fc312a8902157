package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.analysis.profile.Profile;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.colour.Hues;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.text.Words;

/** The function summary, flat and as a tree. */
record FunctionPlots(Question question, Profile profile) {
    private static final List<Listing.Column> TOTALS = List.of(
            new Listing.Column("name", "Function", Unit.TEXT), new Listing.Column("calls", "Calls", Unit.COUNT),
            new Listing.Column("inclusiveNs", "Inclusive", Unit.DURATION),
                    new Listing.Column("exclusiveNs", "Exclusive", Unit.DURATION));

    private Scope scope() {
        return profile.scope();
    }

    /** What a summary cannot do. */
    static String caveat(Scope scope) {
        return scope.trace().isSummary() ? " A summary has these only for the whole run and all functions." : "";
    }

    private Link linkTo(Profile.Totals totals) {
        return Links.toFunction(scope(), totals.function(), totals.longest());
    }

    private int colourOf(Profile.Totals totals) {
        return Hues.keyOf(question.palette(), scope().functions().get(totals.function()), scope().run())
                .colour();
    }

    private String tipOf(Profile.Totals totals) {
        return scope().functions().name(totals.function()) + "\n" + Words.count(totals.calls(), "call") + "\ninclusive "
                + Words.duration(totals.inclusive()) + ", exclusive " + Words.duration(totals.exclusive());
    }

    Plot flat() {
        if (profile.functions().isEmpty()) {
            return Plot.empty(scope(), "calls");
        }
        long ranks = profile.places().count();
        boolean isExclusive = question.measure().equals("exclusive");
        ToDoubleFunction<Profile.Totals> length = each -> isExclusive
                ? (double) each.exclusive() / ranks
                : question.measure().equals("calls") ? each.calls() : each.inclusive();
        List<Profile.Totals> all = profile.functions().stream()
                .sorted(Comparator.comparingDouble(length).reversed())
                .toList();
        int count = Math.min(all.size(), question.bins());
        List<Figure.Block> blocks = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            Profile.Totals each = all.get(row);
            Profile.Spread spread = profile.spread(each.function());
            blocks.add(new Figure.Block(
                    new Span(0, length.applyAsDouble(each)),
                    Span.around(row + 0.5, 0.8),
                    colourOf(each),
                    () -> tipOf(each),
                    () -> linkTo(each)));
            if (isExclusive) {
                blocks.add(new Figure.Block(
                        new Span(spread.least(), spread.most()),
                        Span.around(row + 0.5, 0),
                        question.palette().ink(),
                        () -> tipOf(each) + "\nfrom " + Words.duration(spread.least()) + " on one rank to "
                                + Words.duration(spread.most()) + " on "
                                + scope().trace().labelOf(spread.mostRank()),
                        () -> linkTo(each)));
            }
        }

        boolean isCount = question.measure().equals("calls");
        return new Plot(
                scope(),
                "Least, mean and most are a rank's exclusive time." + caveat(scope()),
                valuesOf(all, ranks),
                new Figure(
                        Axis.Measured.upTo(
                                isExclusive
                                        ? "a rank's mean exclusive time, with the least and the most,"
                                        : isCount ? "calls of all ranks" : "inclusive time of all ranks",
                                isCount ? Unit.COUNT : Unit.DURATION,
                                blocks.stream()
                                        .mapToDouble(block -> block.x().to())
                                        .max()
                                        .orElse(0)),
                        new Axis.Named(
                                count < all.size()
                                        ? "the first " + count + " of " + Words.count(all.size(), "function")
                                        : "function",
                                new Span(0, count),
                                row -> scope().functions().name(all.get(row).function()),
                                false),
                        blocks,
                        List.of()));
    }

    private Listing valuesOf(List<Profile.Totals> all, long ranks) {
        return new Listing(
                Stream.concat(
                                TOTALS.stream(),
                                Stream.of(
                                        new Listing.Column("minNs", "Least", Unit.DURATION),
                                                new Listing.Column("meanNs", "Mean", Unit.DURATION),
                                        new Listing.Column("maxNs", "Most", Unit.DURATION),
                                                new Listing.Column("maxRank", "Most on", Unit.RANK)))
                        .toList(),
                () -> all.stream().map(each -> {
                    Profile.Spread spread = profile.spread(each.function());
                    return Listing.Row.of(
                            () -> linkTo(each),
                            scope().functions().name(each.function()),
                            each.calls(),
                            each.inclusive(),
                            each.exclusive(),
                            spread.least(),
                            Math.round((double) each.exclusive() / ranks),
                            spread.most(),
                            spread.mostRank());
                }));
    }

    private record Placed(Profile.Totals totals, int depth, long before) {}

    private static void place(List<Profile.Node> siblings, int depth, long start, List<Placed> all) {
        long before = start;
        for (Profile.Node node : siblings) {
            all.add(new Placed(node.totals(), depth, before));
            place(node.children(), depth + 1, before, all);
            before += node.totals().inclusive();
        }
    }

    Plot tree() {
        List<Placed> all = new ArrayList<>();
        place(profile.tree(), 0, 0, all);
        if (all.isEmpty()) {
            return Plot.empty(scope(), "calls");
        }
        long total = all.stream()
                .mapToLong(each -> each.before + each.totals.inclusive())
                .max()
                .orElse(0);
        List<Figure.Block> blocks = all.stream()
                .filter(each -> each.totals.inclusive() > total / 4000)
                .map(each -> new Figure.Block(
                        new Span(each.before, each.before + each.totals.inclusive()),
                        new Span(each.depth, each.depth + 1),
                        colourOf(each.totals),
                        scope().functions().name(each.totals.function()),
                        () -> tipOf(each.totals),
                        () -> linkTo(each.totals)))
                .toList();
        boolean hasCallers =
                all.stream().anyMatch(each -> each.totals.calls() == 0 && each.totals.function() != Functions.OUTSIDE);
        return new Plot(
                scope(),
                hasCallers ? "A function with no calls shows only as a caller, and has only its callees' time." : "",
                new Listing(
                        Stream.concat(Stream.of(new Listing.Column("depth", "Depth", Unit.COUNT)), TOTALS.stream())
                                .toList(),
                        () -> all.stream()
                                .map(each -> Listing.Row.of(
                                        () -> linkTo(each.totals),
                                        each.depth,
                                        scope().functions().name(each.totals.function()),
                                        each.totals.calls(),
                                        each.totals.inclusive(),
                                        each.totals.exclusive()))),
                new Figure(
                        Axis.Measured.upTo("inclusive time of all ranks", Unit.DURATION, total),
                        new Axis.Named(
                                "depth", new Span(0, Math.max(4, Stacking.top(blocks))), Integer::toString, false),
                        blocks,
                        List.of()));
    }
}
