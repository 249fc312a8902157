package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import org.commglyph.builder.Fork;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.LinkEnds;
import org.commglyph.formats.io.TextFiles;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** Reads the records of a .prv into a backlog, since they come out of order, and then replays each thread. */
final class ParaverReader implements GrowingFormat.Reading {
    /** The kinds in the backlog. An event has its type and value, a state its number and end, the others their link. */
    static final int EVENT = 0;

    static final int STATE = 1;
    static final int SEND = 2;
    static final int RECEIVE = 3;
    static final int POST = 4;

    private static final double NEARLY = 0.99;
    /** About what a row of the backlog takes in the file. */
    private static final long BYTES_OF_ROW = 12;

    private static final int STATE_FIELDS = 8;
    private static final int MESSAGE_FIELDS = 15;

    private final Path file;
    private final Header header;
    private final Pcf labels;
    private final Scratch scratch;
    private final Readings readings;
    private final TraceBuilder builder;
    private final Backlog backlog;
    private final LinkEnds links;
    private final Fields fields = new Fields();
    private final Communicators communicators;

    /** The links within one task. */
    private final BitSet inner = new BitSet();

    private boolean wasCutOut;
    /** When the last record begins. Tracers sort by that. */
    private long horizon = Long.MIN_VALUE;

    ParaverReader(Path file, Header header, Pcf labels, TraceBuilder builder) {
        this.file = file;
        this.header = header;
        this.labels = labels;
        this.builder = builder;
        readings = new Readings(labels, builder);
        scratch = builder.newScratch();
        communicators = new Communicators(builder);
        backlog = new Backlog(scratch);
        links = new LinkEnds(builder, scratch);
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
            BitSet lines = linesIn(together, order);
            Fork.Decoder replay = (fork, own) -> {
                TraceBuilder part = fork.builder();
                ThreadReplay.Source source = new ThreadReplay.Source(
                        together,
                        order,
                        new Vocabulary(labels, part),
                        communicators,
                        links.into(part),
                        lines,
                        wasCutOut);
                for (int location = 0; location < fork.locations(); location++) {
                    own.at("Reading", (double) location / fork.locations());
                    int lane = fork.firstLocation() + location;
                    new ThreadReplay(
                                    lane,
                                    location,
                                    source,
                                    part,
                                    FailedPolls.of(
                                            lane, builder.locations().rankOf(lane), together, order, labels, part))
                            .run();
                }
            };
            if (into.isGrowing()) {
                replay.decode(Fork.of(into), progress);
            } else {
                IntUnaryOperator before = rank -> order.starts().get(header.firstLocation(rank));
                Fork.decode(
                        into,
                        0,
                        header.ranks(),
                        rank -> BYTES_OF_ROW * (before.applyAsInt(rank + 1) - before.applyAsInt(rank)),
                        replay,
                        progress);
            }
        }
    }

    /** The links that are no messages: a GPU's copies and OpenMP's tasks stay in a task, and begin in no MPI call. */
    private BitSet linesIn(Backlog all, Buckets order) {
        BitSet lines = (BitSet) inner.clone();
        for (int location = 0; location < header.locations() && !inner.isEmpty(); location++) {
            // Within an instant, a send may come before its call's event or after that call's end.
            long lastInMpi = Long.MIN_VALUE;
            boolean isInMpi = false;
            IntArrayList undecided = new IntArrayList();
            for (int place = order.start(location); place < order.end(location); place++) {
                int row = order.item(place);
                long time = all.time(row);
                if (all.kind(row) == EVENT && Vocabulary.isMpi(all.first(row))) {
                    isInMpi = all.second(row) != 0;
                    lastInMpi = time;
                    undecided
                            .intStream()
                            .filter(send -> all.time(send) == time)
                            .forEach(send -> lines.clear((int) all.first(send)));
                    undecided.clear();
                } else if (all.kind(row) == SEND && (isInMpi || lastInMpi == time)) {
                    lines.clear((int) all.first(row));
                } else if (all.kind(row) == SEND) {
                    undecided.add(row);
                }
            }
        }
        return lines;
    }

    @Override
    public void close() {
        scratch.close();
    }

    /** Returns whether the line could be read. */
    private boolean readRecord() {
        long type = fields.integer(0);
        if (type == Texts.INVALID && fields.text(0).equalsIgnoreCase("c")) {
            communicators.define(fields, header);
            return fields.count() >= 4;
        }
        if (type == Texts.INVALID && fields.text(0).equalsIgnoreCase("i")) {
            communicators.defineInter(fields);
            return true;
        }
        if (type < 1 || type > 3) {
            // The collectives of old versions have their events as well.
            return type == 4;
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
                backlog.add(location, time, EVENT, type, communicators.id(fields.integer(2), value));
            } else if (Vocabulary.isCall(type) || Vocabulary.isDetail(type)) {
                backlog.add(location, time, EVENT, type, value);
            } else if (!Vocabulary.isIgnored(type)) {
                readings.add(location, time, type, value, isHuge);
            }
            if (Vocabulary.isOfPolls(type)) {
                backlog.add(location, time, EVENT, type, value);
            }
        }
        return true;
    }

    /** The logical times are those of the calls that send and post. The receive ends once the message is there too. */
    private boolean readMessage(int sender, long sent) {
        long posted = header.nanos(fields.integer(11));
        long received = Math.max(posted, header.nanos(fields.integer(12)));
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
            if (posted != Texts.INVALID && posted < received) {
                backlog.add(receiver, posted, POST, link, 0);
            }
            inner.set(
                    link,
                    builder.locations().rankOf(sender) == builder.locations().rankOf(receiver));
        }
        return true;
    }
}
