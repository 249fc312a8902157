package org.commglyph.trace.store;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** Numbers pairs of ints densely, in the order in which they are first seen. */
public final class PairIds {
    private final Long2IntOpenHashMap ids = new Long2IntOpenHashMap();

    public static long pack(int first, int second) {
        return (long) first << 32 | second & 0xFFFF_FFFFL;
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
