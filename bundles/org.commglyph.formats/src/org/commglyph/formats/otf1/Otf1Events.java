package org.commglyph.formats.otf1;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.commglyph.builder.Fork;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Counters;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.text.TraceException;

/** The events of one stream. A bare number sets the time and "*p" the process, for the lines that follow. */
final class Otf1Events {
    private static final long SIGNED_8_BYTES = 32;
    private static final long FLOAT = 256;
    private static final long DOUBLE = 288;

    private final Catalog catalog;
    private final Fork fork;
    private final TraceBuilder builder;
    private final Long2IntOpenHashMap functions = new Long2IntOpenHashMap();
    private final Counters readings;
    private long time = Texts.INVALID;
    private int location = Catalog.NONE;

    Otf1Events(Catalog catalog, Fork fork) {
        this.catalog = catalog;
        this.fork = fork;
        builder = fork.builder();
        readings = new Counters(builder);
    }

    /** Returns whether the record could be read. */
    boolean perform(Otf1Record record) throws TraceException {
        String kind = record.kind();
        if (kind.isEmpty()) {
            time = record.fields() == 1 ? catalog.clock().nanos(record.id()) : Texts.INVALID;
            return time != Texts.INVALID;
        }
        if (kind.equals("*")) {
            location = catalog.location(record.id()) - fork.firstLocation();
            // A stream has only the processes that are listed for it.
            location = location >= 0 && location < fork.locations() ? location : Catalog.NONE;
            return location != Catalog.NONE;
        }
        if (kind.equals("K") || kind.equals("KEY")) {
            return true;
        }
        if (time == Texts.INVALID || location == Catalog.NONE) {
            return false;
        }
        builder.event(time);
        switch (kind) {
            case "E" -> enter(record);
            // Most tracers write 0 for "the innermost".
            case "L" ->
                builder.calls()
                        .leave(
                                location,
                                time,
                                record.id() != 0 && catalog.hasFunction(record.id())
                                        ? function(record.id())
                                        : TraceBuilder.ANY);
            case "S", "R" -> {
                return message(record);
            }
            case "COP", "COPB" -> collective(record);
            case "CNT" -> count(record);
            case "T", "U", "G" ->
                builder.samples()
                        .transfer(
                                location,
                                time,
                                kind.equals("G") ? "get" : "put",
                                catalog.rank(record.number("P")),
                                record.number("L"));
            default -> {}
        }
        return true;
    }

    /** VampirTrace counts a buffer once for each rank that gets it. What one rank receives says more. */
    private void collective(Otf1Record record) {
        int communicator = catalog.communicator(record.number("C"));
        int size = Math.max(1, builder.definitions().communicator(communicator).size());
        int root = catalog.rank(record.number("RT"));
        long received = record.number("R");
        long bytes =
                switch (received > 0
                        ? builder.calls().function(location).inMpi().operation()
                        : "") {
                    case "bcast" -> root == builder.locations().rankOf(location) ? received : 0;
                    case "allgather" -> received / size;
                    case "alltoall" -> received;
                    default -> record.number("S");
                };
        builder.amend().describeCollective(builder.records().collective(location, time), communicator, root, bytes);
    }

    private void enter(Otf1Record record) throws TraceException {
        builder.calls()
                .enter(
                        location,
                        time,
                        function(record.id()),
                        builder.definitions().define(catalog.sourceLine(record.number("X"))));
        if (builder.calls().role(location) == Role.IRECEIVE) {
            builder.records().post(location, time);
        }
    }

    private int function(long id) {
        if (!catalog.hasFunction(id)) {
            builder.damage().add(Damage.Kind.UNDEFINED_REFERENCE);
        }
        return functions.computeIfAbsent(id, (long any) -> builder.definitions().define(catalog.function(id)));
    }

    private boolean message(Otf1Record record) {
        if (!record.has("L") || !record.has("T") || !record.has("C")) {
            return false;
        }
        int peer = catalog.rank(record.id());
        int communicator = catalog.communicator(record.number("C"));
        int tag = (int) record.number("T");
        long bytes = Math.max(Messages.UNKNOWN_SIZE, record.number("L"));
        if (record.kind().equals("S")) {
            builder.records()
                    .send(location, time, builder.calls().role(location).blocks(), peer, communicator, tag, bytes);
        } else {
            builder.records().receive(location, time, peer, communicator, tag, bytes);
        }
        return true;
    }

    private void count(Otf1Record record) {
        Catalog.Counter counter = catalog.counter(record.id());
        if (counter == null) {
            builder.damage().add(Damage.Kind.UNDEFINED_REFERENCE);
            return;
        }
        long bits = record.number("V");
        double value = counter.type() == DOUBLE
                ? Double.longBitsToDouble(bits)
                : counter.type() == FLOAT
                        ? Float.intBitsToFloat((int) bits)
                        : bits < 0 && (counter.type() & SIGNED_8_BYTES) == 0 ? bits + 0x1p64 : bits;
        readings.add(location, time, counter.series(), counter.mode(), value);
    }
}
