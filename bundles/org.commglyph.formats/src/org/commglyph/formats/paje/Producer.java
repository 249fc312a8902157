package org.commglyph.formats.paje;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Names;
import org.commglyph.formats.io.Ranges;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.TraceException;

/** Makes {@link Row}s of a Paje file's states and links. A subclass knows the program that wrote them. */
class Producer {
    final TraceBuilder builder;
    final PajeTracer name;
    final Hierarchy hierarchy;
    /** By their keys, the rows of the links of which one end has been read. */
    private final Long2IntOpenHashMap halves = new Long2IntOpenHashMap();

    /** A source file, and the id of each of its lines. */
    private record SourceFile(String name, Int2IntOpenHashMap lines) {}

    private final Names<SourceFile> files = new Names<>();

    Producer(PajeTracer name, TraceBuilder builder) {
        this.name = name;
        this.builder = builder;
        hierarchy = new Hierarchy(builder, name);
    }

    void create(Container container) throws TraceException {
        hierarchy.declare(container);
    }

    /** The location of a container, which it gets when it is first needed. */
    final int locationOf(Container container, Event event) throws TraceException {
        if (container.location == Container.NONE) {
            event.line.awaitTurn();
        }
        return hierarchy.locationOf(container);
    }

    void push(int location, int function, Event event) {
        enter(Row.ENTER, location, function, event);
    }

    final void enter(Row row, int location, int function, Event event) {
        event.add(
                location,
                row,
                PairIds.pack(function, function == Definitions.NONE ? Definitions.NONE : line(event)),
                event.size());
    }

    /** Takes a point event if it stands for a send, and says whether it does. */
    boolean takesAsSend(Container container, Event event) throws TraceException {
        return false;
    }

    private int line(Event event) {
        SourceFile file = files.get(event.fields, event.place(Field.FILE));
        if (file == null) {
            event.line.awaitTurn();
            file = new SourceFile(fileName(event.text(Field.FILE)), new Int2IntOpenHashMap());
            files.put(event.fields, event.place(Field.FILE), file);
        }
        long recorded = event.fields.integer(event.place(Field.LINE));
        int line = recorded == (int) recorded ? (int) Math.max(0, recorded) : 0;
        int id = file.lines.get(line);
        if (id == Definitions.NONE && !file.name.isEmpty()) {
            event.line.awaitTurn();
            id = builder.definitions().define(new SourceLine(file.name, line));
            file.lines.put(line, id);
        }
        return id;
    }

    String fileName(String recorded) {
        return recorded;
    }

    /** In the event's turn. */
    final void destroy(Container container, Event event) {
        hierarchy.destroy(container);
        if (container.location != Container.NONE) {
            event.add(container.location, Row.END, 0, 0);
            container.lanes.values().forEach(location -> event.add(location, Row.RESET, 0, 0));
        }
    }

    /** A link's ends belong together by their type, container and key. Either may come first. */
    void link(Type type, Containers containers, Event event) throws TraceException {
        Container end = containers.of(event, Field.END_POINT);
        String value = type.valueOf(event);
        if (name.isMessage(type.name(), value)) {
            boolean starts = event.definition.kind() == EventDefinition.Kind.START_LINK;
            addEnd(
                    locationOf(end, event),
                    starts ? Row.SEND : Row.RECEIVE,
                    TraceBuilder.ANY,
                    event.hash(event.hash(type.id(), Field.CONTAINER), Field.KEY),
                    value,
                    event);
        }
    }

    final void addEnd(int location, Row row, int peer, long key, String value, Event event) {
        Envelope envelope = Envelope.of(value);
        event.add(-1, Row.DETAIL, key, detailOf(event));
        event.add(location, row, PairIds.pack(envelope.tag(), peer), Math.max(event.size(), envelope.bytes()));
    }

    /** See {@link Row#DETAIL}. */
    long detailOf(Event event) {
        return PairIds.pack(Definitions.UNKNOWN_COMMUNICATOR, -1);
    }

    /** Does what needs the file's order, for the rows from one on: it pairs the ends of links. */
    void survey(Backlog backlog, int from) {
        for (int row = from + 1; row < backlog.size(); row++) {
            if (Row.of(backlog, row - 1) == Row.DETAIL) {
                long key = backlog.first(row - 1);
                backlog.setFirst(row - 1, -1);
                // No end is row 0, which stands for none here.
                int other = (int) backlog.first(row) == TraceBuilder.ANY ? halves.put(key, row) : 0;
                if (other > 0 && backlog.kind(other) != backlog.kind(row)) {
                    halves.remove(key);
                    backlog.setFirst(row - 1, other);
                    backlog.setFirst(other - 1, row);
                }
            }
        }
    }

    /** {@code into} is the builder, or a fork of it. */
    Replay replay(Ranges ranges, TraceBuilder into) {
        return new Replay(ranges, builder, into);
    }
}
