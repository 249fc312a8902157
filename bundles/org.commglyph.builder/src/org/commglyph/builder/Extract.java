package org.commglyph.builder;

import java.util.List;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Series;
import org.commglyph.trace.Summary;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;

/**
 * What a builder has been given, which another builder can absorb and go on with: as a copy, or through a file on
 * another machine. It is valid while its builder or its file is open.
 *
 * @param calls with the clocks and the open calls of their locations
 */
public record Extract(
        Definitions definitions,
        List<Series> series,
        Summary summary,
        Sections calls,
        Sections records,
        Sections samples) {
    static Extract of(TraceBuilder builder) {
        return new Extract(
                builder.definitions(),
                builder.samples().series(),
                builder.summary(),
                builder.timelines.table(),
                builder.records.table(),
                builder.samples().table());
    }

    public static Extract read(Sections store) {
        return new Extract(
                Definitions.read(store),
                store.list("series", Series.class),
                store.get("summary", Summary.class),
                store.within("calls."),
                store.within("records."),
                store.within("samples."));
    }

    public static void write(TraceBuilder builder, Sink store) {
        builder.definitions().writeTo(store, false);
        store.put("series", builder.samples().series());
        store.put("summary", builder.summary());
        builder.timelines.table().writeTo(store.within("calls."));
        builder.records.table().writeTo(store.within("records."));
        builder.samples().table().writeTo(store.within("samples."));
    }
}
