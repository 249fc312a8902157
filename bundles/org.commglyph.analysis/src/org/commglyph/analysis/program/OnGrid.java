package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Grid;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.Words;

/** How some sends lie on a grid. */
final class OnGrid {

    /** So many of the pairs in their directions must be there. */
    private static final double FILLED = 0.8;

    /** Where the rounds have no names, blocks that were dealt out by bisection come close to a grid. */
    private static final double FILLED_IF_IRREGULAR = 0.97;
    /** The neighbours of a rank along one axis, two on each side. */
    private static final int DEEP_STENCIL = 4;
    /** A face shrinks so many times from level to level. With ghost cells a small one shrinks less. */
    private static final int COARSENING = 4;

    private static final double LEAST_COARSENING = 1.7;

    final Sends sends;
    final ProcessGrid grid;

    /** For each direction to a neighbour, how many sampled ranks send there. */
    private final Int2IntAVLTreeMap present = new Int2IntAVLTreeMap();

    private int farPairs;
    private int coarsePairs;

    /** Whether all those are two steps along an axis. */
    private boolean areDeep = true;

    OnGrid(Sends sends, ProcessGrid grid) {
        this.sends = sends;
        this.grid = grid;
        sends.pairs.keySet().forEach((long pair) -> {
            int direction = grid.direction(PairIds.first(pair), (int) pair);
            if (direction == Grid.NO_DIRECTION) {
                farPairs++;
                coarsePairs += isCoarse(PairIds.first(pair), (int) pair) ? 1 : 0;
                areDeep = areDeep && grid.distance(PairIds.first(pair), (int) pair) == 2;
            } else {
                present.addTo(direction, 1);
            }
        });
    }

    private int possible(int direction) {
        return (int) IntStream.of(sends.sample())
                .filter(rank -> grid.hasNeighbour(rank, direction))
                .count();
    }

    /**
     * The length of a description by directions, as a share of a plain list's. Each direction is named once, and then
     * which ranks send there, unless all do.
     */
    double brevity() {
        if (mayBeAllToAll() && !sizesFollowTheGrid()) {
            return 1;
        }
        double rank = log2(grid.seating().seated());
        // Pairs of coarse levels count only as much as they are used, or those levels would have axes of their own.
        double far = farPairs - Math.max(0, coarsePairs - sends.pairs.size() * sends.shareOfPairs(this::isCoarse));
        double bits = (isDeep() ? 0 : far) * rank + grid.axes();
        for (int direction : present.keySet().toIntArray()) {
            int possible = possible(direction);
            double share = (double) present.get(direction) / possible;
            bits += grid.axes() * log2(3);
            bits += share == 1 ? 0 : log2(possible) - possible * (share * log2(share) + (1 - share) * log2(1 - share));
        }
        return Math.min(1, bits / Math.max(1, sends.pairs.size() * rank));
    }

    /** Whether the ranks also send to their next neighbours but one. On a short axis that is some other shape. */
    boolean isDeep() {
        return grid.grid().lengths().stream().allMatch(length -> length > DEEP_STENCIL)
                && areDeep
                && Threshold.CLEARLY * farPairs > sends.pairs.size() - farPairs;
    }

    /** As on a multigrid's coarse levels. */
    private boolean isAlongAxis(int sender, int receiver) {
        return Integer.bitCount(grid.distance(sender, receiver)) == 1;
    }

    /** Along an axis, but neither to a neighbour nor round its end. */
    private boolean isCoarse(int sender, int receiver) {
        int distance = grid.distance(sender, receiver);
        return distance > 1
                && Integer.bitCount(distance) == 1
                && IntStream.range(0, grid.axes())
                        .noneMatch(axis -> grid.length(axis) == distance + 1
                                && grid.coordinate(sender, axis) != grid.coordinate(receiver, axis));
    }

    private static double log2(double value) {
        return Math.log(value) / Math.log(2);
    }

    /** Those that at least half of the ranks use that can. */
    List<Integer> directions() {
        return present.keySet()
                .intStream()
                .filter(direction -> 2 * present.get(direction) >= possible(direction))
                .boxed()
                .toList();
    }

    /** Whether they go to neighbours, or straight along an axis, as on a multigrid's coarse levels. */
    boolean mayBelong() {
        return sends.shareOfPairs((sender, receiver) ->
                                grid.direction(sender, receiver) != Grid.NO_DIRECTION || isAlongAxis(sender, receiver))
                        >= Threshold.NEARLY_ALL
                && (sends.shareOf(Kind.IRREGULAR) <= Threshold.MOST || isFilled())
                && (!mayBeAllToAll() || sizesFollowTheGrid());
    }

    /** Whether most go in directions that at least half of the ranks use. */
    private boolean isFilled() {
        Set<Integer> near = Set.copyOf(directions());
        return sends.shareOfPairs((sender, receiver) -> near.contains(grid.direction(sender, receiver)))
                >= Threshold.MOST;
    }

    /** On axes of two ranks, any partner is a diagonal neighbour. */
    private boolean mayBeAllToAll() {
        return sends.isComplete()
                || sends.shareOf(Kind.ALL_TO_ALL) >= Threshold.GOOD_PART
                || !grid.hasLongAxis() && sends.shareOfPairs(grid::areInLine) < Threshold.NEARLY_ALL;
    }

    /** Whether most go to neighbours, in directions that nearly all ranks use. */
    boolean fits() {
        List<Integer> used = directions();
        Set<Integer> near = Set.copyOf(used);

        double stray = sends.shareOfPairs((sender, receiver) ->
                !near.contains(grid.direction(sender, receiver)) && !isAlongAxis(sender, receiver));
        return isFilled()
                && stray <= 1 - Threshold.NEARLY_ALL
                && used.stream()
                                .mapToInt(direction -> present.get(direction.intValue()))
                                .sum()
                        >= (sends.shareOf(Kind.IRREGULAR) > Threshold.MOST ? FILLED_IF_IRREGULAR : FILLED)
                                * used.stream().mapToInt(this::possible).sum()
                && (sends.shareOf(Kind.IRREGULAR) <= Threshold.MOST || isBalanced())
                && (!mayBeAllToAll() || sizesFollowTheGrid());
    }

    /**
     * Whether they cross between all neighbouring columns, rows or planes. Groups that work apart, such as the pools of
     * a solver, only lie side by side.
     */
    boolean isInOnePiece() {
        return faces().allMatch(face -> {
            int axis = grid.grid().axesMoved(face).findFirst().orElseThrow();
            Int2LongOpenHashMap crossing = new Int2LongOpenHashMap();
            sends.pairs.forEach((pair, count) -> {
                int sender = PairIds.first(pair);
                if (grid.hasNeighbour(sender, face)) {
                    crossing.addTo(
                            grid.coordinate(sender, axis), grid.direction(sender, (int) pair) == face ? count : 0);
                }
            });
            return !crossing.containsValue(0L);
        });
    }

    /** No edge or corner is larger than the faces that it bounds. If one carries clearly more, a line was folded. */
    boolean hasHeavyDiagonal() {
        if (!grid.hasLongAxis() || !hasDiagonals()) {
            return false;
        }
        Map<Integer, Double> bytes = perPair(send -> Math.max(0, send.bytes()));
        Map<Integer, Double> byAxis = faces().collect(Collectors.toMap(
                face -> grid.grid().axesMoved(face).sum(), face -> bytes.getOrDefault(face, 0.0), Math::max));
        return bytes.entrySet().stream()
                .anyMatch(own -> grid.grid()
                        .axesMoved(own.getKey())
                        .anyMatch(axis ->
                                own.getValue() > Threshold.CLEARLY * byAxis.getOrDefault(axis, own.getValue())));
    }

    /** For each of its {@link #directions}, what a rank's sends there add up to, in the mean. */
    private Map<Integer, Double> perPair(ToLongFunction<Sends.End> amount) {
        Int2LongOpenHashMap sums = new Int2LongOpenHashMap();
        sends.sends()
                .forEach(send -> sums.addTo(grid.direction(send.rank(), send.partner()), amount.applyAsLong(send)));
        return directions().stream()
                .collect(Collectors.toMap(
                        direction -> direction,
                        direction -> (double) sums.get(direction.intValue()) / present.get(direction.intValue())));
    }

    /** A halo crosses all faces about equally often. A factorisation's pivots go up and down far more. */
    private boolean isBalanced() {
        Map<Integer, Double> sent = perPair(send -> 1);
        DoubleSummaryStatistics counts =
                faces().mapToDouble(face -> sent.getOrDefault(face, 0.0)).summaryStatistics();
        return counts.getMax() < Threshold.CLEARLY * counts.getMin();
    }

    /** Where all ranks are neighbours, only sizes tell: more crosses a face than an edge or a corner. */
    private boolean sizesFollowTheGrid() {
        if (farPairs > 0) {
            return false;
        }
        Map<Boolean, Double> bytes = sends.sends()
                .filter(send -> grid.direction(send.rank(), send.partner()) != Grid.NO_DIRECTION)
                .collect(Collectors.groupingBy(
                        send -> grid.areInLine(send.rank(), send.partner()),
                        Collectors.averagingLong(Sends.End::bytes)));
        return bytes.size() == 2
                && bytes.getOrDefault(true, 0.0) > Threshold.CLEARLY * Math.max(0, bytes.getOrDefault(false, 0.0));
    }

    /** "-x and +x", "6 directions". */
    String label() {
        int count = directions().stream().mapToInt(grid::weightOf).sum();
        return count > 2
                ? Words.count(count, "direction")
                : directions().stream().map(grid::labelOf).collect(Collectors.joining(" and "));
    }

    /** The axes along which they go straight. */
    long axes() {
        return faces().flatMapToInt(grid.grid()::axesMoved).distinct().count();
    }

    /** The axes along which they go both ways. */
    long axesBothWays() {
        List<Integer> used = directions();
        return faces().filter(face -> used.contains(grid.opposite(face)))
                .flatMapToInt(grid.grid()::axesMoved)
                .distinct()
                .count();
    }

    boolean hasDiagonals() {
        return faces().count() < directions().size();
    }

    private Stream<Integer> faces() {
        return directions().stream()
                .filter(direction -> grid.grid().axesMoved(direction).count() == 1);
    }

    /** Whether it reaches the neighbours on every side. */
    boolean isWhole() {
        return axesBothWays() == grid.axes() && fits();
    }

    /** Whether a rank is done with one axis before it turns to the next. */
    boolean isByAxis() {
        return axes() > 1
                && !hasDiagonals()
                && sends.shareOfSuccessors((one, next) -> one.partner() != next.partner()
                                && sends.areInOneBurst(one, next)
                                && !grid.areInLine(one.partner(), next.partner()))
                        < 1 - Threshold.NEARLY_ALL;
    }

    /**
     * The levels of a multigrid; else 1. From level to level a face's messages shrink by half on each of its axes, so
     * the sizes between two neighbours are few and evenly spaced.
     */
    int levels() {
        return sends.sends()
                .filter(send -> grid.areInLine(send.rank(), send.partner()))
                .findFirst()
                .map(first -> levelsOf(sends.sends()
                        .filter(send -> send.rank() == first.rank() && send.partner() == first.partner())
                        .mapToLong(Sends.End::bytes)
                        .sorted()
                        .distinct()
                        .toArray()))
                .orElse(1);
    }

    private static int levelsOf(long[] sizes) {

        boolean shrinks = IntStream.range(1, sizes.length)
                .mapToDouble(level -> (double) sizes[level] / sizes[level - 1])
                .allMatch(ratio -> ratio >= LEAST_COARSENING && ratio <= COARSENING);
        return shrinks
                        && sizes.length >= Threshold.SERIES
                        && sizes[sizes.length - 1] >= (COARSENING - 1) * sizes[sizes.length - 2]
                ? sizes.length
                : 1;
    }
}
