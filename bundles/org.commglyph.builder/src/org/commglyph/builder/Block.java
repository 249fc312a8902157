package org.commglyph.builder;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Series;
import org.commglyph.trace.Shards;
import org.commglyph.trace.Summary;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.Stored;

/**
 * Some ranks that have been decoded to their end, and are written as a shard. Its calls and samples are final, and its
 * records wait to be cut into slabs. It counts its locations and calls from 0, and has definitions of its own.
 */
public record Block(Header header, Definitions definitions) {
    /** @param located the series of which some location has a sample */
    @Stored("RankBlock")
    record Header(
            int firstRank,
            int endRank,
            int calls,
            List<Series> series,
            int[] located,
            Summary summary,
            List<Blackouts.Blackout> blackouts) {}

    String prefix() {
        return Shards.prefixOf(header.firstRank);
    }

    /**
     * What has become of a builder's calls and samples.
     *
     * @param ids for a call as it was read, its id in the block
     * @param located as in the {@link Header}
     */
    record Written(int count, IntUnaryOperator ids, int[] located, List<Blackouts.Blackout> blackouts) {}

    /** The builder's calls have all ended. */
    static Written writeCalls(TraceBuilder builder, Blocks into) {
        Sink shard = into.store.within(Shards.prefixOf(builder.range().firstRank()));
        Timelines timelines = builder.timelines;
        Buckets order = builder.locationsByRank(builder.scratch);
        IntColumn places = order.places(timelines.count(), builder.scratch);
        SortedCalls calls = timelines.sorted(places, builder.portion);
        calls.writeTo(shard);
        shard.ints(
                "locations.unclosed",
                timelines.count(),
                location -> calls.ids().applyAsInt(timelines.unclosed(order.item(location))));
        int[] located = builder.samples()
                .writeTo(
                        shard,
                        0,
                        places,
                        (location, time) -> builder.portion.overlaps(
                                location < 0 ? location : timelines.rank(location), time, time),
                        builder.scratch);
        return new Written(calls.paths().size(), calls.ids(), located, Blackouts.in(timelines, builder.definitions()));
    }

    /** Writes the rest: some of the builder's records, which are sorted by rank. */
    static Block complete(TraceBuilder builder, Written calls, Records records, Blocks into) {
        TraceBuilder.Range range = builder.range();
        String prefix = Shards.prefixOf(range.firstRank());
        Requests.completeInWaitalls(records, builder.definitions());
        records.writeTo(into.pending.within(prefix), calls.ids);
        Marks.write(records, builder, into.pending.within(prefix));
        return new Block(
                new Header(
                        range.firstRank(),
                        range.endRank(),
                        calls.count,
                        builder.samples().series(),
                        calls.located,
                        builder.summary(),
                        calls.blackouts),
                builder.definitions());
    }
}
