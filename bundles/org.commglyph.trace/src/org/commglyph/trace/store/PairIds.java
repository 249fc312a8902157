package org.commglyph.trace.store;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** Numbers pairs of ints densely, in the order in which they are first seen. */
public final class PairIds {
    private final Long2IntOpenHashMap ids = new Long2IntOpenHashMap();

    public static long pack(int first, int second) {
        return (long) first << 32 | second & 0xFFFF_FFFFL;
    }

    /** The second of a packed pair is its cast to int. */
    public static int first(long packed) {
        return (int) (packed >> 32);
    }

    public PairIds() {
        ids.defaultReturnValue(-1);
    }

    /** The pair's number. A new pair gets the {@link #size} from before the call. */
    public int idOf(int first, int second) {
        int next = ids.size();
        int known = ids.putIfAbsent(pack(first, second), next);
        return known < 0 ? next : known;
    }

    /** The pair's number, or -1. */
    public int find(int first, int second) {
        return ids.get(pack(first, second));
    }

    public int size() {
        return ids.size();
    }
}
