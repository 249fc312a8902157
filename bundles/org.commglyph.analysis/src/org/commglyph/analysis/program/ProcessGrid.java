package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Grid;
import org.commglyph.trace.ChareArray;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Topology;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Stored;

/**
 * The grid on which a program lays out its ranks.
 *
 * @param grid counts places, not ranks
 * @param isMeshed whether its edges are known: a halo, a sweep or the trace tells. Rows and columns alone do not.
 */
@Stored("ProcessGrid")
public record ProcessGrid(Grid grid, Seating seating, boolean isMeshed) {
    private static final String AXES = "xyzw";

    /**
     * Which rank is where.
     *
     * @param groups so many lie one after another, each of that size and on a grid of its own, as the members of an
     * ensemble do
     * @param skipped the ranks between its first and its last that are not seated, ascending
     * @param layout present if it has axes, which are then the grid's
     */
    @Stored("Seating")
    public record Seating(
            int first,
            int size,
            int groups,
            List<Integer> skipped,
            Optional<Topology> topology,
            Optional<Declared> layout) {
        /** All ranks, or the largest array of chares. */
        static Seating of(Trace trace) {
            List<ChareArray> arrays = trace.definitions().arrays();
            return arrays.stream()
                    .limit(Math.max(0, arrays.size() - 1))
                    .map(array -> new Seating(
                            array.first(),
                            array.end() - array.first(),
                            1,
                            List.of(),
                            Optional.empty(),
                            Optional.empty()))
                    .max(Comparator.comparingInt(Seating::size))
                    .orElse(new Seating(
                            0,
                            trace.ranks(),
                            1,
                            List.of(),
                            trace.topology(),
                            trace.declared().filter(own -> !own.axes().isEmpty())));
        }

        /** Some ranks, ascending. */
        static Seating of(IntList ranks) {
            List<Integer> skipped = IntStream.range(1, ranks.size())
                    .flatMap(at -> IntStream.range(ranks.getInt(at - 1) + 1, ranks.getInt(at)))
                    .boxed()
                    .toList();
            return new Seating(ranks.getInt(0), ranks.size(), 1, skipped, Optional.empty(), Optional.empty());
        }

        Seating inGroupsOf(int each) {
            return new Seating(first, each, size / each, skipped, topology, layout);
        }

        /** In all groups. */
        public int seated() {
            return size * groups;
        }

        /** Whether the trace says nothing of it. */
        boolean isPlain() {
            return topology.isEmpty() && layout.isEmpty();
        }

        public boolean has(int rank) {
            return rank >= first
                    && rank < first + seated() + skipped.size()
                    && Collections.binarySearch(skipped, rank) < 0;
        }

        /** Whether two ranks are seated in one group. */
        boolean joins(int one, int other) {
            return has(one) && has(other) && seatOf(one) / size == seatOf(other) / size;
        }

        /** In its group. */
        int placeOf(int rank) {
            return seatOf(rank) % size;
        }

        /** Counted through all groups. The rank is seated. */
        public int seatOf(int rank) {
            return topology.isPresent()
                    ? topology.get().places()[rank]
                    : rank - first - ~Collections.binarySearch(skipped, rank);
        }
    }

    public String nameOf(int axis) {
        return seating.layout
                .map(own -> own.axes().get(axis).name())
                .orElse(axis < AXES.length() ? AXES.substring(axis, axis + 1) : "axis " + axis);
    }

    public int axes() {
        return grid.axes();
    }

    public int length(int axis) {
        return grid.lengths().get(axis);
    }

    /** The rank is seated. */
    public int coordinate(int rank, int axis) {
        return seating.placeOf(rank) / grid.stride(axis) % length(axis);
    }

    public int[] coordinates(int rank) {
        int[] place = new int[axes()];
        for (int axis = 0, rest = seating.placeOf(rank); axis < place.length; rest /= length(axis), axis++) {
            place[axis] = rest % length(axis);
        }
        return place;
    }

    /** As in {@link Grid#direction}. */
    int direction(int sender, int receiver) {
        return seating.joins(sender, receiver)
                ? grid.direction(seating.placeOf(sender), seating.placeOf(receiver))
                : Grid.NO_DIRECTION;
    }

    boolean hasNeighbour(int rank, int direction) {
        return seating.has(rank) && grid.neighbour(seating.placeOf(rank), direction) != Direct.NOBODY;
    }

    /** Whether two ranks differ on one axis only. */
    boolean areInLine(int one, int other) {
        if (!seating.joins(one, other)) {
            return false;
        }
        int differing = 0;
        for (int axis = 0, own = seating.placeOf(one), its = seating.placeOf(other); axis < axes(); axis++) {
            differing += own % length(axis) == its % length(axis) ? 0 : 1;
            own /= length(axis);
            its /= length(axis);
        }
        return differing == 1;
    }

    /** The steps between two ranks that are in line, the shorter way round; else 0. */
    int distance(int one, int other) {
        return !areInLine(one, other)
                ? 0
                : IntStream.range(0, axes())
                        .map(axis -> {
                            int steps = Math.abs(coordinate(one, axis) - coordinate(other, axis));
                            return grid.wraps(axis) ? Math.min(steps, length(axis) - steps) : steps;
                        })
                        .sum();
    }

    boolean hasLongAxis() {
        return grid.lengths().stream().anyMatch(length -> length > 2);
    }

    /** Whether both ends of an axis lead to one neighbour. */
    boolean isDoubled(int axis) {
        return grid.wraps(axis) && length(axis) == 2;
    }

    /** How many of a large grid's directions fall together in this one. */
    int weightOf(int direction) {
        return 1 << grid.axesMoved(direction).filter(this::isDoubled).count();
    }

    int opposite(int direction) {
        int turned = direction;
        for (int axis :
                grid.axesMoved(direction).filter(axis -> !isDoubled(axis)).toArray()) {
            turned -= 2 * Grid.step(direction, axis) * (int) Math.pow(3, axis);
        }
        return turned;
    }

    /** "+x", "-x+y". */
    String labelOf(int direction) {
        return grid.axesMoved(direction)
                .mapToObj(axis -> (isDoubled(axis) ? "±" : Grid.step(direction, axis) > 0 ? "+" : "-") + nameOf(axis))
                .collect(Collectors.joining());
    }

    /** What the ranks that share a coordinate on an axis are: a "column", a "row" or a "plane". */
    public String sliceAcross(int axis) {
        return axes() > 2 ? "plane" : axis == 0 ? "column" : "row";
    }

    /** "4×4 grid with edges", "4×3×2 torus". */
    public String label() {
        String wrapping = IntStream.range(0, axes())
                .filter(grid::wraps)
                .mapToObj(this::nameOf)
                .collect(Collectors.joining(" and "));
        if (seating.layout.isPresent()) {
            return "layout " + seating.layout.get().layout();
        }
        if (axes() == 1) {
            return grid.isTorus() ? "ring" : "line";
        }
        return grid.shape()
                + (!isMeshed
                        ? " grid"
                        : grid.isTorus()
                                ? " torus"
                                : wrapping.isEmpty() ? " grid with edges" : " grid that wraps in " + wrapping);
    }
}
