package org.commglyph.order.families;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.trace.store.PairIds;

/**
 * The turn of its loop in which each send is made. That is its place on its channel, unless the channel lapses: it
 * skips a turn, or has a message too many. Then its witnesses tell, which are the channels that its two ranks use in
 * the same loop. So the turns spread from the channels that never lapse.
 */
final class SendTurns {
    /** The turn of a message too many. */
    static final int EXTRA = -1;

    private static final int MOST_MODELS = 4;

    private final Channels channels;
    private final LoopLengths loops;
    private final BitSet unsettled = new BitSet();
    private final Int2ObjectOpenHashMap<int[]> aligned = new Int2ObjectOpenHashMap<>();

    /** For a channel that lapses, some that do not and are written like it. */
    private final Int2ObjectOpenHashMap<IntArrayList> models = new Int2ObjectOpenHashMap<>();

    SendTurns(Channels channels, LoopLengths loops) {
        this.channels = channels;
        this.loops = loops;
        IntStream.range(0, channels.count())
                .filter(channel -> channels.size(channel) != loops.length(channel))
                .forEach(unsettled::set);
        IntStream.range(0, unsettled.isEmpty() ? 0 : channels.seriesCount())
                .mapToObj(channels::ofSeries)
                .filter(members -> IntStream.of(members).anyMatch(unsettled::get))
                .forEach(this::findModels);
        spread();
        // The first witnesses may have lapsed themselves. And a skip and an extra on one channel cancel in its count.
        int[] doubtful = IntStream.range(0, channels.count())
                .filter(channel -> aligned.containsKey(channel) || loops.isOutOfStep(channel))
                .toArray();
        IntStream.of(doubtful).filter(channel -> partners(channel).count() > 1).forEach(channel -> align(channel, 1));
        // A lone witness is believed only if it has others.
        IntStream.of(doubtful)
                .filter(channel -> partners(channel).count() == 1
                        && partners(channel)
                                .allMatch(witness -> partners(witness).count() > 1))
                .forEach(channel -> align(channel, 1));
    }

    private IntStream partners(int channel) {
        return channels.witnesses(channel).stream()
                .mapToInt(Channels.Witness::channel)
                .distinct();
    }

    /** In even/odd code, a channel is like those of its displacement whose senders have its parity. */
    private void findModels(int[] members) {
        Long2ObjectOpenHashMap<IntArrayList> likes = new Long2ObjectOpenHashMap<>();
        for (int channel : members) {
            if (!unsettled.get(channel)) {
                LongStream.of(likenesses(channel))
                        .mapToObj(likeness -> likes.computeIfAbsent(likeness, any -> new IntArrayList()))
                        .filter(alike -> alike.size() < MOST_MODELS)
                        .forEach(alike -> alike.add(channel));
            }
        }
        IntStream.of(members)
                .filter(unsettled::get)
                .forEach(channel -> LongStream.of(likenesses(channel))
                        .filter(likes::containsKey)
                        .findFirst()
                        .ifPresent(likeness -> models.put(channel, likes.get(likeness))));
    }

    /** The closest first. */
    private long[] likenesses(int channel) {
        int displacement = channels.displacement(channel);
        int sender = channels.sender(channel);
        return new long[] {
            PairIds.pack(sender / Math.max(1, Math.abs(displacement)) % 2, displacement),
            PairIds.pack(2, sender % 2),
            -1
        };
    }

    private void spread() {
        int[] lapsing = unsettled.stream().toArray();
        Int2ObjectOpenHashMap<IntArrayList> waiting = new Int2ObjectOpenHashMap<>();
        for (int channel : lapsing) {
            channels.witnesses(channel)
                    .forEach(witness -> waiting.computeIfAbsent(witness.channel(), any -> new IntArrayList())
                            .add(channel));
        }
        IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
        IntStream.of(lapsing).forEach(queue::enqueue);
        for (int seed = 0; seed < lapsing.length || !queue.isEmpty(); ) {
            boolean isSeed = queue.isEmpty();
            int channel = isSeed ? lapsing[seed++] : queue.dequeueInt();
            if (unsettled.get(channel) && (isSeed ? alignAlone(channel) : align(channel, 0))) {
                waiting.getOrDefault(channel, IntArrayList.of()).intStream().forEach(queue::enqueue);
            }
        }
    }

    /** Where all its witnesses lapse as well. */
    private boolean alignAlone(int channel) {
        if (loops.evidentLength(channel) == loops.length(channel)) {
            settle(
                    channel,
                    Arrays.copyOf(loops.evidentTurns(channel, channels.witnesses(channel)), channels.size(channel)));
        }
        return !unsettled.get(channel);
    }

    /**
     * Takes the turns to which the witnesses object least. A witness that needs more lapses is of another loop.
     *
     * @param cancelling how many extras there may be for which skips make up, if all witnesses agree on them
     */
    private boolean align(int channel, int cancelling) {
        int length = loops.length(channel);
        int surplus = Math.max(0, channels.size(channel) - length);
        boolean isUnanimous = true;
        List<List<Testimony>> accounts = new ArrayList<>();
        List<Channels.Witness> heard = new ArrayList<>();
        for (Channels.Witness witness : channels.witnesses(channel)) {
            if (!unsettled.get(witness.channel()) && loops.length(witness.channel()) == length) {
                int[] turns = of(witness.channel());
                List<Testimony> fitting = Stream.of(true, false)
                        .map(leads -> new Testimony(witness.before(), turns, length, leads))
                        .filter(alignment -> alignment.extras() <= surplus + cancelling)
                        .toList();
                isUnanimous &= !fitting.isEmpty();
                if (!fitting.isEmpty()) {
                    accounts.add(fitting);
                    heard.add(witness);
                }
            }
        }
        int sign = !accounts.isEmpty() && opensTheBody(channel, heard) ? -1 : 1;
        int fewest = accounts.stream()
                .flatMap(List::stream)
                .mapToInt(Testimony::extras)
                .min()
                .orElse(0);
        Optional<Choice> best = accounts.stream()
                .flatMap(List::stream)
                .filter(candidate -> candidate.extras() == fewest)
                .map(candidate -> new Choice(candidate.turns(), objections(accounts, candidate.turns())))
                .min(Comparator.comparingInt(Choice::objections)
                        .thenComparingLong(choice ->
                                sign * IntStream.of(choice.turns).asLongStream().sum())
                        .thenComparing(choice -> choice.turns[0] == EXTRA));
        if (best.isEmpty() || fewest > surplus && !(isUnanimous && best.get().objections == 0)) {
            return false;
        }
        settle(channel, best.get().turns);
        return true;
    }

    private record Choice(int[] turns, int objections) {}

    private static int objections(List<List<Testimony>> accounts, int[] turns) {
        int sum = 0;
        for (List<Testimony> account : accounts) {
            int least = Integer.MAX_VALUE;
            for (Testimony each : account) {
                least = Math.min(least, each.objections(turns));
            }
            sum += least;
        }
        return sum;
    }

    /**
     * To its witnesses, a channel that opens the body and skips the first turn is one that closes it and skips the
     * last. Its models tell which.
     */
    private boolean opensTheBody(int channel, List<Channels.Witness> heard) {
        return models.getOrDefault(channel, IntArrayList.of())
                        .intStream()
                        .boxed()
                        .flatMap(model -> channels.witnesses(model).stream())
                        .filter(witness -> loops.length(witness.channel()) == loops.length(channel)
                                && channels.size(witness.channel()) == loops.length(channel)
                                && heard.stream().anyMatch(own -> own.isOnSender() == witness.isOnSender()))
                        .mapToInt(witness -> witness.before()[0] == 0 ? 1 : -1)
                        .sum()
                > 0;
    }

    private void settle(int channel, int[] turns) {
        aligned.put(channel, turns);
        unsettled.clear(channel);
    }

    /** The turn of each of a channel's messages. With no witness, its lapses are taken to be in the last turns. */
    int[] of(int channel) {
        int[] turns = aligned.get(channel);
        return turns != null
                ? turns
                : IntStream.range(0, channels.size(channel))
                        .map(index -> index < loops.length(channel) ? index : EXTRA)
                        .toArray();
    }

    /** Whether it lapses, and no witness tells where. */
    boolean isUnsettled(int channel) {
        return unsettled.get(channel);
    }

    int ofSend(int send) {
        int index = channels.indexOf(send);
        int[] turns = aligned.get(channels.of(send));
        return turns != null ? turns[index] : index;
    }

    /** How many turns the channel skips, and messages it has too many. */
    int lapses(int channel) {
        int size = channels.size(channel);
        return aligned.containsKey(channel)
                ? loops.length(channel)
                        - size
                        + 2
                                * (int) IntStream.of(of(channel))
                                        .filter(turn -> turn == EXTRA)
                                        .count()
                : Math.abs(loops.length(channel) - size);
    }
}
