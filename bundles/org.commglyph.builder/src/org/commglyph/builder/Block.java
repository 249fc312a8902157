package org.commglyph.builder;

import java.util.List;
import java.util.Map;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Series;
import org.commglyph.trace.Shards;
import org.commglyph.trace.Summary;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.Stored;

/**
 * Some ranks that have been decoded to their end, and are written as a shard. Its calls and samples are final, and its
 * records wait to be cut into slabs. It counts its locations and calls from 0, and has definitions of its own.
 */
public record Block(Header header, Definitions definitions) {
    /** @param located the series of which some location has a sample */
    @Stored("RankBlock")
    record Header(int firstRank, int endRank, int calls, List<Series> series, int[] located, Summary summary, List<Blackouts.Blackout> blackouts) {}

    String prefix() { return Shards.prefixOf(header.firstRank); }

    /** The builder's calls have all ended. Returns also what became of them. */
    static Map.Entry<Block, SortedCalls> write(TraceBuilder builder, Sink store, Sink pending) {
        TraceBuilder.Range range = builder.range();
        String prefix = Shards.prefixOf(range.firstRank());
        Sink shard = store.within(prefix);
        Scratch scratch = builder.scratch;
        Timelines timelines = builder.timelines;
        Buckets order = timelines.byRank(range);
        IntColumn places = order.places(timelines.count(), scratch);
        SortedCalls calls = timelines.sorted(places, builder.portion);
        calls.writeTo(shard);
        shard.ints("locations.unclosed", timelines.count(), location -> calls.ids().applyAsInt(timelines.unclosed(order.item(location))));
        int[] located = builder.samples().writeTo(shard, places, (location, time) -> builder.portion.overlaps(location < 0 ? location : timelines.rank(location), time, time), scratch);

        Records records = builder.byRank();
        records.writeTo(pending.within(prefix), calls.ids());
        Marks.write(records, builder, pending.within(prefix));
        Header header = new Header(range.firstRank(), range.endRank(), calls.paths().size(), builder.samples().series(), located, builder.summary(), Blackouts.in(timelines, builder.definitions()));
        return Map.entry(new Block(header, builder.definitions()), calls);
    }




}
