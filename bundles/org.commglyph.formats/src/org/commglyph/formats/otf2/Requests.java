package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** One rank's requests. One may begin on a thread and end on another, whose file is read earlier or later. */
final class Requests {
    /** A request's beginning or its end. What an end does is given the beginning's record. */
    private record Loose(long time, long request, int record, IntConsumer end) {}

    private static final int NONE = -1;

    private final boolean hasThreads;
    private final List<Loose> loose = new ArrayList<>();

    /** Of the thread that is being read. */
    private final Long2IntOpenHashMap open = new Long2IntOpenHashMap();

    private final Long2LongOpenHashMap times = new Long2LongOpenHashMap();

    private final IntOpenHashSet posts = new IntOpenHashSet();
    private boolean completesPosts;

    Requests(boolean hasThreads) {
        this.hasThreads = hasThreads;
        open.defaultReturnValue(NONE);
    }

    /** Begins a receive whose completion the tracer would record. */
    void post(long request, long time, int record) {
        begin(request, time, record);
        posts.add(record);
    }

    /** Ends a receive, as {@link #end} does. */
    void complete(long request, long time, IntConsumer end) {
        completesPosts = true;
        end(request, time, end.andThen(posts::remove));
    }

    /** Whether any receive is recorded to complete. */
    boolean completesPosts() {
        return completesPosts;
    }

    /** After {@link #finish}, the records of the posts that nothing has completed. */
    IntStream openPosts() {
        return posts.intStream();
    }

    void begin(long request, long time, int record) {
        int earlier = open.put(request, record);
        if (hasThreads) {
            long since = times.put(request, time);
            if (earlier != NONE) {
                loose.add(new Loose(since, request, earlier, any -> {}));
            }
        }
    }

    /** Hands the record of the request's beginning, if there is one, to {@code end}: now, or in {@link #finish}. */
    void end(long request, long time, IntConsumer end) {
        int record = open.remove(request);
        if (hasThreads) {
            times.remove(request);
        }
        if (record != NONE) {
            end.accept(record);
        } else if (hasThreads) {
            loose.add(new Loose(time, request, NONE, end));
        }
    }

    void finishThread() {
        times.long2LongEntrySet()
                .forEach(each -> loose.add(
                        new Loose(each.getLongValue(), each.getLongKey(), open.get(each.getLongKey()), any -> {})));
        open.clear();
        times.clear();
    }

    /** Gives each end that is left the latest beginning of its request. */
    void finish() {
        loose.sort(Comparator.comparingLong(Loose::time).thenComparing(each -> each.record == NONE));
        for (Loose each : loose) {
            if (each.record != NONE) {
                open.put(each.request, each.record);
            } else if (open.containsKey(each.request)) {
                each.end.accept(open.remove(each.request));
            }
        }
    }
}
