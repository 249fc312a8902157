package org.commglyph.formats.pytorch;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;

/** A profile's slices, outside the heap, by their tracks: its threads and streams. Times are nanoseconds since 1970. */
final class Slices {
    /** Takes a track's slices, nested. */
    interface Visitor {
        void enter(int slice, long start, long end) throws TraceException;

        void leave(long end) throws TraceException;
    }

    /** A thread of the host, or a stream. */
    static final class Track {
        final int index;
        final long id;
        final boolean isStream;
        /** Its slices that are not gloo's. A thread with none is one of gloo's workers. */
        int own;
        /** Those of its steps, in any order. */
        final IntArrayList steps = new IntArrayList();

        Track(int index, long id, boolean isStream) {
            this.index = index;
            this.id = id;
            this.isStream = isStream;
        }

        boolean isLane() {
            return isStream || own == 0;
        }

        String name() {
            return (isStream ? "stream " : own == 0 ? "gloo's thread " : "thread ") + id;
        }
    }

    final Labels labels;
    final List<Track> tracks = new ArrayList<>();
    /** What the file's times count from. It may come after them. */
    long base;

    private final Scratch scratch;
    private final Backlog rows;
    private final PairIds trackIds = new PairIds();
    private Optional<Buckets> order = Optional.empty();
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    Slices(Labels labels, Scratch scratch) {
        this.labels = labels;
        this.scratch = scratch;
        rows = new Backlog(scratch);
    }

    /** @param detail a frame's line, a step's number, or what correlates a kernel and its launch */
    int add(long process, long thread, Labels.Label label, long start, long end, long detail) {
        boolean isStream = label.sort() == Labels.Sort.KERNEL || label.sort() == Labels.Sort.NCCL_KERNEL;
        int index = trackIds.idOf(isStream ? ~Long.hashCode(process) : Long.hashCode(process), Long.hashCode(thread));
        if (index == tracks.size()) {
            tracks.add(new Track(index, thread, isStream));
        }
        Track track = tracks.get(index);
        track.own += label.sort() == Labels.Sort.GLOO ? 0 : 1;
        if (label.sort() == Labels.Sort.STEP) {
            track.steps.add(rows.size());
        }
        earliest = Math.min(earliest, start);
        latest = Math.max(latest, end);
        return rows.add(index, start, label.id(), end, detail);
    }

    int size() {
        return rows.size();
    }

    /** Of some slices. */
    Window window() {
        return new Window(base + earliest, base + latest);
    }

    Labels.Label label(int slice) {
        return labels.get(rows.kind(slice));
    }

    Track track(int slice) {
        return tracks.get(rows.lane(slice));
    }

    long start(int slice) {
        return base + rows.time(slice);
    }

    long end(int slice) {
        return base + rows.first(slice);
    }

    long detail(int slice) {
        return rows.second(slice);
    }

    /** By their starts, and the longer first. None may be added afterwards. */
    IntStream of(Track track) {
        Buckets sorted = order.orElseGet(() -> rows.sortByTime(
                rows.byLane(tracks.size(), scratch), (one, other) -> Long.compare(end(other), end(one)), scratch));
        order = Optional.of(sorted);
        return IntStream.range(sorted.start(track.index), sorted.end(track.index))
                .map(sorted::item);
    }

    /**
     * Of two slices that cross, as an annotation does the frames that begin and end it, the one that loses less gives
     * way. Gloo's sends and receives are left out: they last as long as their requests.
     */
    void walk(Track track, Visitor visitor) throws TraceException {
        LongArrayList ends = new LongArrayList();
        for (int slice : of(track).toArray()) {
            if (label(slice).sort() == Labels.Sort.GLOO && !track.isLane()) {
                continue;
            }
            long start = start(slice);
            long end = end(slice);
            while (!ends.isEmpty() && (ends.topLong() <= start || ends.topLong() - start < end - ends.topLong())) {
                visitor.leave(Math.min(start, ends.popLong()));
            }
            ends.push(ends.isEmpty() ? end : Math.min(end, ends.topLong()));
            visitor.enter(slice, start, ends.topLong());
        }
        while (!ends.isEmpty()) {
            visitor.leave(ends.popLong());
        }
    }
}
