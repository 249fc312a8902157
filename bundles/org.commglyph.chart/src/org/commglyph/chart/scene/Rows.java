package org.commglyph.chart.scene;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.text.Numbers;

/** What a chart's rows show: some ranks, group after group, each followed by its lanes if it is expanded. Immutable. */
public final class Rows {
    public static final int HIDDEN = -1;

    /** A stretch of rows with a name. */
    public record Group(String name, Span rows) {}

    private final int count;
    /** Both are empty where each row is the rank of its number. */
    private final IntArrayList rankOfRow = new IntArrayList();

    private final int[] rowOfRank;
    private final Map<Integer, Lane> lanes = new HashMap<>();
    private final List<Group> groups = new ArrayList<>();
    private final Grouping grouping;
    private final Set<Integer> expanded;
    private final boolean isAscending;

    private Rows(int ranks) {
        count = ranks;
        rowOfRank = new int[0];
        grouping = Grouping.NONE;
        expanded = Set.of();
        isAscending = true;
    }

    public Rows(Trace trace, Numbers ranks, Grouping grouping, Set<Integer> expanded) {
        this.grouping = grouping;
        this.expanded = Set.copyOf(expanded);
        int[] order = IntStream.range(0, trace.ranks()).filter(ranks::contains).toArray();
        int[] groupOf = grouping.groupOfRank();
        if (groupOf.length > 0) {
            IntArrays.mergeSort(order, (one, other) -> Integer.compare(groupOf[one], groupOf[other]));
        }
        isAscending = IntStream.range(1, order.length).allMatch(at -> order[at - 1] < order[at]);
        rowOfRank = new int[trace.ranks()];
        Arrays.fill(rowOfRank, HIDDEN);
        for (int at = 0, first = 0; at < order.length; at++) {
            int rank = order[at];
            rowOfRank[rank] = rankOfRow.size();
            rankOfRow.add(rank);
            for (Lane lane : expanded.contains(rank) ? Lane.of(trace, rank) : List.<Lane>of()) {
                lanes.put(rankOfRow.size(), lane);
                rankOfRow.add(rank);
            }
            if (groupOf.length > 0 && (at + 1 == order.length || groupOf[order[at + 1]] != groupOf[rank])) {
                groups.add(new Group(grouping.names().get(groupOf[rank]), new Span(first, rankOfRow.size())));
                first = rankOfRow.size();
            }
        }
        count = rankOfRow.size();
    }

    public static Rows all(int ranks) {
        return new Rows(ranks);
    }

    public int count() {
        return count;
    }

    public Span whole() {
        return new Span(0, Math.max(1, count));
    }

    public int rank(int row) {
        return rowOfRank.length == 0 ? row : rankOfRow.getInt(row);
    }

    /** The rank's own row, or {@link #HIDDEN}. */
    public int rowOf(int rank) {
        return rowOfRank.length == 0 ? rank : rowOfRank[rank];
    }

    /** The rank's own row and its lanes. */
    public Span rowsOf(int rank) {
        int end = rowOf(rank) + 1;
        while (lanes.containsKey(end)) {
            end++;
        }
        return new Span(rowOf(rank), end);
    }

    /** Empty for a rank's own row. */
    public Optional<Lane> lane(int row) {
        return lanes.isEmpty() ? Optional.empty() : Optional.ofNullable(lanes.get(row));
    }

    /** The rows among which the ranks from one to another are; all, where groups have shuffled them. */
    public Span spanOf(int lowestRank, int highestRank) {
        if (rowOfRank.length == 0) {
            return new Span(lowestRank, highestRank + 1);
        }
        return !isAscending
                ? whole()
                : new Span(
                        Search.first(0, count, row -> rank(row) >= lowestRank),
                        Search.first(0, count, row -> rank(row) > highestRank));
    }

    /** The rows that lie in a span, even in part. */
    public IntStream within(Span span) {
        return IntStream.range((int) span.from(), (int) Math.min(count, Math.ceil(span.to())));
    }

    public List<Group> groups() {
        return Collections.unmodifiableList(groups);
    }

    public Grouping grouping() {
        return grouping;
    }

    public Set<Integer> expanded() {
        return expanded;
    }
}
