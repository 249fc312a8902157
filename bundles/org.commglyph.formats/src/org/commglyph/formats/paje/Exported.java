package org.commglyph.formats.paje;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Tracers;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.text.TraceException;

/**
 * Our own export. Its further fields keep what Paje has no words for, so that it has the original's patterns and
 * delays: a communicator as "id/size", a collective's root or a lost message's receiver as the peer, the receives that
 * an MPI_Start posts, and a {@link Fact}.
 */
public final class Exported extends Producer {
    /** A comment that begins so names the original's tracer. */
    public static final String TRACER = "# Recorded by ";

    /** More than one call has, and few enough that a spoiled number does no harm. */
    private static final int MOST_POSTS = 4096;

    /** What is known of a message's end. Exports keep these names. */
    public enum Fact {
        RECORDED,
        NONBLOCKING,
        INFERRED,
        INFERRED_SOURCE,
        /** The tracer left no call for it. */
        SILENT
    }

    /** One end of a link; its record is negative if it is silent. */
    private record Half(int record, int rank, Fact fact) {}

    private final Map<String, Half> halves = new HashMap<>();
    private final Map<String, Integer> communicators = new HashMap<>();

    Exported(String head, TraceBuilder builder) {
        super(PajeTracer.COMMGLYPH, builder);
        head.lines()
                .limit(2)
                .filter(line -> line.startsWith(TRACER))
                .forEach(line -> Tracers.describe(
                        builder,
                        builder.provenance().producer(),
                        builder.provenance().timeUnit(),
                        line.substring(TRACER.length())));
        if (head.lines().limit(2).anyMatch((TRACER + Provenance.CHARM)::equals)) {
            Purpose.defineIn(builder.definitions());
            Stream.of(Purpose.values()).forEach(each -> communicators.put(each.ordinal() + "/0", each.ordinal()));
        }
    }

    private int communicatorOf(Event event) {
        String text = event.text(Field.COMMUNICATOR);
        return !text.matches("[1-9]\\d*/\\d{1,9}")
                ? Definitions.UNKNOWN_COMMUNICATOR
                : communicators.computeIfAbsent(
                        text,
                        any -> builder.definitions()
                                .define(new Definitions.Communicator(
                                        "", Integer.parseInt(text.substring(text.indexOf('/') + 1)))));
    }

    private static int peerOf(Event event) {
        long peer = event.fields.integer(event.place(Field.PEER));
        return peer >= 0 && peer < TraceBuilder.MAX_LOCATIONS ? (int) peer : TraceBuilder.ANY;
    }

    private static Fact factOf(Event event) {
        String text = event.text(Field.FACT);
        return Stream.of(Fact.values())
                .filter(fact -> fact.name().equals(text))
                .findFirst()
                .orElse(Fact.RECORDED);
    }

    /** A field cannot be empty. */
    @Override
    String fileName(String recorded) {
        return recorded.equals("?") ? "" : recorded;
    }

    @Override
    void recordWhatTheCallImplies(int location, Event event) {
        if (event.place(Field.COMMUNICATOR) < 0) {
            super.recordWhatTheCallImplies(location, event);
            for (long left = Math.min(MOST_POSTS, event.fields.integer(event.place(Field.POSTS))); left > 0; left--) {
                builder.records().post(location, event.time);
            }
        } else {
            builder.amend()
                    .describeCollective(
                            builder.records().collective(location, event.time),
                            communicatorOf(event),
                            peerOf(event),
                            event.size());
        }
    }

    private int send(int location, Event event, int receiver) {
        Envelope envelope = Envelope.of(event.text(Field.VALUE));
        return builder.records()
                .send(
                        location,
                        event.time,
                        factOf(event) != Fact.NONBLOCKING,
                        receiver,
                        communicatorOf(event),
                        envelope.tag(),
                        envelope.bytes());
    }

    @Override
    boolean takesAsSend(Container container, Event event) throws TraceException {
        if (event.place(Field.PEER) >= 0) {
            send(hierarchy.locationOf(container), event, peerOf(event));
        }
        return event.place(Field.PEER) >= 0;
    }

    @Override
    void link(Type type, Container end, Event event) throws TraceException {

        int location = hierarchy.locationOf(end);
        boolean starts = event.definition.kind() == EventDefinition.Kind.START_LINK;
        Envelope envelope = Envelope.of(event.text(Field.VALUE));
        Fact fact = factOf(event);
        int record = fact == Fact.SILENT
                ? -1
                : starts
                        ? send(location, event, TraceBuilder.ANY)
                        : builder.records()
                                .receive(
                                        location,
                                        event.time,
                                        TraceBuilder.ANY,
                                        communicatorOf(event),
                                        envelope.tag(),
                                        envelope.bytes());
        Half own = new Half(record, builder.locations().rankOf(location), fact);
        Half other = halves.remove(!starts + event.text(Field.KEY));
        if (other == null) {
            halves.put(starts + event.text(Field.KEY), own);
        } else {
            join(starts ? own : other, starts ? other : own);
        }
    }

    private void join(Half send, Half receive) {
        if (send.record >= 0 && receive.record >= 0) {
            builder.amend().pair(send.record, receive.record);
            if (receive.fact != Fact.RECORDED) {
                builder.amend().doubt(receive.record, receive.fact == Fact.INFERRED);
            }
        } else if (Math.max(send.record, receive.record) >= 0) {
            builder.amend()
                    .implyOtherEnd(Math.max(send.record, receive.record), send.record < 0 ? send.rank : receive.rank);
        }
    }
}
