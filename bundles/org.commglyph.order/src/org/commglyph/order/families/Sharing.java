package org.commglyph.order.families;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * How the threads of a rank share a series of sends. If one thread makes them all, they are in program order. If on
 * most ranks each thread sends the same as the others, but with a tag or a communicator of its own, each has a share.
 * Otherwise the sends are tasks, whose order is an accident.
 */
final class Sharing {
    private final Actions actions;
    private final Messages messages;
    private final Threads threads;
    private final IntColumn shares;

    /** How many threads of each rank use each series. */
    private final Tally users;

    /** For each series, the ranks whose threads have shares. */
    private final IntColumn dividers;

    private final BitSet shared = new BitSet();

    /** The series in which a rank has several receivers. */
    private final BitSet spread = new BitSet();

    private final BitSet unordered = new BitSet();
    private boolean hasTasks;

    Sharing(Trace trace, Threads threads, IntUnaryOperator seriesOf, Scratch scratch) {
        this.threads = threads;
        actions = trace.actions();
        messages = trace.messages();
        shares = scratch.ints(actions.count());
        users = new Tally(scratch);
        dividers = scratch.ints(actions.count());
        for (int rank = 0; rank < actions.ranks(); rank++) {
            Int2ObjectOpenHashMap<IntArrayList> sends = new Int2ObjectOpenHashMap<>();
            for (int action = actions.first(rank); action < actions.first(rank + 1); action++) {
                if (actions.kind(action).sends()) {
                    sends.computeIfAbsent(seriesOf.applyAsInt(action), any -> new IntArrayList())
                            .add(action);
                }
            }
            for (Int2ObjectMap.Entry<IntArrayList> own : sends.int2ObjectEntrySet()) {
                survey(rank, own.getIntKey(), own.getValue());
            }
        }
        for (int action = 0; action < actions.count(); action++) {
            int series = actions.kind(action).sends() ? seriesOf.applyAsInt(action) : Families.NONE;
            if (series >= 0
                    && shared.get(series)
                    && !(users.isEven(series) && 2 * dividers.get(series) > users.ranks(series))) {
                hasTasks = true;
                shares.set(action, 0);
                if (spread.get(series)) {
                    unordered.set(action);
                }
            }
        }
    }

    private void survey(int rank, int series, IntArrayList sends) {
        Collection<List<Integer>> byThread = sends.intStream()
                .boxed()
                .collect(Collectors.groupingBy(threads::of, TreeMap::new, Collectors.toList()))
                .values();
        for (List<Integer> own : byThread) {
            int share = users.count(series, rank);
            own.forEach(send -> shares.set(send, share));
        }
        if (byThread.size() > 1) {
            shared.set(series);
        }
        if (sends.intStream().map(actions::receiver).distinct().count() > 1) {
            spread.set(series);
        }
        boolean areAlike = byThread.stream().map(this::checksum).distinct().count() == 1;
        long envelopes = byThread.stream()
                .map(own -> actions.message(own.get(0)))
                .map(first -> PairIds.pack(messages.communicator(first), messages.tag(first)))
                .distinct()
                .count();
        dividers.increase(series, areAlike && envelopes == byThread.size() ? 1 : 0);
    }

    /** Of the receivers, in any order. */
    private long checksum(List<Integer> sends) {
        return sends.stream()
                .mapToLong(send -> HashCommon.murmurHash3(actions.receiver(send) + 1L))
                .sum();
    }

    /** Counts from 0 among the threads that send the same. */
    int shareOf(int send) {
        return shares.get(send);
    }

    /** The tasks of the series in which a rank has several receivers. */
    BitSet unordered() {
        return unordered;
    }

    boolean hasTasks() {
        return hasTasks;
    }
}
