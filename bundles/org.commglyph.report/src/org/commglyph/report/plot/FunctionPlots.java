package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.analysis.profile.Profile;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.colour.Hues;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.text.Words;

/** The function summary, flat and as a tree. */
record FunctionPlots(Question question, Profile profile) {
    static final Listing.Column NAME = new Listing.Column("name", "Function", Unit.TEXT);
    static final Listing.Column EXCLUSIVE = new Listing.Column("exclusiveNs", "Exclusive", Unit.DURATION);
    /** A call path with less than one such part of the time would be thinner than a pixel, and is not drawn. */
    private static final int FINEST = 4000;

    private Scope scope() {
        return profile.scope();
    }

    /** For a plot's note: the limits of a Charm++ summary, which has no single calls. */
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

    private String nameOf(Profile.Totals totals) {
        return scope().functions().name(totals.function());
    }

    private String tipOf(Profile.Totals totals) {
        return nameOf(totals) + "\n" + Words.count(totals.calls(), "call") + "\ninclusive "
                + Words.duration(totals.inclusive()) + ", exclusive " + Words.duration(totals.exclusive());
    }

    Plot flat() {
        if (profile.functions().isEmpty()) {
            return Plot.empty(scope(), "calls");
        }
        long ranks = profile.places().count();
        boolean isExclusive = question.measure().equals("exclusive");
        boolean isCount = question.measure().equals("calls");
        ToDoubleFunction<Profile.Totals> length =
                each -> isExclusive ? (double) each.exclusive() / ranks : isCount ? each.calls() : each.inclusive();
        List<Profile.Totals> all = profile.functions().stream()
                .sorted(Comparator.comparingDouble(length).reversed())
                .toList();
        int count = Math.min(all.size(), question.bins());
        List<Figure.Block> blocks = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            Profile.Totals each = all.get(row);
            Supplier<Link> link = () -> linkTo(each);
            Profile.Spread spread = profile.spread(each.function());
            Span bar = new Span(0, length.applyAsDouble(each));
            blocks.add(new Figure.Block(bar, Span.around(row + 0.5, 0.8), colourOf(each), () -> tipOf(each), link));
            if (isExclusive) {
                Supplier<String> tip = () -> tipOf(each) + "\nfrom " + Words.duration(spread.least())
                        + " on one rank to " + Words.duration(spread.most()) + " on "
                        + scope().trace().labelOf(spread.mostRank());
                Span whisker = new Span(spread.least(), spread.most());
                blocks.add(new Figure.Block(
                        whisker, Span.around(row + 0.5, 0), question.palette().ink(), tip, link));
            }
        }

        String title = isExclusive
                ? "a rank's mean exclusive time, with the least and the most,"
                : isCount ? "calls of all ranks" : "inclusive time of all ranks";
        String rows =
                count < all.size() ? "the first " + count + " of " + Words.count(all.size(), "function") : "function";
        Axis x = Axis.Measured.upTo(title, isCount ? Unit.COUNT : Unit.DURATION, Stacking.right(blocks));
        Axis y = new Axis.Named(rows, new Span(0, count), row -> nameOf(all.get(row)), false);
        String note = "Least, mean and most are a rank's exclusive time." + caveat(scope());
        return new Plot(scope(), note, valuesOf(all, ranks), new Figure(x, y, blocks, List.of()));
    }

    private <T> Columns<T> withTotals(Columns<T> table, Function<T, Profile.Totals> totals) {
        return table.add(NAME, totals.andThen(this::nameOf))
                .add("calls", "Calls", Unit.COUNT, totals.andThen(Profile.Totals::calls))
                .add("inclusiveNs", "Inclusive", Unit.DURATION, totals.andThen(Profile.Totals::inclusive))
                .add(EXCLUSIVE, totals.andThen(Profile.Totals::exclusive))
                .linkedTo(totals.andThen(this::linkTo));
    }

    private Listing valuesOf(List<Profile.Totals> all, long ranks) {
        return withTotals(Columns.of(all), each -> each)
                .add(
                        "minNs",
                        "Least",
                        Unit.DURATION,
                        each -> profile.spread(each.function()).least())
                .add("meanNs", "Mean", Unit.DURATION, each -> Math.round((double) each.exclusive() / ranks))
                .add(
                        "maxNs",
                        "Most",
                        Unit.DURATION,
                        each -> profile.spread(each.function()).most())
                .add(RankPlots.MOST_ON, each -> profile.spread(each.function()).mostRank())
                .lazily();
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
                .filter(each -> each.totals.inclusive() > total / FINEST)
                .map(each -> new Figure.Block(
                        new Span(each.before, each.before + each.totals.inclusive()),
                        new Span(each.depth, each.depth + 1),
                        colourOf(each.totals),
                        nameOf(each.totals),
                        () -> tipOf(each.totals),
                        () -> linkTo(each.totals)))
                .toList();
        boolean hasCallers =
                all.stream().anyMatch(each -> each.totals.calls() == 0 && each.totals.function() != Functions.OUTSIDE);
        Columns<Placed> table = Columns.of(all).add("depth", "Depth", Unit.COUNT, Placed::depth);
        Axis x = Axis.Measured.upTo("inclusive time of all ranks", Unit.DURATION, total);
        Axis y = new Axis.Named("depth", new Span(0, Math.max(4, Stacking.top(blocks))), Integer::toString, false);
        return new Plot(
                scope(),
                hasCallers ? "A function with no calls shows only as a caller, and has only its callees' time." : "",
                withTotals(table, Placed::totals).lazily(),
                new Figure(x, y, blocks, List.of()));
    }
}
