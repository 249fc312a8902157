package org.commglyph.testing;

import java.util.List;
import java.util.stream.IntStream;

/** Ranks on a grid with the fastest axis first, as a program would lay them out. */
public record Mesh(List<Integer> lengths, boolean wraps) {
    public int size() {
        return lengths.stream().reduce(1, Math::multiplyExact);
    }

    public int coordinate(int rank, int axis) {
        return rank / lengths.stream().limit(axis).reduce(1, Math::multiplyExact) % lengths.get(axis);
    }

    /** The rank so many steps away on each axis, if there is one. */
    public IntStream neighbour(int rank, int... steps) {
        int neighbour = 0;
        for (int axis = lengths.size() - 1; axis >= 0; axis--) {
            int place = coordinate(rank, axis) + steps[axis];
            if (!wraps && (place < 0 || place >= lengths.get(axis))) {
                return IntStream.empty();
            }
            neighbour = neighbour * lengths.get(axis) + Math.floorMod(place, lengths.get(axis));
        }
        return IntStream.of(neighbour);
    }

    public IntStream along(int rank, int axis, int step) {
        int[] steps = new int[lengths.size()];
        steps[axis] = step;
        return neighbour(rank, steps);
    }

    public int[] bothAlong(int rank, int axis) {
        return IntStream.of(-1, 1).flatMap(step -> along(rank, axis, step)).toArray();
    }

    public int[] faces(int rank) {
        return IntStream.range(0, lengths.size())
                .flatMap(axis -> IntStream.of(bothAlong(rank, axis)))
                .toArray();
    }

    /** Across faces, edges and corners. */
    public int[] around(int rank) {
        int directions = (int) Math.pow(3, lengths.size());
        return IntStream.range(0, directions)
                .filter(direction -> direction != directions / 2)
                .flatMap(direction -> neighbour(
                        rank,
                        IntStream.range(0, lengths.size())
                                .map(axis -> direction / (int) Math.pow(3, axis) % 3 - 1)
                                .toArray()))
                .toArray();
    }

    /** What crosses between two neighbours of a block with 32 cells on a side. */
    public long bytes(long one, long other) {
        return 8L
                << 5
                        * IntStream.range(0, lengths.size())
                                .filter(axis -> coordinate((int) one, axis) == coordinate((int) other, axis))
                                .count();
    }
}
