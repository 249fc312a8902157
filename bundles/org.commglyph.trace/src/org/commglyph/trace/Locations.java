package org.commglyph.trace;

import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Sections;

/** The threads and streams of a trace, rank after rank. A rank's first location is its main thread. */
public final class Locations {
    private final IntColumn firstOfRank;
    private final IntColumn ranks;
    private final IntColumn nameIds;
    private final IntColumn lanes;
    private final List<String> names;

    public Locations(Sections store) {
        firstOfRank = store.ints("ranks.firstLocation");
        ranks = store.ints("locations.rank");
        nameIds = store.ints("locations.name");
        lanes = store.ints("locations.isLane");
        names = store.list("locations.names", String.class);
    }

    /** The number of threads and streams: of the locations that are no further lane of another. */
    public int threads() {
        return (int) IntStream.range(0, count())
                .filter(location -> !isLane(location))
                .count();
    }

    /** Whether the location only holds a second stack of states of some thread. */
    public boolean isLane(int location) {
        return lanes.get(location) != 0;
    }

    public int count() {
        return ranks.size();
    }

    /** A rank's locations run from its first up to the first of the next rank. It may have none. */
    public int first(int rank) {
        return firstOfRank.get(rank);
    }

    public int rank(int location) {
        return ranks.get(location);
    }

    /** The thread's name, or an empty one. */
    public String name(int location) {
        return names.get(nameIds.get(location));
    }
}
