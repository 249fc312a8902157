package org.commglyph.analysis.formulas;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Ends;
import org.commglyph.trace.store.PairIds;

/** The senders and receivers of some messages, sorted by sender and then receiver. A pair may repeat. */
public final class Pairs {
    private final long[] packed;

    public Pairs(int count, IntUnaryOperator senders, IntUnaryOperator receivers) {
        packed = new long[count];
        Arrays.setAll(packed, index -> PairIds.pack(senders.applyAsInt(index), receivers.applyAsInt(index)));
        Arrays.sort(packed);
    }

    public static Pairs of(int[] ids, Ends ends) {
        return new Pairs(ids.length, index -> ends.sender(ids[index]), index -> ends.receiver(ids[index]));
    }

    /** Each rank and its target, unless that is {@link Direct#NOBODY}. */
    static Pairs ofTargets(int ranks, IntUnaryOperator target) {
        int[] senders = IntStream.range(0, ranks)
                .filter(rank -> target.applyAsInt(rank) != Direct.NOBODY)
                .toArray();
        return new Pairs(senders.length, index -> senders[index], index -> target.applyAsInt(senders[index]));
    }

    /** Those that send or receive, ascending. */
    public int[] ranks() {
        int lowest = lowest();
        BitSet ranks = new BitSet();
        for (int index = 0; index < size(); index++) {
            ranks.set(sender(index) - lowest);
            ranks.set(receiver(index) - lowest);
        }
        return ranks.stream().map(rank -> lowest + rank).toArray();
    }

    /** The ranks at one end of the pairs. */
    public BitSet ranks(IntUnaryOperator end) {
        BitSet ranks = new BitSet();
        for (int index = 0; index < size(); index++) {
            ranks.set(end.applyAsInt(index));
        }
        return ranks;
    }

    public int size() {
        return packed.length;
    }

    public int sender(int index) {
        return (int) (packed[index] >> 32);
    }

    public int receiver(int index) {
        return (int) packed[index];
    }

    public int displacement(int index) {
        return receiver(index) - sender(index);
    }

    public boolean repeats(int index) {
        return index > 0 && packed[index] == packed[index - 1];
    }

    public boolean contains(int sender, int receiver) {
        return Arrays.binarySearch(packed, PairIds.pack(sender, receiver)) >= 0;
    }

    /** The lowest rank that sends or receives. */
    public int lowest() {
        int lowest = sender(0);
        for (int index = 0; index < size(); index++) {
            lowest = Math.min(lowest, receiver(index));
        }
        return lowest;
    }

    public int highest() {
        int highest = sender(size() - 1);
        for (int index = 0; index < size(); index++) {
            highest = Math.max(highest, receiver(index));
        }
        return highest;
    }

    /** The most receivers that one rank has. */
    public int degree() {
        int most = 0;
        int receivers = 0;
        for (int index = 0; index < size(); index++) {
            receivers = index > 0 && sender(index) == sender(index - 1) ? receivers + (repeats(index) ? 0 : 1) : 1;
            most = Math.max(most, receivers);
        }
        return most;
    }
}
