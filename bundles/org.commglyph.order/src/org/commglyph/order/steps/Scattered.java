package org.commglyph.order.steps;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import org.commglyph.trace.Ends;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Search;

/**
 * Where groups of ranks take turns at one call, as the columns do in a factorisation, their k-th sends are far apart
 * and have nothing to do with each other. This cuts such a round into the acts that it is made of.
 */
final class Scattered {
    /**
     * A round is scattered if the same call begins other rounds in a pause of more steps than this, or in any pause
     * after which a rank sends again. A pause that a pipeline needs does not count.
     */
    static final int LONG_PAUSE = 4 * Rounds.LONGEST_PAUSE;

    private final Steps steps;
    private final Ends messages;
    private final IntUnaryOperator labelOf;

    /** The label and the first step of each round, ascending. */
    private final long[] beginnings;

    Scattered(Steps steps, Ends messages, IntUnaryOperator labelOf, LongStream beginnings) {
        this.steps = steps;
        this.messages = messages;
        this.labelOf = labelOf;
        this.beginnings = beginnings.sorted().toArray();
    }

    /** Takes a round's messages in the order of their steps. Returns its acts, or nothing if it is not scattered. */
    List<IntArrayList> actsOf(int[] ids) {
        List<IntArrayList> acts = new ArrayList<>();
        Int2IntOpenHashMap sentAt = new Int2IntOpenHashMap();
        IntSet reached = new IntOpenHashSet();
        boolean isScattered = false;
        for (int from = 0, to = 0; from < ids.length; from = to) {
            int step = steps.ofSend(ids[from]);
            int before = from == 0 ? step : steps.ofSend(ids[from - 1]);
            boolean passesOn = false;
            boolean sendsAgain = false;
            for (; to < ids.length && steps.ofSend(ids[to]) == step; to++) {
                int sender = messages.sender(ids[to]);
                passesOn |= reached.contains(sender) && !sentAt.containsKey(sender);
                sendsAgain |= sentAt.getOrDefault(sender, step) < step - 1;
            }
            int pause = passesOn ? 0 : step - before;
            isScattered |= (sendsAgain || pause > LONG_PAUSE)
                    && roundsBetween(labelOf.applyAsInt(ids[from]), before, step) > (sendsAgain ? 0 : 1);
            if (from == 0 || sendsAgain || pause > 1) {
                acts.add(new IntArrayList());
                sentAt = new Int2IntOpenHashMap();
                reached = new IntOpenHashSet();
            }
            for (int at = from; at < to; at++) {
                acts.get(acts.size() - 1).add(ids[at]);
                sentAt.put(messages.sender(ids[at]), step);
                reached.add(messages.receiver(ids[at]));
            }
        }
        return isScattered ? acts : List.of();
    }

    private int roundsBetween(int label, int one, int other) {
        IntUnaryOperator place =
                step -> Search.first(0, beginnings.length, at -> beginnings[at] >= PairIds.pack(label, step));
        return place.applyAsInt(other) - place.applyAsInt(one + 1);
    }
}
