package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Counters;
import org.commglyph.trace.Series;

/** The events that are no calls. One whose values have names is a mark, and any other a counter. */
final class Readings {
    private final Pcf labels;
    private final TraceBuilder builder;
    private final Long2IntOpenHashMap counters = new Long2IntOpenHashMap();
    private final Counters values;

    Readings(Pcf labels, TraceBuilder builder) {
        this.labels = labels;
        this.builder = builder;
        values = new Counters(builder);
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
            Counters.Mode mode = type / 1_000_000 == 42 ? Counters.Mode.PAST_GAIN : Counters.Mode.NOW;
            values.add(location, time, series, mode, value + (isHuge ? 0x1p64 : 0));
        }
    }
}
