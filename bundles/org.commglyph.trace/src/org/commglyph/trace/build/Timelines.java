package org.commglyph.trace.build;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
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
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreWriter;

/** The locations of a trace that is being read, each with its clock and its stack of open calls. */
final class Timelines {
    private static final long NEVER = Long.MIN_VALUE;

    private final IntArrayList ranks = new IntArrayList();
    private final IntArrayList nameIds = new IntArrayList();
    private final Interned<String> names = new Interned<>();
    private final LongArrayList clocks = new LongArrayList();
    private final IntArrayList openCalls = new IntArrayList();
    private final IntArrayList depths = new IntArrayList();
    private final IntColumn locations;
    private final IntColumn paths;
    private final IntColumn parents;
    private final LongColumn starts;
    private final LongColumn ends;
    /** Reaches only as far as the last call that has a chare. */
    private final IntColumn chares;

    private final BitSet lanes = new BitSet();

    /** Whether the calls have come location after location. */
    private boolean isInOrder = true;

    private int lastLocation;

    Timelines(Scratch scratch) {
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
        clocks.add(NEVER);
        openCalls.add(Calls.NONE);
        depths.add(0);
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
        return clocks.getLong(location);
    }

    void setNow(int location, long time) {
        clocks.set(location, time);
    }

    /** The location's innermost open call, or {@link Calls#NONE}. Until they are written, calls count in file order. */
    int open(int location) {
        return openCalls.getInt(location);
    }

    int depth(int location) {
        return depths.getInt(location);
    }

    int path(int call) {
        return call == Calls.NONE ? Definitions.NONE : paths.get(call);
    }

    int parent(int call) {
        return parents.get(call);
    }

    void push(int location, int path) {
        isInOrder &= location >= lastLocation;
        lastLocation = location;
        locations.add(location);
        parents.add(open(location));
        starts.add(now(location));
        ends.add(now(location));
        openCalls.set(location, paths.add(path));
        depths.set(location, depth(location) + 1);
    }

    void setChare(int location, int chare) {
        while (chares.size() <= open(location)) {
            chares.add(Definitions.NONE);
        }
        chares.set(open(location), chare);
    }

    void pop(int location) {
        int call = open(location);
        ends.set(call, now(location));
        openCalls.set(location, parent(call));
        depths.set(location, depth(location) - 1);
    }

    /** Writes the locations in rank order, and returns each one's id in the store. */
    IntColumn writeLocations(StoreWriter store, int rankCount, Scratch scratch) throws IOException {
        Buckets byRank = Buckets.sort(count(), rankCount, this::rank, scratch);
        store.ints("ranks.firstLocation", byRank.starts());
        store.ints("locations.rank", count(), place -> rank(byRank.item(place)));
        store.ints("locations.name", count(), place -> nameIds.getInt(byRank.item(place)));
        store.data("locations.names", out -> {
            out.writeInt(names.values().size());
            for (String name : names.values()) {
                out.writeUTF(name);
            }
        });
        store.ints("locations.isLane", count(), place -> lanes.get(byRank.item(place)) ? 1 : 0);
        return byRank.places(count(), scratch);
    }

    /** Writes the calls location after location, and returns the mapping to each one's id in the store. */
    IntUnaryOperator writeCalls(StoreWriter store, IntColumn placeOfLocation, Portion portion, Scratch scratch)
            throws IOException {
        if (isInOrder
                && portion.isWhole()
                && chares.size() == 0
                && IntStream.range(0, count()).allMatch(each -> placeOfLocation.get(each) == each)) {
            store.ints(
                    "locations.firstCall",
                    count() + 1,
                    location -> locations.firstAtLeast(0, locations.size(), location));
            store.longs("calls.start", starts);
            store.longs("calls.end", ends);
            store.ints("calls.path", paths);
            store.ints("calls.parent", parents);
            store.ints("calls.chare", chares);
            return call -> call;
        }
        boolean isWhole = portion.isWhole();
        IntPredicate kept =
                call -> isWhole || portion.overlaps(rank(locations.get(call)), starts.get(call), ends.get(call));
        Buckets sorted = Buckets.sort(
                paths.size(),
                count(),
                call -> kept.test(call) ? placeOfLocation.get(locations.get(call)) : -1,
                scratch);
        int calls = sorted.items().size();
        IntColumn placeOfCall = sorted.places(paths.size(), scratch);
        IntUnaryOperator storedId = call -> call == Calls.NONE ? call : placeOfCall.get(call);
        store.ints("locations.firstCall", sorted.starts());
        store.longs("calls.start", calls, place -> portion.clamp(starts.get(sorted.item(place))));
        store.longs("calls.end", calls, place -> portion.clamp(ends.get(sorted.item(place))));
        store.ints("calls.path", calls, place -> paths.get(sorted.item(place)));
        store.ints("calls.parent", calls, place -> storedId.applyAsInt(parent(sorted.item(place))));
        store.ints(
                "calls.chare",
                chares.size() == 0 ? 0 : calls,
                place -> sorted.item(place) < chares.size() ? chares.get(sorted.item(place)) : Definitions.NONE);
        return storedId;
    }
}
