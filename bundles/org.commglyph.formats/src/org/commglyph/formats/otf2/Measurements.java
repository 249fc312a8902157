package org.commglyph.formats.otf2;

import java.io.IOException;
import java.util.List;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Counters;
import org.commglyph.trace.Damage;

/** Decodes one location's metrics and one-sided calls into samples. */
final class Measurements {
    private static final int TYPE_INT64 = 8;
    private static final int TYPE_DOUBLE = 10;

    private final RecordStream in;
    private final Catalog catalog;
    private final LocalDefinitions local;
    private final int location;
    private final TraceBuilder builder;
    private final Counters readings;

    Measurements(RecordStream in, Catalog catalog, LocalDefinitions local, int location, TraceBuilder builder) {
        this.in = in;
        this.catalog = catalog;
        this.local = local;
        this.location = location;
        this.builder = builder;
        readings = new Counters(builder);
    }

    void decodeMetric(long time) throws IOException {
        List<Catalog.Counter> counters = catalog.counters(local.global(LocalDefinitions.METRIC, in.id()));
        for (int index = 0, count = in.u8(); index < count; index++) {
            int type = in.u8();
            long bits = in.packed();
            double value = type == TYPE_DOUBLE
                    ? Double.longBitsToDouble(bits)
                    : type == TYPE_INT64 || bits >= 0 ? bits : bits + 0x1p64;
            if (index < counters.size()) {
                Catalog.Counter counter = counters.get(index);
                readings.add(location, time, counter.series(), counter.mode(), value * counter.scale());
            } else {
                builder.damage().add(Damage.Kind.UNDEFINED_REFERENCE);
            }
        }
    }

    /** {@code operation} is "put", "get" or "atomic". */
    void decodeTransfer(long time, String operation) throws IOException {
        Communicator communicator = catalog.window(local.global(LocalDefinitions.RMA_WINDOW, in.id()));
        int peer = communicator.worldRank(in.id(), builder.locations().rankOf(location));
        if (operation.equals("atomic")) {
            in.u8(); // its type
        }
        builder.samples().transfer(location, time, operation, peer, Math.max(0, in.packed()));
    }
}
