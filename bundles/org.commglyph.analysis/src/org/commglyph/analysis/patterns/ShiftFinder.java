package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.analysis.formulas.Shift;

/**
 * Finds the shortest description of some messages as an offset, a ring or an exchange. The commonest displacements and
 * the gaps among their senders give a few candidates, and each is checked against every message.
 */
public final class ShiftFinder {

    private static final int FEWEST_MESSAGES = 2;
    /** Any few messages between neighbours fit some range of ranks. */
    private static final int FEWEST_MESSAGES_IN_A_RANGE = 4;

    private static final int CANDIDATES = 3;
    /** A ring has two, and a short last group adds two more at most. */
    private static final int MOST_DISPLACEMENTS = 4;

    /** The lengths of a description's pieces. One idle rank is an exception, not the end of a group or a range. */
    private static final int EXCEPTION_COST = 4;

    private static final int GROUP_COST = 2;
    private static final int SHORT_GROUP_COST = 3;
    private static final int RANGE_COST = 5;

    private final Pairs pairs;
    private final int worldSize;
    private final Int2IntOpenHashMap displacements = new Int2IntOpenHashMap();
    private Fit best = Fit.IRREGULAR;
    private long bestCost = Long.MAX_VALUE;

    private ShiftFinder(Pairs pairs, int worldSize) {
        this.pairs = pairs;
        this.worldSize = worldSize;
    }

    public static Fit find(Pairs pairs, int worldSize) {
        return pairs.size() < FEWEST_MESSAGES ? Fit.IRREGULAR : new ShiftFinder(pairs, worldSize).search();
    }

    private Fit search() {
        for (int index = 0; index < pairs.size(); index++) {
            displacements.addTo(pairs.displacement(index), 1);
            // Any further displacement is an exception.
            if (!Fit.tolerates(displacements.size() - MOST_DISPLACEMENTS, pairs.size())) {
                return best;
            }
        }
        int[] commonest = commonest(displacements, displacement -> displacement != 0);
        if (commonest.length == 0) {
            return best;
        }
        searchWithin(commonest, 0, worldSize);
        if (bestCost > RANGE_COST && pairs.size() >= FEWEST_MESSAGES_IN_A_RANGE) {
            searchWithin(commonest, pairs.lowest(), pairs.highest() + 1);
        }
        return best;
    }

    private void searchWithin(int[] commonest, int first, int end) {
        int stride = commonest[0];
        for (int back : commonest(displacements, displacement -> (long) displacement * stride < 0)) {
            int group = Math.abs(stride - back);
            if (back == -stride && (group <= end - first || pairs.size() >= FEWEST_MESSAGES_IN_A_RANGE)) {
                consider(Kind.EXCHANGE, Math.abs(stride), group, first, end);
            }
            // The two strides differ only in a short last group. The smaller goes first, to win a tie.
            boolean smaller = Math.abs(stride) < Math.abs(back) || back == -stride && stride > 0;
            if (group <= end - first) {
                consider(Kind.RING, smaller ? stride : back, group, first, end);
                consider(Kind.RING, smaller ? back : stride, group, first, end);
            }
        }
        consider(Kind.OFFSET, stride, worldSize, first, end);
        for (int group : groupSizes(stride, first)) {
            // With one full group and idle ranks after it, the group would only be a range in disguise.
            if (group > Math.abs(stride) && group + Math.abs(stride) < end - first) {
                consider(Kind.OFFSET, stride, group, first, end);
            }
        }
    }

    /** In a grouped offset, runs of senders begin a group apart, and gaps of at least the stride separate them. */
    private int[] groupSizes(int stride, int first) {
        Int2IntOpenHashMap distances = new Int2IntOpenHashMap();
        IntArrayList earliest = new IntArrayList();
        int runStart = first;
        int previous = -1;
        for (int index = 0; index < pairs.size(); index++) {
            if (pairs.displacement(index) != stride) {
                continue;
            }
            int lower = Math.min(pairs.sender(index), pairs.receiver(index));
            if (previous >= 0 && lower - previous > Math.abs(stride)) {
                distances.addTo(lower - runStart, 1);
                runStart = lower;
                if (earliest.size() < 2 * CANDIDATES) {
                    earliest.add(lower - first);
                    earliest.add(previous + 1 + Math.abs(stride) - first);
                }
            }
            previous = lower;
        }
        return IntStream.concat(IntStream.of(commonest(distances, distance -> true)), earliest.intStream())
                .distinct()
                .toArray();
    }

    private void consider(Kind kind, int stride, int group, int first, int end) {
        Shift shift = new Shift(kind, stride, group, first, end, worldSize);
        int length = (group < end - first ? GROUP_COST + ((end - first) % group == 0 ? 0 : SHORT_GROUP_COST) : 0)
                + (shift.coversAllRanks() ? 0 : RANGE_COST);
        if (length >= bestCost || !Fit.isWithinReach(shift.messages(), pairs)) {
            return;
        }
        Fit fit = Fit.of(shift, pairs);
        long cost = length + (long) EXCEPTION_COST * fit.exceptions();
        if (Fit.tolerates(fit.exceptions(), pairs.size()) && cost < bestCost) {
            best = fit;
            bestCost = cost;
        }
    }

    /** The few keys with the highest counts; among equals, the smallest in magnitude first. */
    private static int[] commonest(Int2IntOpenHashMap counts, IntPredicate eligible) {
        int[] keys = counts.keySet().intStream().filter(eligible).toArray();
        IntArrays.quickSort(keys, (one, other) -> {
            int byCount = Integer.compare(counts.get(other), counts.get(one));
            return byCount != 0
                    ? byCount
                    : Math.abs(one) != Math.abs(other) ? Math.abs(one) - Math.abs(other) : other - one;
        });
        return Arrays.copyOf(keys, Math.min(CANDIDATES, keys.length));
    }
}
