package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.analysis.profile.Bins;
import org.commglyph.analysis.profile.Clusters;
import org.commglyph.analysis.profile.Extremes;
import org.commglyph.analysis.profile.Profile;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** The ranks' own profiles: of all side by side, and of the typical and the extreme ones. */
final class RankPlots {
    static final Listing.Column FIRST = new Listing.Column("firstRank", "From", Unit.RANK);
    static final Listing.Column LAST = new Listing.Column("lastRank", "To", Unit.RANK);

    private final Question question;
    private final Profile profile;
    private final Scope scope;
    private final Trace trace;
    private final Stacking stacking;
    private final BitSet useful = new BitSet();

    RankPlots(Question question, Profile profile) {
        this.question = question;
        this.profile = profile;
        scope = profile.scope();
        trace = scope.trace();
        long[] totals = new long[scope.functions().count()];
        profile.functions().forEach(each -> totals[each.function()] = each.exclusive());
        stacking = Stacking.ofFunctions(scope, IntStream.range(0, totals.length), id -> totals[id], question.palette());
        IntStream.range(0, totals.length).filter(scope.functions()::isUseful).forEach(useful::set);
    }

    /** "rank 7" or "ranks 0 to 63". */
    static String name(Trace trace, int first, int last) {
        return first == last
                ? trace.labelOf(first)
                : (trace.isByChare() ? "" : "ranks ") + trace.nameOf(first) + " to " + trace.nameOf(last);
    }

    private long[] stackOf(int from, int to) {
        long[] stack = stacking.newStack();
        IntStream.range(from, to)
                .forEach(place ->
                        profile.forEach(place, (function, nanos) -> stack[stacking.layerOf(function)] += nanos));
        return stack;
    }

    private Link linkTo(int place, int layer) {
        return new Link(
                Links.toRank(scope, scope.rank(place)).item(),
                Optional.empty(),
                stacking.seriesOf(layer).stream()
                        .boxed()
                        .flatMap(function -> Links.toFunction(scope, function, Calls.NONE).sources().stream())
                        .toList());
    }

    private static int most(int from, int to, IntToLongFunction value) {
        return IntStream.range(from, to)
                .reduce((one, other) -> value.applyAsLong(other) > value.applyAsLong(one) ? other : one)
                .orElseThrow();
    }

    Plot usage() {
        if (stacking.keys().isEmpty()) {
            return Plot.empty(scope, "calls");
        }
        Bins.Even groups = Bins.Even.over(0, scope.places(), question.bins());
        List<Figure.Block> blocks = new ArrayList<>();
        IntStream.range(0, groups.count())
                .forEach(group ->
                        addGroup((int) groups.start(group), (int) groups.start(group + 1), groups.width() > 1, blocks));
        return new Plot(
                scope,
                ((groups.width() > 1 ? "Ranks are in groups of " + Words.count(groups.width()) + "." : "")
                                + FunctionPlots.caveat(scope)
                                + (trace.isByChare() ? " For overhead, show the processors." : ""))
                        .strip(),
                new Listing(
                        List.of(
                                FIRST,
                                LAST,
                                new Listing.Column("name", "Function", Unit.TEXT),
                                new Listing.Column("exclusiveNs", "Exclusive", Unit.DURATION),
                                new Listing.Column("maxNs", "Most", Unit.DURATION),
                                new Listing.Column("maxRank", "Most on", Unit.RANK)),
                        () -> IntStream.range(0, groups.count())
                                .boxed()
                                .flatMap(group -> rowsOf((int) groups.start(group), (int) groups.start(group + 1)))),
                new Figure(
                        ScopeAxes.places(scope),
                        Axis.Measured.upTo("a rank's exclusive time", Unit.DURATION, Stacking.top(blocks)),
                        blocks,
                        Stream.concat(
                                        Stream.of(new Key(
                                                        "least to most computing",
                                                        question.palette().ink()))
                                                .filter(any -> groups.width() > 1),
                                        stacking.legend().stream())
                                .toList()));
    }

    /** A group's bar is its mean. A whisker spans its ranks' computing, so that no extreme is hidden. */
    private void addGroup(int from, int to, boolean hasWhisker, List<Figure.Block> blocks) {
        double size = to - from;
        String name = name(trace, scope.rank(from), scope.rank(to - 1));
        Stacking.pile(
                stackOf(from, to),
                (layer, amount, below) -> blocks.add(new Figure.Block(
                        new Span(from, to),
                        new Span(below / size, (below + amount) / size),
                        stacking.keys().get(layer).colour(),
                        () -> stacking.keys().get(layer).name() + ": " + Words.duration(Math.round(amount / size))
                                + (size > 1 ? " in the mean" : "") + "\n" + name,
                        () -> linkTo(most(from, to, place -> stackOf(place, place + 1)[layer]), layer))));
        if (hasWhisker) {
            long[] computing = IntStream.range(from, to)
                    .mapToLong(place -> profile.timeIn(place, useful::get))
                    .toArray();
            double mean = LongStream.of(computing).average().orElse(0);
            IntStream.of(-1, 1)
                    .map(sign -> most(from, to, place -> sign * computing[place - from]))
                    .forEach(place -> blocks.add(new Figure.Block(
                            Span.around(from + size / 2, 0),
                            Span.between(mean, computing[place - from]),
                            question.palette().ink(),
                            () -> trace.labelOf(scope.rank(place)) + " computes for "
                                    + Words.duration(computing[place - from]) + "\nthe mean of " + name + " is "
                                    + Words.duration(Math.round(mean)),
                            () -> Links.toRank(scope, scope.rank(place)))));
        }
    }

    private record Share(long nanos, long most, int mostRank) {
        Share plus(Share other) {
            return new Share(
                    nanos + other.nanos, Math.max(most, other.most), other.most > most ? other.mostRank : mostRank);
        }
    }

    private Stream<Listing.Row> rowsOf(int from, int to) {
        Map<Integer, Share> shares = new TreeMap<>();
        IntStream.range(from, to)
                .forEach(place -> profile.forEach(
                        place,
                        (function, nanos) ->
                                shares.merge(function, new Share(nanos, nanos, scope.rank(place)), Share::plus)));
        return shares.entrySet().stream()
                .filter(each -> each.getValue().nanos > 0)
                .sorted(Comparator.comparingLong(each -> -each.getValue().nanos))
                .map(each -> Listing.Row.of(
                        () -> Links.toRank(scope, each.getValue().mostRank),
                        scope.rank(from),
                        scope.rank(to - 1),
                        scope.functions().name(each.getKey()),
                        each.getValue().nanos,
                        each.getValue().most,
                        each.getValue().mostRank));
    }

    private IntToLongFunction measure(Clusters clusters) {
        BitSet named = new BitSet();
        IntStream.range(0, scope.functions().count())
                .filter(id -> scope.functions().name(id).equals(question.measure()))
                .forEach(named::set);
        return switch (question.measure()) {
            case "distance" -> clusters::distance;
            case "computing" -> place -> profile.timeIn(place, useful::get);
            case "idle" -> place -> profile.timeIn(place, function -> !useful.get(function));
            default -> place -> profile.timeIn(place, named::get);
        };
    }

    private record Chosen(int place, int rank, boolean isExemplar, long value, int cluster, int clusterSize) {
        String role() {
            return isExemplar ? "exemplar" : "extreme";
        }
    }

    Plot outliers() {
        if (stacking.keys().isEmpty()) {
            return Plot.empty(scope, "calls");
        }
        Clusters clusters = new Clusters(profile);
        boolean isDistance = question.measure().equals("distance");
        Extremes extremes = new Extremes(profile, measure(clusters), isDistance);
        BiFunction<Integer, Boolean, Chosen> choose = (place, isExemplar) -> new Chosen(
                place,
                scope.rank(place),
                isExemplar,
                extremes.value(place),
                clusters.of(place),
                clusters.all().get(clusters.of(place)).size());
        List<Chosen> far = extremes.places().stream()
                .map(place -> choose.apply(place, false))
                .toList();
        List<Chosen> typical = clusters.all().stream()
                .map(cluster -> choose.apply(cluster.exemplar(), true))
                .toList();
        List<Chosen> all = Stream.concat(far.stream(), typical.stream()).toList();
        int room = question.bins();
        return new Plot(
                scope,
                (far.isEmpty()
                                ? "No rank differs in this."
                                : "The ranks farthest from the median "
                                        + (isDistance ? "profile" : "of " + Words.duration(extremes.usual()))
                                        + ", and an exemplar of each cluster.")
                        + FunctionPlots.caveat(scope),
                new Listing(
                        List.of(
                                new Listing.Column("role", "Role", Unit.TEXT),
                                new Listing.Column("rank", "Rank", Unit.RANK),
                                new Listing.Column("valueNs", "Value", Unit.DURATION),
                                new Listing.Column("cluster", "Cluster", Unit.COUNT),
                                new Listing.Column("clusterSize", "Its ranks", Unit.COUNT)),
                        () -> all.stream()
                                .map(each -> Listing.Row.of(
                                        () -> Links.toRank(scope, each.rank),
                                        each.role(),
                                        each.rank,
                                        each.value,
                                        each.cluster,
                                        each.clusterSize))),
                Optional.of(figureOf(Stream.concat(
                                far.stream().limit(Math.max(room / 2, room - typical.size())), typical.stream())
                        .limit(room)
                        .toList())),
                all.stream().map(Chosen::rank).distinct().sorted().toList());
    }

    private Figure figureOf(List<Chosen> drawn) {
        List<Figure.Block> blocks = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Chosen each : drawn) {
            Span row = Span.around(names.size() + 0.5, 0.8);
            names.add(
                    each.role() + (each.isExemplar ? " of " + Words.count(each.clusterSize) : " " + (names.size() + 1))
                            + ": " + trace.labelOf(each.rank));
            Stacking.pile(
                    stackOf(each.place, each.place + 1),
                    (layer, amount, below) -> blocks.add(new Figure.Block(
                            new Span(below, below + amount),
                            row,
                            stacking.keys().get(layer).colour(),
                            () -> stacking.keys().get(layer).name() + ": " + Words.duration(amount) + "\n"
                                    + trace.labelOf(each.rank) + "; " + question.measure() + " "
                                    + Words.duration(each.value),
                            () -> linkTo(each.place, layer))));
        }
        return new Figure(
                Axis.Measured.upTo(
                        "exclusive time",
                        Unit.DURATION,
                        blocks.stream()
                                .mapToDouble(block -> block.x().to())
                                .max()
                                .orElse(0)),
                new Axis.Named("", new Span(0, names.size()), names::get, false),
                blocks,
                stacking.legend());
    }
}
