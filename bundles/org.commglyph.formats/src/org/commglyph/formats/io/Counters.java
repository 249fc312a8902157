package org.commglyph.formats.io;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import org.commglyph.builder.DamageLog;
import org.commglyph.builder.SampleLog;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Damage;
import org.commglyph.trace.store.PairIds;

/** Restates a counter's values as readings that hold until the next, which is how the store has them. */
public final class Counters {
    /** What a recorded value is of. */
    public enum Mode {
        /** A level or a total, at its time. */
        NOW,
        /** The level since the value before. */
        PAST_LEVEL,
        /** What a total has gained since the value before. */
        PAST_GAIN,
        /** What a total will gain up to the next value. */
        NEXT_GAIN;

        private static final int LAST = 2;
        private static final int NEXT = 3;

        /** OTF and OTF2 both number their timings as start, point, last and next. */
        public static Mode of(boolean isAccumulated, int timing) {
            if (timing == LAST) {
                return isAccumulated ? PAST_GAIN : PAST_LEVEL;
            }
            return isAccumulated && timing == NEXT ? NEXT_GAIN : NOW;
        }
    }

    private final SampleLog samples;
    private final DamageLog damage;
    /** By location and series. */
    private final Long2DoubleOpenHashMap totals = new Long2DoubleOpenHashMap(0);

    private final Long2LongOpenHashMap times = new Long2LongOpenHashMap(0);

    public Counters(TraceBuilder builder) {
        samples = builder.samples();
        damage = builder.damage();
    }

    /** The first past level and the last next gain are left out, since their intervals have only one known end. */
    public void add(int location, long time, int series, Mode mode, double value) {
        long key = PairIds.pack(location, series);
        if (mode == Mode.PAST_LEVEL && !times.containsKey(key) || mode == Mode.NEXT_GAIN && !totals.containsKey(key)) {
            damage.add(Damage.Kind.OPEN_INTERVAL);
        }
        switch (mode) {
            case NOW -> samples.add(location, time, series, value);
            case PAST_LEVEL -> {
                if (times.containsKey(key)) {
                    samples.add(location, times.get(key), series, value);
                }
                times.put(key, time);
            }
            case PAST_GAIN -> samples.add(location, time, series, totals.addTo(key, value) + value);
            case NEXT_GAIN -> samples.add(location, time, series, totals.addTo(key, value));
        }
    }
}
