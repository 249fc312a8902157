package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Links;
import org.commglyph.formats.io.TextFiles;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.build.TraceBuilder;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** Reads the records of a .prv into a backlog, since they come out of order, and then replays each thread. */
final class ParaverReader implements GrowingFormat.Reading {
    /** The kinds in the backlog. An event has its type and value, a state its number and end, an end its link. */
    static final int EVENT = 0;

    static final int STATE = 1;
    static final int SEND = 2;
    static final int RECEIVE = 3;

    private static final double NEARLY = 0.99;
    private static final int STATE_FIELDS = 8;
    private static final int MESSAGE_FIELDS = 15;

    private final Path file;
    private final Header header;
    private final Labels labels;
    private final Scratch scratch;
    private final Readings readings;
    private final TraceBuilder builder;
    private final Backlog backlog;
    private final Links links;
    private final Fields fields = new Fields();
    /** The ids in {@link Definitions} of the communicators, by application and number. */
    private final Long2IntOpenHashMap communicators = new Long2IntOpenHashMap();

    private boolean wasCutOut;
    /** When the last record begins. Tracers sort by that. */
    private long horizon = Long.MIN_VALUE;

    ParaverReader(Path file, Header header, Labels labels, TraceBuilder builder) {
        this.file = file;
        this.header = header;
        this.labels = labels;
        this.builder = builder;
        readings = new Readings(labels, builder);
        scratch = builder.newScratch();
        backlog = new Backlog(scratch);
        links = new Links(builder, scratch);
    }

    @Override
    public void advance(TextFiles files, Progress progress) throws IOException {
        files.read(file, progress, this::read);
    }

    private void read(Lines lines) throws IOException {
        builder.damage().follow(lines::position);
        boolean cut = false;
        while (lines.next()) {
            fields.split(lines, ':');
            if (fields.startsWith(0, '#')) {
                wasCutOut |= fields.text(1).equals("CUTTER");
            } else if (fields.count() > 1 || fields.end(0) > fields.start(0)) {
                boolean understood = !(lines.isUnterminated() && lines.isBroken()) && readRecord();
                cut = !understood && lines.isUnterminated();
                if (!understood && !cut) {
                    builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
                }
            }
        }
        if (!lines.mayGrow()) {
            reportEnd(lines, cut);
        }
    }

    private void reportEnd(Lines lines, boolean cut) {
        // A tracer's last states reach the end that the header states. Cutting and filtering move it only a little.
        boolean endsEarly = backlog.size() > 0 && builder.latest() < NEARLY * header.end();
        if (endsEarly && !lines.isUnterminated() && !lines.isBroken()) {
            builder.damage()
                    .add(
                            Damage.Kind.CUT_SHORT,
                            () -> lines.position() + ", at " + Words.duration(builder.latest()) + " of the header's "
                                    + Words.duration(header.end()));
        }
        lines.reportEnd(!cut && !endsEarly, builder.damage());
        if (backlog.size() == 0 && header.end() != Texts.INVALID) {
            builder.cover(0);
            builder.cover(header.end());
        }
    }

    @Override
    public long horizon() {
        return horizon;
    }

    @Override
    public boolean hasEnded() {
        return builder.latest() >= header.end() && horizon >= NEARLY * header.end();
    }

    @Override
    public void finish(TraceBuilder into, Progress progress) throws IOException {
        try (Scratch room = scratch.temporary()) {
            Backlog together = backlog.byLane(header.locations(), room);
            Buckets order = together.sorted(header.locations(), room);
            Vocabulary names = new Vocabulary(labels, into);
            Links ends = links.into(into, room);
            for (int location = 0; location < header.locations(); location++) {
                progress.at("Reading", (double) location / header.locations());
                new ThreadReplay(location, together, names, into, ends, wasCutOut).run(order);
            }
        }
    }

    @Override
    public void close() {
        scratch.close();
    }

    /** Returns whether the line could be read. */
    private boolean readRecord() {
        long type = fields.integer(0);
        if (type == Texts.INVALID && fields.text(0).equalsIgnoreCase("c")) {
            int id = builder.definitions()
                    .define(new Definitions.Communicator(
                            "communicator " + fields.text(2), Math.max(0, fields.count() - 4)));
            communicators.put(PairIds.pack((int) fields.integer(1), (int) fields.integer(2)), id);
            return fields.count() >= 4;
        }
        if (type < 1 || type > 3) {
            // Intercommunicators, and the collectives of old versions, which have their events as well.
            return fields.text(0).equalsIgnoreCase("i") || type == 4;
        }
        long time = header.nanos(fields.integer(5));
        boolean isWhole = type == 2
                ? fields.count() >= STATE_FIELDS && fields.count() % 2 == 0
                : fields.count() == (type == 1 ? STATE_FIELDS : MESSAGE_FIELDS);
        if (time == Texts.INVALID || !isWhole) {
            return false;
        }
        horizon = time;
        int location = location(2);
        if (location == Header.NONE) {
            return true;
        }
        return type == 1
                ? readState(location, time)
                : type == 2 ? readEvents(location, time) : readMessage(location, time);
    }

    private int location(int field) {
        int location = header.location(fields.integer(field), fields.integer(field + 1), fields.integer(field + 2));
        if (location == Header.NONE) {
            builder.damage().add(Damage.Kind.UNDEFINED_REFERENCE);
        }
        return location;
    }

    private boolean readState(int location, long start) {
        long end = header.nanos(fields.integer(6));
        if (end < start || fields.integer(7) == Texts.INVALID) {
            return false;
        }
        builder.event(start);
        builder.cover(end);
        backlog.add(location, start, STATE, fields.integer(7), end);
        return true;
    }

    private boolean readEvents(int location, long time) {
        builder.event(time);
        for (int field = 6; field < fields.count(); field += 2) {
            long type = fields.integer(field);
            long value = fields.integer(field + 1);
            boolean isHuge = value == Texts.INVALID && fields.text(field + 1).matches("\\d{19,20}");
            if (isHuge) {
                // Values are unsigned, and Extrae labels the highest as negative ones.
                value = new BigInteger(fields.text(field + 1)).longValue();
            } else if (value == Texts.INVALID || type == Texts.INVALID) {
                return false;
            }
            if (type == Vocabulary.COMMUNICATOR) {
                backlog.add(location, time, EVENT, type, communicators.get(PairIds.pack((int) fields.integer(2), (int)
                        value)));
            } else if (Vocabulary.isCall(type) || Vocabulary.isDetail(type)) {
                backlog.add(location, time, EVENT, type, value);
            } else if (!Vocabulary.isIgnored(type)) {
                readings.add(location, time, type, value, isHuge);
            }
        }
        return true;
    }

    /** The logical send is when the call began. The receive ends once the message is both there and asked for. */
    private boolean readMessage(int sender, long sent) {
        long received = Math.max(header.nanos(fields.integer(11)), header.nanos(fields.integer(12)));
        if (received == Texts.INVALID || fields.integer(13) == Texts.INVALID || fields.integer(14) == Texts.INVALID) {
            return false;
        }
        int receiver = location(8);
        if (receiver != Header.NONE) {
            builder.event(sent);
            builder.cover(received);
            int link = links.add((int) fields.integer(14), fields.integer(13));
            backlog.add(sender, sent, SEND, link, 0);
            backlog.add(receiver, received, RECEIVE, link, 0);
        }
        return true;
    }
}
