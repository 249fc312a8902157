package org.commglyph.order.families;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Gives the sends of a series with a few lapses the families that they would have without those. If the ranks have
 * {@link Bodies} of one length, a family is one place in the body in one pass. Otherwise it is one displacement in one
 * of the {@link SendTurns}. Extra messages have families of their own.
 */
final class Lapses {
    /** So many lapses are accidents, and one more for so many messages. */
    private static final int FEW = 4;

    private static final int MESSAGES_PER_LAPSE = 8;

    private final Channels channels;
    private final LoopLengths loops;
    private final SendTurns turns;
    private final PairIds directions = new PairIds();
    private final PairIds families = new PairIds();
    private final IntArrayList unplaced = new IntArrayList();

    /** 0 for a send that is not mended. */
    private final IntColumn ofSend;

    Lapses(Channels channels, int actions, Scratch scratch) {
        this.channels = channels;
        loops = new LoopLengths(channels, scratch);
        turns = new SendTurns(channels, loops);
        ofSend = scratch.ints(actions);
        for (int series = 0; series < channels.seriesCount(); series++) {
            int[] members = channels.ofSeries(series);
            if (IntStream.of(members)
                    .anyMatch(each -> turns.lapses(each) > 0 || loops.length(each) != loops.length(members[0]))) {
                mend(series, members);
            }
        }
    }

    private void mend(int series, int[] members) {
        Bodies bodies = new Bodies(members, channels, loops, turns);
        if (bodies.senders() == 1 || !areAccidents(members, bodies)) {
            return;
        }
        IntStream.of(members).filter(turns::isUnsettled).forEach(channel -> unplaced.add(channels.send(channel, 0)));
        List<int[]> orders = bodies.orders();
        for (int channel : members) {
            int direction = directions.idOf(series, channels.displacement(channel));
            assign(
                    channel,
                    direction,
                    turn -> bodies.isOutside(channel) ? extra(direction, turn) : regular(direction, turn));
        }
        for (int[] order : orders) {
            Map<Integer, List<Integer>> places =
                    IntStream.range(0, order.length).boxed().collect(Collectors.groupingBy(place -> order[place]));
            places.forEach((channel, own) -> assign(
                    channel,
                    directions.idOf(series, channels.displacement(channel)),
                    turn -> regular(directions.idOf(~series, own.get(turn % own.size())), turn / own.size())));
        }
    }

    /** They are few, most have witnesses, and no group of ranks lapses in step, as on a multigrid's coarse levels. */
    private boolean areAccidents(int[] members, Bodies bodies) {
        Int2IntOpenHashMap inStep = new Int2IntOpenHashMap();
        long lapses = 0;
        for (int channel : members) {
            int own = bodies.isOutside(channel) ? channels.size(channel) : turns.lapses(channel);
            lapses += own;
            if (own > 1 && inStep.addTo(Arrays.hashCode(turns.of(channel)), 1) >= FEW) {
                return false;
            }
        }
        // A master's workers each go at their own pace.
        boolean isFan = IntStream.of(members).map(channels::receiver).distinct().count() == 1;
        return lapses > 0
                && lapses
                        <= FEW
                                + (isFan
                                        ? 0
                                        : IntStream.of(members)
                                                        .map(channels::size)
                                                        .sum()
                                                / MESSAGES_PER_LAPSE)
                && IntStream.of(members).filter(turns::isUnsettled).count() <= 1 + members.length / FEW;
    }

    private void assign(int channel, int direction, IntUnaryOperator familyOfTurn) {
        int[] own = turns.of(channel);
        for (int index = 0; index < own.length; index++) {
            ofSend.set(
                    channels.send(channel, index),
                    own[index] == SendTurns.EXTRA ? extra(direction, index) : familyOfTurn.applyAsInt(own[index]));
        }
    }

    private int regular(int direction, int turn) {
        return 1 + families.idOf(direction, turn);
    }

    private int extra(int direction, int index) {
        return Families.NONE - regular(direction, ~index);
    }

    boolean mends(int send) {
        return ofSend.get(send) != 0;
    }

    /** A number that is the same for the mended sends of one family. It is below -1 for extra ones. */
    int familyOf(int send) {
        return ofSend.get(send);
    }

    /** The first send of each channel whose lapses no witness places. */
    int[] unplaced() {
        return unplaced.toIntArray();
    }

    /** False if two sends are of different turns of a loop, or just one is extra. */
    boolean mayShareATurn(int one, int other) {
        if (channels.of(one) == Families.NONE || channels.of(other) == Families.NONE) {
            return !mends(one) && !mends(other);
        }
        return familyOf(one) < 0 == familyOf(other) < 0
                && (loops.length(channels.of(one)) != loops.length(channels.of(other))
                        || turns.ofSend(one) == turns.ofSend(other));
    }
}
