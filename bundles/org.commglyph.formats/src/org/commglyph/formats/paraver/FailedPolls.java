package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Function;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Search;

/**
 * Extrae writes no test or probe that fails. It marks the first, and gives their number and their time just before the
 * one that succeeds. They are taken to come last in that stretch, outside MPI's other calls.
 */
final class FailedPolls {
    /** What a loop takes between two polls, in nanoseconds. Longer may be the program's work. */
    private static final long BETWEEN = 2_000;

    /** With so many failures, time that is left between them is worth a word. */
    private static final int MANY = 10;

    /** Within it, all time outside MPI's calls is polling. */
    record Stretch(long from, long to, Function function) {}

    private final int lane;
    private final int rank;
    private final Backlog backlog;
    private final Buckets order;
    private final Pcf labels;
    private final TraceBuilder builder;
    private final Deque<Stretch> stretches = new ArrayDeque<>();

    private FailedPolls(int lane, int rank, Backlog backlog, Buckets order, Pcf labels, TraceBuilder builder) {
        this.lane = lane;
        this.rank = rank;
        this.backlog = backlog;
        this.order = order;
        this.labels = labels;
        this.builder = builder;
    }

    /** Of one thread, in the order of time. */
    static Deque<Stretch> of(int lane, int rank, Backlog backlog, Buckets order, Pcf labels, TraceBuilder builder) {
        FailedPolls polls = new FailedPolls(lane, rank, backlog, order, labels, builder);
        polls.find();
        return polls.stretches;
    }

    private record Loop(long type, long from, long to, long count, int place) {}

    private void find() {
        Long2LongOpenHashMap firsts = new Long2LongOpenHashMap();
        List<Loop> loops = new ArrayList<>();
        for (int place = order.start(lane); place < order.end(lane); place++) {
            int row = order.item(place);
            long type = backlog.first(row);
            if (backlog.kind(row) != ParaverReader.EVENT || !Vocabulary.countsPolls(type)) {
                continue;
            }
            if (backlog.second(row) == 0) {
                firsts.put(type, backlog.time(row));
            } else if (firsts.containsKey(type)) {
                loops.add(new Loop(type, firsts.remove(type), backlog.time(row), backlog.second(row), place));
            }
        }
        for (int at = loops.size() - 1; at >= 0; at--) {
            place(loops.get(at));
        }
        firsts.values().longStream().sorted().forEach(this::doubt);
    }

    /** Walks back from a loop's end, through the time outside MPI's calls that no later loop has taken. */
    private void place(Loop loop) {
        long left = timeOf(loop) + Math.min(loop.count, Integer.MAX_VALUE) * BETWEEN;
        long to = stretches.isEmpty() ? loop.to : Math.min(loop.to, stretches.getFirst().from);
        long from = to;
        boolean isInMpi = false;
        int last = Search.first(order.start(lane), loop.place, place -> backlog.time(order.item(place)) >= to);
        for (int place = last - 1; from > loop.from && left > 0; place--) {
            int row = order.item(place);
            long time = Math.max(loop.from, backlog.time(row));
            long taken = isInMpi ? from - time : Math.min(left, from - time);
            left -= isInMpi ? 0 : taken;
            from -= taken;
            if (backlog.kind(row) == ParaverReader.EVENT && Vocabulary.isMpi(backlog.first(row))) {
                isInMpi = backlog.second(row) == 0;
            }
        }
        if (from < to) {
            stretches.addFirst(new Stretch(
                    from, to, Vocabulary.countsProbes(loop.type) ? Function.FAILED_PROBES : Function.FAILED_TESTS));
        }
        if (loop.count >= MANY && from - loop.from > (loop.to - loop.from) / 10) {
            doubt(loop.from);
        }
    }

    /** Its event has the loop's last time, and the next type. Old versions give the time outside the polls there. */
    private long timeOf(Loop loop) {
        int first = Search.first(order.start(lane), loop.place, place -> backlog.time(order.item(place)) >= loop.to);
        for (int place = first; place < order.end(lane) && backlog.time(order.item(place)) == loop.to; place++) {
            int row = order.item(place);
            if (backlog.kind(row) == ParaverReader.EVENT && backlog.first(row) == loop.type + 1) {
                long time = Math.max(0, Math.min(loop.to - loop.from, backlog.second(row)));
                return labels.type(loop.type + 1).contains("outside") ? loop.to - loop.from - time : time;
            }
        }
        return 0;
    }

    private void doubt(long time) {
        if (!builder.isGrowing()) {
            builder.damage().add(Damage.Kind.UNRECORDED_WAIT, rank, time);
        }
    }
}
