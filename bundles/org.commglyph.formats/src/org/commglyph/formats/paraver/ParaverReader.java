package org.commglyph.formats.paraver;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.LongAccumulator;
import org.commglyph.builder.Fork;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.Line;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Ranges;
import org.commglyph.formats.io.TextFiles;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** Reads the records of a .prv into a backlog, since they come out of order, and then replays each thread. */
final class ParaverReader implements GrowingFormat.Reading {
    /**
     * The kinds in the backlog. An event has its type and value, and a state its number and end. A message is three
     * rows in this order, of which each has its tag and size; the post has no lane if it is not before the receive. A
     * thread's readings lie on a lane of their own, after all threads'.
     */
    static final int EVENT = 0;

    static final int STATE = 1;
    static final int SEND = 2;
    static final int RECEIVE = 3;
    static final int POST = 4;
    static final int READING = 5;

    /** One whose value has wrapped to a negative one. */
    static final int HUGE_READING = 6;

    private static final double NEARLY = 0.99;

    private static final int STATE_FIELDS = 8;
    private static final int MESSAGE_FIELDS = 15;

    private final Path file;
    private final Header header;
    private final Pcf labels;
    private final Scratch scratch;

    private final TraceBuilder builder;
    private final Ranges ranges;
    private final Backlog backlog;
    private final Communicators communicators;
    /** The most by which a message is received before it is sent. */
    private final LongAccumulator backwards = new LongAccumulator(Math::max, 0);

    private boolean wasCutOut;
    private boolean hasInnerLinks;
    private boolean isCut;

    /** Of a file that grows, what gives the builder its rows. */
    private Optional<Threads> growth = Optional.empty();

    ParaverReader(Path file, Header header, Pcf labels, TraceBuilder builder) {
        this.file = file;
        this.header = header;
        this.labels = labels;
        this.builder = builder;

        scratch = builder.newScratch();
        communicators = new Communicators(builder);
        ranges = new Ranges(builder, scratch, this::read);
        backlog = ranges.backlog();
    }

    @Override
    public void advance(TextFiles files, Progress progress) throws IOException {
        files.read(file, progress, this::read);
    }

    private void read(Lines lines) throws IOException {
        ranges.read(lines);
        if (!lines.mayGrow()) {
            reportEnd(lines);
        }
    }

    private void read(Line line) {
        Fields fields = line.split(':');
        if (fields.startsWith(0, '#')) {
            line.awaitTurn();
            wasCutOut |= fields.text(1).equals("CUTTER");
        } else if ((fields.count() > 1 || fields.end(0) > fields.start(0))
                && (line.mayBeCut() && line.isBroken() || !readRecord(line, fields))) {
            line.awaitTurn();
            isCut = line.mayBeCut();
            if (!isCut) {
                builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
            }
        }
    }

    private void reportEnd(Lines lines) {
        // A tracer's last states reach the end that the header states. Cutting and filtering move it only a little.
        boolean endsEarly = backlog.size() > 0 && builder.latest() < NEARLY * header.end();
        if (endsEarly && !lines.isUnterminated() && !lines.isBroken()) {
            builder.damage()
                    .add(
                            Damage.Kind.CUT_SHORT,
                            () -> lines.position() + ", at " + Words.duration(builder.latest()) + " of the header's "
                                    + Words.duration(header.end()));
        }
        lines.reportEnd(!isCut && !endsEarly, builder.damage());
        if (backlog.size() == 0 && header.end() != Texts.INVALID) {
            builder.cover(0);
            builder.cover(header.end());
        }
    }

    /**
     * Tracers sort the records by their beginnings. The last one's instant may have more. Where clocks disagree, a
     * later message may be received still earlier; twice the most so far allows for a drift.
     */
    @Override
    public long horizon() {
        long last = Math.max(Long.MIN_VALUE + 1, ranges.lastTime());
        return last - 1 - Math.max(0, Math.min(2 * backwards.get(), last / Threshold.VASTLY));
    }

    @Override
    public boolean hasEnded() {
        return builder.latest() >= header.end() && ranges.lastTime() >= NEARLY * header.end();
    }

    @Override
    public void catchUp(Progress progress) throws TraceException {
        Threads threads = growth.orElseGet(() -> threadsOf(builder));
        growth = Optional.of(threads);
        try (Scratch room = scratch.temporary()) {
            Buckets order = backlog.sortByTime(
                    backlog.takeUpTo(horizon(), 2 * header.locations(), room), Backlog.AS_THEY_CAME, room);
            for (int location = 0; location < header.locations(); location++) {
                progress.count("Reading", location, header.locations());
                threads.replay(order, location, location).pause(horizon());
            }
        }
    }

    /** Gives the builder all of a file that does not grow. */
    void finish(Progress progress) throws IOException {
        Buckets order =
                backlog.sortByTime(backlog.byLane(2 * header.locations(), scratch), Backlog.AS_THEY_CAME, scratch);
        Fork.replay(
                builder,
                lane -> order.size(lane) + order.size(header.locations() + lane),
                (fork, own) -> {
                    Threads threads = threadsOf(fork.builder());
                    fork.forEach(
                            own,
                            (location, lane) ->
                                    threads.replay(order, lane, location).finish());
                },
                progress);
    }

    private Threads threadsOf(TraceBuilder into) {
        return new Threads(backlog, labels, communicators, builder.locations(), into, wasCutOut, () -> hasInnerLinks);
    }

    @Override
    public void close() {
        scratch.close();
    }

    /** Returns whether the line could be read. */
    private boolean readRecord(Line line, Fields fields) {
        long type = fields.integer(0);
        if (type == Texts.INVALID && fields.text(0).equalsIgnoreCase("c")) {
            line.awaitTurnToDefine();
            communicators.define(fields, header);
            return fields.count() >= 4;
        }
        if (type == Texts.INVALID && fields.text(0).equalsIgnoreCase("i")) {
            line.awaitTurnToDefine();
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
        int location = location(line, fields, 2);
        if (location == Header.NONE) {
            return true;
        }
        return type == 1
                ? readState(line, fields, location, time)
                : type == 2 ? readEvents(line, fields, location, time) : readMessage(line, fields, location, time);
    }

    private int location(Line line, Fields fields, int field) {
        int location = header.location(fields.integer(field), fields.integer(field + 1), fields.integer(field + 2));
        if (location == Header.NONE) {
            line.awaitTurn();
            builder.damage().add(Damage.Kind.UNDEFINED_REFERENCE);
        }
        return location;
    }

    private boolean readState(Line line, Fields fields, int location, long start) {
        long end = header.nanos(fields.integer(6));
        if (end < start || fields.integer(7) == Texts.INVALID) {
            return false;
        }
        line.event(start);
        line.cover(end);
        line.add(location, start, STATE, fields.integer(7), end);
        return true;
    }

    private boolean readEvents(Line line, Fields fields, int location, long time) {
        line.event(time);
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
                line.add(location, time, EVENT, type, communicators.id(fields.integer(2), value));
            } else if (Vocabulary.isCall(type) || Vocabulary.isDetail(type)) {
                line.add(location, time, EVENT, type, value);
            } else if (!Vocabulary.isIgnored(type)) {
                line.add(header.locations() + location, time, isHuge ? HUGE_READING : READING, type, value);
            }
            if (Vocabulary.isOfPolls(type)) {
                line.add(location, time, EVENT, type, value);
            }
        }
        return true;
    }

    /** The logical times are those of the calls that send and post. The receive ends once the message is there too. */
    private boolean readMessage(Line line, Fields fields, int sender, long sent) {
        long posted = header.nanos(fields.integer(11));
        long received = Math.max(posted, header.nanos(fields.integer(12)));
        if (received == Texts.INVALID || fields.integer(13) == Texts.INVALID || fields.integer(14) == Texts.INVALID) {
            return false;
        }
        int receiver = location(line, fields, 8);
        if (receiver != Header.NONE) {
            if (!hasInnerLinks
                    && builder.locations().rankOf(sender) == builder.locations().rankOf(receiver)) {
                line.awaitTurn();
                hasInnerLinks = true;
            }
            line.event(sent);
            line.cover(received);
            backwards.accumulate(sent - received);
            int tag = (int) fields.integer(14);
            long bytes = fields.integer(13);
            line.add(sender, sent, SEND, tag, bytes);
            line.add(receiver, received, RECEIVE, tag, bytes);
            line.add(posted != Texts.INVALID && posted < received ? receiver : -1, posted, POST, tag, bytes);
        }
        return true;
    }
}
