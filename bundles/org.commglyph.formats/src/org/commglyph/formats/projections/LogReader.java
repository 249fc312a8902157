package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Series;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.PairIds;

/**
 * Reads the processors' logs into a backlog, since a creation does not say where its message goes. A creation has there
 * its event and entry method, and its bytes. An execution has its source and event, and its entry method and chare.
 */
final class LogReader {
    /** The numbers of the records, which are also their kinds in the backlog. */
    static final int CREATION = 1;

    static final int BEGIN_PROCESSING = 2;
    static final int END_PROCESSING = 3;
    static final int END_COMPUTATION = 7;
    static final int BEGIN_FLUSH = 8;
    static final int END_FLUSH = 9;
    static final int BEGIN_TRACE = 11;
    static final int END_TRACE = 12;
    static final int BEGIN_IDLE = 14;
    static final int END_IDLE = 15;
    static final int BEGIN_PACK = 16;
    static final int END_PACK = 17;
    static final int BEGIN_UNPACK = 18;
    static final int END_UNPACK = 19;

    private static final int BEGIN_COMPUTATION = 6;

    private static final int USER_EVENT = 13;
    private static final int BROADCAST = 20;
    private static final int MULTICAST = 21;
    private static final int MEMORY = 27;
    private static final int NOTE = 28;
    private static final int BRACKETED_NOTE = 29;
    private static final int STATISTIC = 32;
    private static final int BEGIN_PAIR = 98;
    private static final int END_PAIR = 99;
    private static final int PAIR = 100;

    private final Sts sts;
    private final TraceBuilder builder;
    private final Backlog backlog;

    private final Fields fields = new Fields();

    /** The record's first fields. */
    private final long[] numbers = new long[7];

    /** Numbers an entry method with each beginning of an index, and gives the chare of a whole one. */
    private final PairIds indices = new PairIds();

    private final Int2IntOpenHashMap chares = new Int2IntOpenHashMap();
    private Log log = new Log(Path.of(""), 0);
    private int location;
    /** Of the processors that executions name as their causes. */
    int highestSource;

    LogReader(Sts sts, TraceBuilder builder, Backlog backlog) {
        this.sts = sts;
        this.builder = builder;
        this.backlog = backlog;
    }

    void read(Lines lines, Log own) throws IOException {
        log = own;
        location = log.location;
        while (lines.next()) {
            fields.split(lines);
            long record = fields.integer(0);
            if (fields.count() == 0
                    || record == Texts.INVALID && fields.text(0).equalsIgnoreCase("PROJECTIONS-RECORD")) {
                continue;
            }
            log.hasEnded |= record == END_COMPUTATION;
            boolean mayBeCut = lines.isUnterminated() && !log.hasEnded;
            if (!mayBeCut && !(record >= 0 && record == (int) record && read((int) record))) {
                builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
            }
        }
        if (!lines.mayGrow() && (!log.hasEnded || lines.isBroken())) {
            builder.damage().add(Damage.Kind.CUT_SHORT);
        }
    }

    /** Returns whether the record could be read. Those that we have no use for count as read. */
    private boolean read(int record) {
        int timeField =
                switch (record) {
                    case CREATION, BROADCAST, MULTICAST, BEGIN_PROCESSING, END_PROCESSING -> 3;
                    case USER_EVENT, MEMORY, BEGIN_PAIR, END_PAIR, PAIR -> 2;
                    case BEGIN_FLUSH, END_FLUSH -> 1;
                    case BEGIN_COMPUTATION, END_COMPUTATION, BEGIN_TRACE, END_TRACE, NOTE, BRACKETED_NOTE, STATISTIC ->
                        1;
                    default -> record >= BEGIN_IDLE && record <= END_UNPACK ? 1 : 0;
                };
        if (timeField == 0) {
            return true;
        }
        long time = fields.scaled(timeField, TimeUnit.US.shift());
        int needed = timeField < 3 ? timeField : sts.version() < 2 ? 5 : 6;
        for (int field = 1; field <= needed; field++) {
            numbers[field] = fields.integer(field);
            if (time == Texts.INVALID || numbers[field] == Texts.INVALID) {
                return false;
            }
        }
        builder.event(time);
        log.latest = Math.max(log.latest, time);
        int entry = (int) numbers[2];
        long bytes = sts.version() < 2 ? Messages.UNKNOWN_SIZE : numbers[6];
        switch (record) {
            case CREATION, BROADCAST, MULTICAST ->
                backlog.add(location, time, CREATION, PairIds.pack((int) numbers[4], entry), bytes);
            case BEGIN_PROCESSING -> readExecution(time, entry);
            case USER_EVENT -> builder.samples().mark(location, time, sts.event(fields.integer(1)), 0);
            case BEGIN_PAIR, END_PAIR, PAIR -> readBracket(record, time);
            case MEMORY -> counter("Memory", "B", time, fields.integer(1));
            case STATISTIC -> counter(sts.statistic(fields.integer(5)), "", time, Texts.decimal(fields.text(3)));
            case NOTE, BRACKETED_NOTE ->
                builder.samples()
                        .mark(
                                location,
                                time,
                                "note",
                                record == NOTE ? 0 : Math.max(time, fields.scaled(2, TimeUnit.US.shift())) - time);
            default -> backlog.add(location, time, record, 0, 0);
        }
        return true;
    }

    /** After the length come the receive time, the index, the CPU time and the counters, each from some version on. */
    private void readExecution(long time, int entry) {
        int indexAt = 8;
        int length = sts.indexLength(entry);
        int chare = chareOf(entry, indexAt, length);
        highestSource =
                numbers[5] < TraceBuilder.MAX_LOCATIONS ? Math.max(highestSource, (int) numbers[5]) : highestSource;
        backlog.add(
                location,
                time,
                BEGIN_PROCESSING,
                PairIds.pack((int) numbers[5], (int) numbers[4]),
                PairIds.pack(entry, chare));
        for (int counter = 0; counter < sts.counters().size() && sts.version() >= 6.6; counter++) {
            counter(sts.counters().get(counter), "", time, Texts.decimal(fields.text(indexAt + length + 1 + counter)));
        }
    }

    private int chareOf(int entry, int indexAt, int length) {
        int end = Math.min(fields.count(), indexAt + length);
        int key = indices.idOf(-1, entry);
        for (int field = indexAt; field < end; field++) {
            key = indices.idOf(key, (int) fields.integer(field));
        }
        return chares.computeIfAbsent(
                key,
                any -> builder.definitions()
                        .define(sts.chare(
                                entry,
                                IntStream.range(indexAt, end)
                                        .mapToObj(field -> (int) fields.integer(field))
                                        .toList())));
    }

    /** Two records of type 100 share their event number. Types 98 and 99 share a nesting id. */
    private void readBracket(int record, long time) {
        long key = PairIds.pack(
                (int) fields.integer(1), record == PAIR ? (int) fields.integer(3) : ~(int) fields.integer(5));
        if (record != BEGIN_PAIR && log.brackets.containsKey(key)) {
            long start = log.brackets.remove(key);
            builder.samples().mark(location, start, sts.event(fields.integer(1)), Math.max(0, time - start));
        } else {
            log.brackets.put(key, time);
        }
    }

    private void counter(String name, String unit, long time, double value) {
        if (!Double.isNaN(value)) {
            builder.samples().add(location, time, builder.samples().define(name, unit, Series.Kind.COUNTER), value);
        }
    }
}
