package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import org.commglyph.trace.Series;
import org.commglyph.trace.build.TraceBuilder;
import org.commglyph.trace.store.PairIds;

/** The events that are no calls. One whose values have names is a mark, and any other a counter. */
final class Readings {
    private final Labels labels;
    private final TraceBuilder builder;
    private final Long2IntOpenHashMap counters = new Long2IntOpenHashMap();
    private final Long2LongOpenHashMap gained = new Long2LongOpenHashMap();

    Readings(Labels labels, TraceBuilder builder) {
        this.labels = labels;
        this.builder = builder;
    }

    /** A value that is huge has wrapped to a negative one. */
    void add(int location, long time, long type, long value, boolean isHuge) {
        if (labels.namesValuesOf(type)) {
            String name = labels.type(type) + ": " + labels.value(type, value).orElse(Long.toString(value));
            builder.samples().mark(location, time, name, 0);
        } else {
            int series = counters.computeIfAbsent(
                    type, (long key) -> builder.samples().define(labels.type(type), "", Series.Kind.COUNTER));
            // Extrae writes what a hardware counter has gained since it was last read.
            long before = type / 1_000_000 == 42 ? gained.addTo(PairIds.pack(location, series), value) : 0;
            builder.samples().add(location, time, series, (double) before + value + (isHuge ? 0x1p64 : 0));
        }
    }
}
