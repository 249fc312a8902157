package org.commglyph.order.families;

import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntSortedMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * How many turns each channel's loop has: as many as on most channels of its direction, or else on most of those of its
 * series that have about as many. A channel counts with the turns that it evidently skips, since most may skip some.
 */
final class LoopLengths {

    private final Channels channels;
    private final IntColumn evident;
    private final IntColumn lengths;
    private final BitSet outOfStep = new BitSet();

    LoopLengths(Channels channels, Scratch scratch) {
        this.channels = channels;
        evident = scratch.ints(channels.count(), channels::size);
        lengths = scratch.ints(channels.count(), channels::size);
        for (int series = 0; series < channels.seriesCount(); series++) {
            int[] members = channels.ofSeries(series);
            if (members.length > 1
                    && IntStream.of(members)
                            .anyMatch(each ->
                                    channels.size(each) != channels.size(members[0]) || !channels.isSteady(each))) {
                measure(members);
            }
        }
    }

    private void measure(int[] members) {
        Int2ObjectOpenHashMap<IntArrayList> directions = new Int2ObjectOpenHashMap<>();
        for (int channel : members) {
            int size = channels.size(channel);
            List<Channels.Witness> witnesses = size < Threshold.SERIES ? List.of() : channels.witnesses(channel);
            if (size > Threshold.SERIES
                    && !witnesses.isEmpty()
                    && witnesses.stream().allMatch(each -> each.alternations() < size - 1)) {
                outOfStep.set(channel);
            }
            int[] turns = evidentTurns(channel, witnesses);
            evident.set(channel, turns[turns.length - 1]);
            directions
                    .computeIfAbsent(channels.displacement(channel), any -> new IntArrayList())
                    .add(channel);
        }
        Int2IntSortedMap inSeries = histogram(members);
        for (IntArrayList direction : directions.values()) {
            int usual = commonest(histogram(direction.toIntArray()));
            // A ring's wrap-around is a direction of one channel, which is no majority.
            boolean isMajority = direction.size() >= Threshold.SERIES
                    && 2
                                    * direction
                                            .intStream()
                                            .filter(each -> evident.get(each) == usual)
                                            .count()
                            > direction.size();
            for (int channel : direction.toIntArray()) {
                int own = evident.get(channel);
                int fewest = Math.min((2 * own + 2) / 3, own - 1);
                lengths.set(
                        channel,
                        isMajority && usual >= fewest
                                ? usual
                                : commonest(inSeries.subMap(fewest, Math.max(2 * own, own + 2))));
            }
        }
    }

    private Int2IntSortedMap histogram(int[] some) {
        Int2IntAVLTreeMap histogram = new Int2IntAVLTreeMap();
        IntStream.of(some).forEach(channel -> histogram.addTo(evident.get(channel), 1));
        return histogram;
    }

    /** Of equals, the highest. */
    private static int commonest(Int2IntSortedMap histogram) {
        return histogram.int2IntEntrySet().stream()
                .max(Comparator.comparingInt(Int2IntMap.Entry::getIntValue)
                        .thenComparingInt(Int2IntMap.Entry::getIntKey))
                .orElseThrow()
                .getIntKey();
    }

    int length(int channel) {
        return lengths.get(channel);
    }

    /** Whether it keeps step with none of its witnesses. */
    boolean isOutOfStep(int channel) {
        return outOfStep.get(channel);
    }

    /** The channel's messages, and the turns that it evidently skips. */
    int evidentLength(int channel) {
        return evident.get(channel);
    }

    /**
     * The turn of each message, and after them the number of turns. A channel evidently skips a turn where all the
     * witnesses that alternate with it, on both its ranks, come twice.
     */
    int[] evidentTurns(int channel, List<Channels.Witness> all) {
        int size = channels.size(channel);
        List<Channels.Witness> witnesses =
                all.stream().filter(each -> 2 * each.alternations() > size - 1).toList();
        boolean hasBothEnds =
                witnesses.stream().map(Channels.Witness::isOnSender).distinct().count() == 2;
        int[] turns = IntStream.rangeClosed(0, size).toArray();
        for (int index = 0; index <= size && hasBothEnds; index++) {
            int fewest = Integer.MAX_VALUE;
            for (Channels.Witness witness : witnesses) {
                int passed = index == size ? channels.size(witness.channel()) : witness.before()[index];
                fewest = Math.min(fewest, passed - (index == 0 ? 0 : witness.before()[index - 1]));
            }
            turns[index] = (index == 0 ? -1 : turns[index - 1]) + Math.max(1, fewest);
        }
        return turns;
    }
}
