package org.commglyph.builder;

import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Series;
import org.commglyph.trace.Summary;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.store.Table;

/**
 * What a builder has been given, before any message is matched. Another builder can absorb it: on another thread, or
 * through a file on another machine. It is valid while its builder or its file is open.
 *
 * @param calls with the clocks and the open calls of their locations
 * @param subtotals of the locations that have been summed up
 */
public record Block(
        Definitions definitions,
        List<Series> series,
        Summary summary,
        Table calls,
        Table subtotals,
        Table records,
        Table samples) {
    public static Block of(TraceBuilder builder) {
        return of(builder, new SubtotalLog(builder.scratch));
    }

    /** With the subtotals of each location that has no call open. Those locations must get no more calls. */
    public static Block summed(TraceBuilder builder) {
        Timelines timelines = builder.timelines;
        Scratch scratch = builder.scratch;
        SortedCalls calls =
                timelines.sorted(scratch.ints(timelines.count(), location -> location), builder.portion, scratch);
        SubtotalLog sums = new SubtotalLog(scratch);
        IntStream.range(0, timelines.count())
                .filter(location -> timelines.depth(location) == 0)
                .forEach(location -> sums.sumUp(calls, location));
        return of(builder, sums);
    }

    private static Block of(TraceBuilder builder, SubtotalLog sums) {
        return new Block(
                builder.definitions(),
                builder.samples().series(),
                builder.summary(),
                builder.timelines.table(),
                sums.table(),
                builder.records.table(),
                builder.samples().table());
    }

    public static Block read(StoreReader store) {
        return new Block(
                Definitions.read(store),
                store.list("series", Series.class),
                store.get("summary", Summary.class),
                Table.read(store, "calls."),
                Table.read(store, "subtotals."),
                Table.read(store, "records."),
                Table.read(store, "samples."));
    }

    public void writeTo(StoreWriter store) {
        definitions.writeTo(store, false);
        store.put("series", series);
        store.put("summary", summary);
        calls.writeTo(store, "calls.");
        subtotals.writeTo(store, "subtotals.");
        records.writeTo(store, "records.");
        samples.writeTo(store, "samples.");
    }
}
