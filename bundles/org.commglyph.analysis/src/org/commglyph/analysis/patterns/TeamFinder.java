package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Lattice;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.analysis.formulas.Teams;
import org.commglyph.trace.Ends;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.UnionFind;

/** Finds the teams within which some messages stay. */
final class TeamFinder {
    static final int SMALLEST = 4;

    private final Routes messages;
    private final Trace trace;
    private final int[] ids;

    private TeamFinder(Trace trace, Routes messages) {
        this.trace = trace;
        this.messages = messages;
        ids = messages.ids();
    }

    /** The chare array that holds both ends of all the messages, but for one rank that is an end of each. */
    static Optional<Teams> array(Trace trace, Routes messages) {
        return trace.isByChare() ? new TeamFinder(trace, messages).array() : Optional.empty();
    }

    /**
     * The sets of ranks that the messages connect. Any ranks can be numbered so that they follow some formula, so these
     * must be lattices of one shape, or communicators.
     */
    static Optional<Teams> connected(Trace trace, Routes messages) {
        return new TeamFinder(trace, messages).connected();
    }

    /** The rank that is an end of every message. */
    static OptionalInt hub(int[] ids, Ends ends) {
        return IntStream.of(ends.sender(ids[0]), ends.receiver(ids[0]))
                .filter(hub -> IntStream.of(ids).allMatch(id -> ends.sender(id) == hub || ends.receiver(id) == hub))
                .findFirst();
    }

    private IntStream ends() {
        return IntStream.concat(
                IntStream.of(ids).map(messages::sender), IntStream.of(ids).map(messages::receiver));
    }

    private Optional<Teams> array() {
        int hub = hub(ids, messages).orElse(Direct.NOBODY);
        return trace.definitions().arrays().stream()
                .filter(array -> array.end() - array.first() >= SMALLEST
                        && ids.length >= Threshold.GOOD_PART * (array.end() - array.first()))
                .filter(array -> ends().anyMatch(array::contains)
                        && ends().allMatch(rank -> array.contains(rank) || rank == hub))
                .findFirst()
                .map(array -> {
                    int[] ranks = IntStream.concat(
                                    IntStream.range(array.first(), array.end()),
                                    IntStream.of(hub).filter(rank -> rank != Direct.NOBODY && !array.contains(rank)))
                            .sorted()
                            .toArray();
                    return new Teams(array.name(), ranks.length, ranks);
                });
    }

    private Optional<Teams> connected() {
        int[] ranks = Pairs.of(ids, messages).ranks();
        int[] leaders = leaders(ranks);
        int count = (int)
                IntStream.range(0, ranks.length).filter(at -> leaders[at] == at).count();
        int size = ranks.length / count;
        if (size < SMALLEST || size * count != ranks.length || size == trace.ranks()) {
            return Optional.empty();
        }
        int[] order = IntStream.range(0, ranks.length).toArray();
        IntArrays.mergeSort(order, (one, other) -> leaders[one] - leaders[other]);
        if (IntStream.range(0, order.length).anyMatch(at -> leaders[order[at]] != order[at - at % size])) {
            return Optional.empty();
        }
        int[] members = IntStream.of(order).map(at -> ranks[at]).toArray();
        return areLattices(members, size) || messages.communicatorSize == size
                ? Optional.of(new Teams("", size, members))
                : Optional.empty();
    }

    /** For each of the ranks, the place of the lowest that it is connected with. */
    private int[] leaders(int[] ranks) {
        UnionFind teams = new UnionFind(ranks.length);
        // Where the ranks have no gaps, each one's place is known.
        IntUnaryOperator place = ranks[ranks.length - 1] - ranks[0] < ranks.length
                ? rank -> rank - ranks[0]
                : rank -> Arrays.binarySearch(ranks, rank);
        for (int id : ids) {
            teams.unite(place.applyAsInt(messages.sender(id)), place.applyAsInt(messages.receiver(id)));
        }
        return IntStream.range(0, ranks.length).map(teams::find).toArray();
    }

    /** A hub may stand apart from the ranks that it serves. */
    private boolean areLattices(int[] members, int size) {
        int hub = hub(ids, messages).orElse(Direct.NOBODY);
        return IntStream.range(0, members.length)
                        .allMatch(at -> members[at] - members[at - at % size] == members[at % size] - members[0])
                && (Lattice.of(Arrays.copyOf(members, size)).isPresent()
                        || Lattice.of(IntStream.of(members)
                                        .limit(size)
                                        .filter(rank -> rank != hub)
                                        .toArray())
                                .isPresent());
    }
}
