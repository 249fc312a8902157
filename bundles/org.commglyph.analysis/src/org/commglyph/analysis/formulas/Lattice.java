package org.commglyph.analysis.formulas;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Stored;

/** Ranks at nested strides, the innermost first: an edge of a grid, or a coarse level of a multigrid. */
@Stored("Lattice")
public record Lattice(int first, List<Integer> counts, List<Integer> strides) {
    private static final int MOST_LEVELS = 4;

    /** The lattice that is exactly these ranks, which are ascending. */
    public static Optional<Lattice> of(int[] ranks) {
        List<Integer> counts = new ArrayList<>();
        List<Integer> strides = new ArrayList<>();
        for (int block = 1; block < ranks.length && counts.size() < MOST_LEVELS; ) {
            int stride = ranks[block] - ranks[0];
            int count = 2;
            while (count * block < ranks.length && ranks[count * block] - ranks[0] == count * stride) {
                count++;
            }
            counts.add(count);
            strides.add(stride);
            block *= count;
        }
        Lattice lattice = new Lattice(ranks[0], List.copyOf(counts), List.copyOf(strides));
        return lattice.size() == ranks.length
                        && IntStream.range(0, ranks.length).allMatch(index -> lattice.rank(index) == ranks[index])
                ? Optional.of(lattice)
                : Optional.empty();
    }

    public int size() {
        return counts.stream().reduce(1, Math::multiplyExact);
    }

    public int rank(int index) {
        int rank = first;
        for (int level = 0, rest = index; level < counts.size(); rest /= counts.get(level), level++) {
            rank += rest % counts.get(level) * strides.get(level);
        }
        return rank;
    }

    boolean contains(int rank) {
        int rest = rank - first;
        for (int level = counts.size() - 1; level >= 0 && rest > 0; level--) {
            rest -= Math.min(counts.get(level) - 1, rest / strides.get(level)) * strides.get(level);
        }
        return rest == 0;
    }
}
