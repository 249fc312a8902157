package org.commglyph.analysis.formulas;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Codec;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;
import org.eclipse.jdt.annotation.Nullable;

/** Sets of ranks of one size, such as sub-communicators or a chare array. A rank's place in its team counts from 0.
 *
 * @param name the trace's name for them; empty if it has none
 * @param size the ranks in one team
 * @param ranks team after team, each ascending; not to be changed
 */
@Stored("Teams")
public record Teams(String name, int size, int[] ranks, Teams.Indices indices) {
    /** Where each rank is among all. It is filled when it is first needed. */
    static final class Indices implements Codec.Derived {
        private volatile @Nullable Int2IntOpenHashMap ofRank;
    }

    public Teams(String name, int size, int[] ranks) {
        this(name, size, ranks, new Indices());
    }

    private int indexOf(int rank) {
        Int2IntOpenHashMap known = indices.ofRank;
        if (known == null) {
            known = new Int2IntOpenHashMap(
                    ranks, IntStream.range(0, ranks.length).toArray());
            known.defaultReturnValue(Direct.NOBODY);
            indices.ofRank = known;
        }
        return known.get(rank);
    }

    public int count() {
        return ranks.length / size;
    }

    public int rank(int team, int place) {
        return ranks[team * size + place];
    }

    /** {@link Direct#NOBODY} for a rank that is in none. */
    public int teamOf(int rank) {
        return Math.floorDiv(indexOf(rank), size);
    }

    public int placeOf(int rank) {
        return indexOf(rank) % size;
    }

    /** "ranks 4-11", "8 groups of 16" or "8 groups of 16, 8 apart". */
    String label() {
        int span = ranks[size - 1] - ranks[0];
        int stride = ranks[1] - ranks[0];
        boolean isEven = IntStream.range(0, size).allMatch(place -> ranks[place] == ranks[0] + place * stride);
        String spacing = isEven && stride > 1 ? stride + " apart" : "";
        if (count() > 1) {
            return Formula.join(Words.count(count()) + " groups of " + size, spacing);
        }
        if (!name.isEmpty()) {
            return name;
        }
        return span < size ? "ranks " + ranks[0] + "-" + ranks[span] : Formula.join(Words.count(size, "rank"), spacing);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Teams teams && size == teams.size && Arrays.equals(ranks, teams.ranks);
    }

    @Override
    public int hashCode() {
        return Objects.hash(size, ranks.length, ranks[0], ranks[1], ranks[ranks.length - 1]);
    }
}
