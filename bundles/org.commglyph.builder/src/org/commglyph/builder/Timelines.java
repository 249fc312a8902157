package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Interned;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Permutation;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sink;

/** The locations of a trace that is being read, each with its clock and its stack of open calls. */
final class Timelines {
    private static final long NEVER = Long.MIN_VALUE;

    /**
     * The fields of a location that each event needs lie side by side, since events may come for any location in turn.
     */
    private static final int CLOCK = 0;

    private static final int OPEN_CALL = 1;
    private static final int OPEN_PATH = 2;
    private static final int DEPTH = 3;
    private static final int LAST_RECORD = 4;
    private static final int FIELDS = 5;

    private long[] states = {};

    private final Scratch scratch;
    private final IntArrayList ranks = new IntArrayList();
    private final IntArrayList nameIds = new IntArrayList();
    private final Interned<String> names = new Interned<>();

    private final IntColumn locations;
    private final IntColumn paths;
    private final IntColumn parents;
    private final LongColumn starts;
    private final LongColumn ends;
    /** Reaches only as far as the last call that has a chare. */
    private final IntColumn chares;

    private final BitSet lanes = new BitSet();

    /** For each location whose record stops inside calls, the innermost. */
    private final Int2IntOpenHashMap unclosed = new Int2IntOpenHashMap();

    /** For each of the last calls, which were inferred, the call that it comes before. */
    private final IntArrayList inserted = new IntArrayList();

    Timelines(Scratch scratch) {
        unclosed.defaultReturnValue(Calls.NONE);
        this.scratch = scratch;
        locations = scratch.ints();
        paths = scratch.ints();
        parents = scratch.ints();
        starts = scratch.longs();
        ends = scratch.longs();
        chares = scratch.ints();
    }

    int add(int rank, String name, boolean isLane) {
        lanes.set(count(), isLane);
        ranks.add(rank);
        nameIds.add(names.idOf(name));
        states = LongArrays.grow(states, count() * FIELDS);
        setNow(count() - 1, NEVER);
        setLastRecord(count() - 1, Records.NONE);
        setOpen(count() - 1, Calls.NONE, Definitions.NONE, 0);
        return ranks.size() - 1;
    }

    int count() {
        return ranks.size();
    }

    int rank(int location) {
        return ranks.getInt(location);
    }

    void setRank(int location, int rank) {
        ranks.set(location, rank);
    }

    /** The location's latest time. */
    long now(int location) {
        return states[location * FIELDS + CLOCK];
    }

    void setNow(int location, long time) {
        states[location * FIELDS + CLOCK] = time;
    }

    /** The location's innermost open call, or {@link Calls#NONE}. Until they are written, calls count in file order. */
    int open(int location) {
        return (int) states[location * FIELDS + OPEN_CALL];
    }

    int openPath(int location) {
        return (int) states[location * FIELDS + OPEN_PATH];
    }

    int lastRecord(int location) {
        return (int) states[location * FIELDS + LAST_RECORD];
    }

    void setLastRecord(int location, int row) {
        states[location * FIELDS + LAST_RECORD] = row;
    }

    int depth(int location) {
        return (int) states[location * FIELDS + DEPTH];
    }

    int path(int call) {
        return call == Calls.NONE ? Definitions.NONE : paths.get(call);
    }

    int parent(int call) {
        return parents.get(call);
    }

    int location(int call) {
        return locations.get(call);
    }

    long start(int call) {
        return starts.get(call);
    }

    long end(int call) {
        return ends.get(call);
    }

    /** Adds a call that lasts from a time until another begins. No call may be pushed afterwards. */
    void insert(int next, int path, long start) {
        locations.add(location(next));
        parents.add(parent(next));
        starts.add(start);
        ends.add(start(next));
        paths.add(path);
        inserted.add(next);
    }

    void markUnclosed(int location) {
        unclosed.put(location, open(location));
    }

    /** The call in which a location's record stops, or {@link Calls#NONE}. */
    int unclosed(int location) {
        return unclosed.get(location);
    }

    void push(int location, int path) {

        locations.add(location);
        parents.add(open(location));
        starts.add(now(location));
        ends.add(now(location));
        setOpen(location, paths.add(path), path, depth(location) + 1);
    }

    private void setOpen(int location, int call, int path, int depth) {
        states[location * FIELDS + OPEN_CALL] = call;
        states[location * FIELDS + OPEN_PATH] = path;
        states[location * FIELDS + DEPTH] = depth;
    }

    void setChare(int location, int chare) {
        padChares(open(location) + 1);
        chares.set(open(location), chare);
    }

    int chare(int call) {
        return call < chares.size() ? chares.get(call) : Definitions.NONE;
    }

    private void padChares(int count) {
        while (chares.size() < count) {
            chares.add(Definitions.NONE);
        }
    }

    void pop(int location) {
        int call = open(location);
        ends.set(call, now(location));
        int parent = depth(location) == 1 ? Calls.NONE : parent(call);
        setOpen(location, parent, path(parent), depth(location) - 1);
    }

    int calls() {
        return paths.size();
    }

    /** Whether the calls have come location after location. */
    private boolean isInOrder() {
        int call = 1;
        while (call < calls() && locations.get(call - 1) <= locations.get(call)) {
            call++;
        }
        return call >= calls();
    }

    /** The locations of some ranks, in the order of the store. */
    Buckets byRank(TraceBuilder.Range range, Scratch room) {
        return Buckets.sort(
                count(), range.endRank() - range.firstRank(), location -> rank(location) - range.firstRank(), room);
    }

    void writeLocations(Sink store, Buckets byRank) {
        store.column("ranks.firstLocation", byRank.starts());
        store.ints("locations.rank", count(), place -> rank(byRank.item(place)));
        store.ints("locations.name", count(), place -> nameIds.getInt(byRank.item(place)));
        store.put("locations.names", names.values());
        store.ints("locations.isLane", count(), place -> lanes.get(byRank.item(place)) ? 1 : 0);
    }

    /** The calls in a portion, with the locations in the order of their places. */
    SortedCalls sorted(IntColumn placeOfLocation, Portion portion) {
        padChares(chares.size() == 0 ? 0 : calls());
        boolean isWhole = portion.isWhole();
        if (isWhole
                && inserted.isEmpty()
                && isInOrder()
                && IntStream.range(0, count()).allMatch(each -> placeOfLocation.get(each) == each)) {
            IntColumn firsts = scratch.ints(count() + 1, location -> locations.firstAtLeast(0, calls(), location));
            return new SortedCalls(firsts, starts, ends, paths, upsOf(parents), chares, call -> call, scratch);
        }
        IntPredicate kept =
                call -> isWhole || portion.overlaps(rank(locations.get(call)), starts.get(call), ends.get(call));
        IntUnaryOperator key = call -> kept.test(call) ? placeOfLocation.get(locations.get(call)) : -1;
        Permutation sorted =
                inserted.isEmpty() ? Permutation.sort(calls(), count(), key, scratch) : sortWithInserted(key);
        return new SortedCalls(
                sorted.starts(),
                clamped(sorted.apply(starts, scratch), portion),
                clamped(sorted.apply(ends, scratch), portion),
                sorted.apply(paths, scratch),
                upsOf(sorted.applyToRows(parents, scratch)),
                chares.size() == 0 ? chares : sorted.apply(chares, scratch),
                sorted::of,
                scratch);
    }

    private IntColumn upsOf(IntColumn around) {
        return scratch.ints(around.size(), call -> around.get(call) < 0 ? 0 : call - around.get(call));
    }

    private Permutation sortWithInserted(IntUnaryOperator key) {
        int recorded = calls() - inserted.size();
        // An inserted call goes after the call that was read just before its next, and so directly before that.
        Buckets order = Buckets.sort(
                        calls(),
                        recorded,
                        call -> call < recorded ? call : inserted.getInt(call - recorded) - 1,
                        scratch)
                .thenBy(count(), key, scratch);
        IntColumn places = scratch.ints(calls(), call -> -1);
        IntStream.range(0, order.items().size()).forEach(place -> places.set(order.item(place), place));
        return new Permutation(order.starts(), places);
    }

    private static LongColumn clamped(LongColumn times, Portion portion) {
        for (int call = portion.isWhole() ? times.size() : 0; call < times.size(); call++) {
            times.set(call, portion.time().clamp(times.get(call)));
        }
        return times;
    }
}
