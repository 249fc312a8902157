package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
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
import org.commglyph.display.table.Columns;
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
    static final Listing.Column MOST_ON = new Listing.Column("maxRank", "Most on", Unit.RANK);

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
        OptionalInt function = stacking.seriesOf(layer);
        Link code = function.isPresent() ? Links.toFunction(scope, function.getAsInt(), Calls.NONE) : Link.NONE;
        return Link.to(Links.toRank(scope, scope.rank(place)).item(), code.sources());
    }

    private static int most(int from, int to, IntToLongFunction value) {
        return IntStream.range(from, to)
                .reduce((one, other) -> value.applyAsLong(other) > value.applyAsLong(one) ? other : one)
                .orElseThrow();
    }

    Plot usage() {
        if (stacking.legend().isEmpty()) {
            return Plot.empty(scope, "calls");
        }
        Bins.Even groups = Bins.Even.over(0, scope.places(), question.bins());
        List<Figure.Block> blocks = new ArrayList<>();
        boolean areGrouped = groups.width() > 1;
        for (int group = 0; group < groups.count(); group++) {
            addGroup((int) groups.start(group), (int) groups.start(group + 1), areGrouped, blocks);
        }
        String note = (areGrouped ? "Ranks are in groups of " + Words.count(groups.width()) + "." : "")
                + FunctionPlots.caveat(scope)
                + (trace.isByChare() ? " For overhead, show the processors." : "");
        Listing values = new Columns<>(() -> IntStream.range(0, groups.count())
                        .boxed()
                        .flatMap(group -> sharesOf((int) groups.start(group), (int) groups.start(group + 1))))
                .add(FIRST, share -> scope.rank(share.from))
                .add(LAST, share -> scope.rank(share.to - 1))
                .add(FunctionPlots.NAME, share -> scope.functions().name(share.function))
                .add(FunctionPlots.EXCLUSIVE, Share::nanos)
                .add("maxNs", "Most", Unit.DURATION, Share::most)
                .add(MOST_ON, Share::mostRank)
                .linkedTo(share -> Links.toRank(scope, share.mostRank))
                .lazily();
        List<Key> legend = new ArrayList<>(stacking.legend());
        if (areGrouped) {
            legend.add(0, new Key("least to most computing", question.palette().ink()));
        }
        Axis y = Axis.Measured.upTo("a rank's exclusive time", Unit.DURATION, Stacking.top(blocks));
        return new Plot(scope, note.strip(), values, new Figure(ScopeAxes.places(scope), y, blocks, legend));
    }

    /** A group's bar is its mean. A whisker spans its ranks' computing, so that no extreme is hidden. */
    private void addGroup(int from, int to, boolean hasWhisker, List<Figure.Block> blocks) {
        double size = to - from;
        String name = name(trace, scope.rank(from), scope.rank(to - 1));
        for (Stacking.Layer layer : stacking.pile(stackOf(from, to))) {
            blocks.add(new Figure.Block(
                    new Span(from, to),
                    layer.span(size),
                    layer.key().colour(),
                    () -> layer.key().name() + ": " + Words.duration(Math.round(layer.amount() / size))
                            + (size > 1 ? " in the mean" : "") + "\n" + name,
                    () -> linkTo(most(from, to, place -> stackOf(place, place + 1)[layer.index()]), layer.index())));
        }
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

    /** A function's exclusive time in the ranks from one place up to another. */
    private record Share(int from, int to, int function, long nanos, long most, int mostRank) {
        Share plus(Share other) {
            Share larger = other.most > most ? other : this;
            return new Share(from, to, function, nanos + other.nanos, larger.most, larger.mostRank);
        }
    }

    private Stream<Share> sharesOf(int from, int to) {
        Map<Integer, Share> shares = new TreeMap<>();
        for (int place = from; place < to; place++) {
            int rank = scope.rank(place);
            profile.forEach(
                    place, (id, nanos) -> shares.merge(id, new Share(from, to, id, nanos, nanos, rank), Share::plus));
        }
        return shares.values().stream()
                .filter(share -> share.nanos > 0)
                .sorted(Comparator.comparingLong(share -> -share.nanos));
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
        if (stacking.legend().isEmpty()) {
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
        List<Chosen> drawn = Stream.concat(
                        far.stream().limit(Math.max(room / 2, room - typical.size())), typical.stream())
                .limit(room)
                .toList();
        String median = isDistance ? "profile" : "of " + Words.duration(extremes.usual());
        String note = far.isEmpty()
                ? "No rank differs in this."
                : "The ranks farthest from the median " + median + ", and an exemplar of each cluster.";
        Listing values = Columns.of(all)
                .add("role", "Role", Unit.TEXT, Chosen::role)
                .add("rank", "Rank", Unit.RANK, Chosen::rank)
                .add("valueNs", "Value", Unit.DURATION, Chosen::value)
                .add("cluster", "Cluster", Unit.COUNT, Chosen::cluster)
                .add("clusterSize", "Its ranks", Unit.COUNT, Chosen::clusterSize)
                .linkedTo(each -> Links.toRank(scope, each.rank))
                .lazily();
        List<Integer> ranks = all.stream().map(Chosen::rank).distinct().sorted().toList();
        return new Plot(scope, note + FunctionPlots.caveat(scope), values, Optional.of(figureOf(drawn)), ranks);
    }

    private Figure figureOf(List<Chosen> drawn) {
        List<Figure.Block> blocks = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Chosen each : drawn) {
            Span row = Span.around(names.size() + 0.5, 0.8);
            names.add(
                    each.role() + (each.isExemplar ? " of " + Words.count(each.clusterSize) : " " + (names.size() + 1))
                            + ": " + trace.labelOf(each.rank));
            for (Stacking.Layer layer : stacking.pile(stackOf(each.place, each.place + 1))) {
                blocks.add(new Figure.Block(
                        layer.span(1),
                        row,
                        layer.key().colour(),
                        () -> layer.key().name() + ": " + Words.duration(layer.amount()) + "\n"
                                + trace.labelOf(each.rank) + "; " + question.measure() + " "
                                + Words.duration(each.value),
                        () -> linkTo(each.place, layer.index())));
            }
        }
        Axis x = Axis.Measured.upTo("exclusive time", Unit.DURATION, Stacking.right(blocks));
        return new Figure(
                x, new Axis.Named("", new Span(0, names.size()), names::get, false), blocks, stacking.legend());
    }
}
