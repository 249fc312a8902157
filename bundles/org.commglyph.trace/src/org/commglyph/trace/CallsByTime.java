package org.commglyph.trace;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/** The calls of all locations in the order of their starts, merged as they are asked for. Not thread-safe. */
public final class CallsByTime {
    private final Trace trace;
    private final Calls calls;
    /** Each location's next call. */
    private final IntHeapPriorityQueue heads;

    private final int[] ends;
    /** The place of {@link #current}. */
    private long place = Long.MIN_VALUE;

    private int current;

    public CallsByTime(Trace trace) {
        this.trace = trace;
        calls = trace.calls();
        ends = IntStream.rangeClosed(1, trace.locations().count())
                .map(calls::first)
                .toArray();
        heads = new IntHeapPriorityQueue((one, other) -> {
            int byTime = Long.compare(calls.start(one), calls.start(other));
            return byTime != 0 ? byTime : Integer.compare(one, other);
        });
    }

    /** How many calls start before a time. */
    public long before(long time) {
        return IntStream.range(0, ends.length)
                .mapToLong(location -> calls.firstFrom(location, time) - calls.first(location))
                .sum();
    }

    /** The call at a place of the order. Going forward a little is cheap; any other move searches every location. */
    public int at(long wanted) {
        Objects.checkIndex(wanted, calls.count());
        if (wanted < place || wanted > place + ends.length) {
            seek(wanted);
        }
        for (; place < wanted; place++) {
            current = heads.dequeueInt();
            if (Arrays.binarySearch(ends, current + 1) < 0) {
                heads.enqueue(current + 1);
            }
        }
        return current;
    }

    private void seek(long wanted) {
        long low = trace.summary().start();
        long high = trace.summary().end();
        while (low < high) {
            long middle = low + (high - low + 1) / 2;
            if (before(middle) <= wanted) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        heads.clear();
        for (int location = 0; location < ends.length; location++) {
            int next = calls.firstFrom(location, low);
            if (next < ends[location]) {
                heads.enqueue(next);
            }
        }
        place = before(low) - 1;
    }
}
