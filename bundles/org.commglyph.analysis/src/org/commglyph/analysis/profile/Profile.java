package org.commglyph.analysis.profile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.ChareArray;
import org.commglyph.trace.Definitions;

/** Where the time of a scope goes: by function, by call path, and for each rank. Times are cut to the window. */
public final class Profile {
    /**
     * @param inclusive a recursion counts once
     * @param longest its longest call, or {@link Calls#NONE}
     */
    public record Totals(int function, long calls, long inclusive, long exclusive, int longest) {}

    /** The least and the most exclusive time that a rank has in a function, and the first rank with the most. */
    public record Spread(long least, long most, int mostRank) {}

    /** A function under its callers. One with no calls is known only as a caller, and has its children's time. */
    public record Node(Totals totals, List<Node> children) {}

    /** Takes a rank's exclusive time in a function. */
    public interface Sink {
        void add(int function, long nanos);
    }

    /** Deeper calls are left out of the tree; their time is in its nodes' inclusive time. */
    private static final int DEEPEST = 200;

    private final Scope scope;
    private final PathSums sums;
    private final long[][] ofPlace;
    private final List<Totals> functions;
    private final List<Spread> spreads;

    /** With a stretch for each location in place of the scope's window. */
    public Profile(Scope scope, IntFunction<Stretch> stretches) {
        this.scope = scope;
        long[][] found = new long[scope.places()][];
        List<PathSums> parts = scope.inParts(
                found.length,
                () -> new PathSums(scope, stretches),
                (part, from, to) ->
                        IntStream.range(from, to).forEach(place -> found[place] = part.addRank(scope.rank(place))));
        ofPlace = found;
        sums = parts.get(0);
        parts.stream().skip(1).forEach(sums::addAll);
        functions = byFunction(IntStream.range(0, scope.functions().paths()).boxed()).stream()
                .map(paths -> totalsOf(paths, true))
                .filter(each -> each.calls > 0 || each.exclusive > 0)
                .sorted(Comparator.comparingLong(each -> -each.exclusive))
                .toList();
        spreads = spreads();
    }

    private Collection<List<Integer>> byFunction(Stream<Integer> paths) {
        return paths.collect(Collectors.groupingBy(scope.functions()::of, TreeMap::new, Collectors.toList()))
                .values();
    }

    private Totals totalsOf(List<Integer> paths, boolean isFlat) {
        ToLongFunction<long[]> sum =
                values -> paths.stream().mapToLong(path -> values[path]).sum();
        int function = scope.functions().of(paths.get(0));
        return new Totals(
                function,
                sum.applyAsLong(sums.calls),
                function == Functions.OUTSIDE
                        ? sum.applyAsLong(sums.exclusive)
                        : sum.applyAsLong(sums.inclusive) - (isFlat ? sum.applyAsLong(sums.recursive) : 0),
                sum.applyAsLong(sums.exclusive),
                sums.longestCall[Collections.max(paths, Comparator.comparingLong(path -> sums.longest[path]))]);
    }

    private List<Spread> spreads() {
        int count = scope.functions().count();
        long[] least = new long[count];
        long[] most = new long[count];
        int[] mostPlace = new int[count];
        int[] ranks = new int[count];
        for (int each = 0; each < ofPlace.length; each++) {
            int place = each;
            forEach(place, (function, nanos) -> {
                least[function] = ranks[function] == 0 ? nanos : Math.min(least[function], nanos);
                mostPlace[function] = ranks[function]++ == 0 || nanos > most[function] ? place : mostPlace[function];
                most[function] = Math.max(most[function], nanos);
            });
        }
        long active = places().count();
        return IntStream.range(0, active == 0 ? 0 : count)
                .mapToObj(function -> new Spread(
                        ranks[function] < active ? 0 : least[function],
                        most[function],
                        scope.rank(mostPlace[function])))
                .toList();
    }

    public Scope scope() {
        return scope;
    }

    /** The places of the ranks that have calls anywhere in the trace. */
    public IntStream places() {
        return IntStream.range(0, ofPlace.length)
                .filter(place -> ofPlace[place].length > 0 || scope.threadsOf(scope.rank(place)) > 0);
    }

    /** Those of them that compare with each other: where there are chares, not the processors. */
    public IntStream peers() {
        Optional<ChareArray> processors = scope.trace().definitions().processors();
        IntPredicate isChare =
                place -> processors.isPresent() && !processors.get().contains(scope.rank(place));
        return places().anyMatch(isChare) ? places().filter(isChare) : places();
    }

    /** By exclusive time, the most first. */
    public List<Totals> functions() {
        return functions;
    }

    public Spread spread(int function) {
        return spreads.get(function);
    }

    public void forEach(int place, Sink sink) {
        long[] pairs = ofPlace[place];
        for (int at = 0; at < pairs.length; at += 2) {
            sink.add((int) pairs[at], pairs[at + 1]);
        }
    }

    /** A rank's exclusive time in some functions. */
    public long timeIn(int place, IntPredicate counts) {
        long[] sum = {0};
        forEach(place, (function, nanos) -> sum[0] += counts.test(function) ? nanos : 0);
        return sum[0];
    }

    /** The outermost functions, and the time outside calls. Siblings are by inclusive time, the most first. */
    public List<Node> tree() {
        Functions all = scope.functions();
        Map<Integer, List<Integer>> children =
                IntStream.range(1, all.paths()).boxed().collect(Collectors.groupingBy(all::parent));
        return nodes(
                Stream.concat(Stream.of(Definitions.NONE), children.getOrDefault(Definitions.NONE, List.of()).stream()),
                children,
                0);
    }

    private List<Node> nodes(Stream<Integer> siblings, Map<Integer, List<Integer>> children, int depth) {
        List<Node> nodes = new ArrayList<>();
        for (List<Integer> paths : byFunction(siblings.filter(any -> depth < DEEPEST))) {
            Totals own = totalsOf(paths, false);
            List<Node> below = nodes(
                    paths.stream()
                            .filter(path -> path != Definitions.NONE)
                            .flatMap(path -> children.getOrDefault(path, List.of()).stream()),
                    children,
                    depth + 1);
            long inclusive = Math.max(
                    own.inclusive,
                    below.stream().mapToLong(node -> node.totals.inclusive).sum());
            if (own.calls > 0 || inclusive > 0 || !below.isEmpty()) {
                nodes.add(new Node(new Totals(own.function, own.calls, inclusive, own.exclusive, own.longest), below));
            }
        }
        nodes.sort(Comparator.comparingLong(node -> -node.totals.inclusive));
        return nodes;
    }
}
