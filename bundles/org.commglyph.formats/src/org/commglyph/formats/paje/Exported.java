package org.commglyph.formats.paje;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Tracers;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.store.PairIds;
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

    private final Map<String, Integer> communicators = new ConcurrentHashMap<>();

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
        if (!text.matches("[1-9]\\d*/\\d{1,9}")) {
            return Definitions.UNKNOWN_COMMUNICATOR;
        }
        if (!communicators.containsKey(text)) {
            event.line.awaitTurn();
        }
        return communicators.computeIfAbsent(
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
    void push(int location, int function, Event event) {
        boolean isCollective = event.place(Field.COMMUNICATOR) >= 0;
        enter(isCollective ? Row.ENTER_BARE : Row.ENTER, location, function, event);
        if (function == Definitions.NONE) {
            return;
        }
        if (isCollective) {
            event.add(location, Row.COLLECTIVE, PairIds.pack(communicatorOf(event), peerOf(event)), event.size());
        }
        for (long left = Math.min(MOST_POSTS, event.fields.integer(event.place(Field.POSTS))); left > 0; left--) {
            event.add(location, Row.POST, 0, 0);
        }
    }

    @Override
    long detailOf(Event event) {
        return PairIds.pack(communicatorOf(event), factOf(event).ordinal());
    }

    @Override
    boolean takesAsSend(Container container, Event event) throws TraceException {
        if (event.place(Field.PEER) >= 0) {
            addEnd(locationOf(container, event), Row.SEND, peerOf(event), 0, event.text(Field.VALUE), event);
        }
        return event.place(Field.PEER) >= 0;
    }
}
