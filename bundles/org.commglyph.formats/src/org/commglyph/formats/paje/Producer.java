package org.commglyph.formats.paje;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Names;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.text.TraceException;

/** What a Paje file's states and links mean. A subclass repairs the defects of the program that wrote them. */
class Producer {
    final TraceBuilder builder;
    final PajeTracer name;
    final Hierarchy hierarchy;
    /** The links of which one half has been read: a send's record, or the complement of a receive's. */
    private final Map<String, Integer> halves = new HashMap<>();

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

    void push(int location, int function, Event event) throws TraceException {
        if (function != Definitions.NONE) {
            builder.calls().enter(location, event.time, function, line(event));
            recordWhatTheCallImplies(location, event);
        }
    }

    void recordWhatTheCallImplies(int location, Event event) {
        builder.records().recordWhatTheCallImplies(location, event.time);
    }

    /** Records a point event if it stands for a send, and says whether it does. */
    boolean takesAsSend(Container container, Event event) throws TraceException {
        return false;
    }

    private int line(Event event) {
        SourceFile file = files.get(event.fields, event.place(Field.FILE));
        if (file == null) {
            file = new SourceFile(fileName(event.text(Field.FILE)), new Int2IntOpenHashMap());
            files.put(event.fields, event.place(Field.FILE), file);
        }
        long recorded = event.fields.integer(event.place(Field.LINE));
        int line = recorded == (int) recorded ? (int) Math.max(0, recorded) : 0;
        int id = file.lines.get(line);
        if (id == Definitions.NONE && !file.name.isEmpty()) {
            id = builder.definitions().define(new SourceLine(file.name, line));
            file.lines.put(line, id);
        }
        return id;
    }

    /** Reads some of what is kept of a location. */
    long touch(int location) {
        return builder.calls().touch(location);
    }

    String fileName(String recorded) {
        return recorded;
    }

    void pop(int location, long time) {
        builder.calls().leave(location, time, TraceBuilder.ANY);
    }

    void reset(int location, long time) {
        builder.calls().leaveAll(location, time);
    }

    /** A rank that ends in an MPI call has not come out of it. */
    void end(int location, long time) {
        if (builder.calls().role(location).isMpi()) {
            builder.calls().abandon(location, time);
        }
        reset(location, time);
    }

    final void destroy(Container container, long time) {
        hierarchy.destroy(container);
        if (container.location != Container.NONE) {
            end(container.location, time);
            container.lanes.values().forEach(location -> reset(location, time));
        }
    }

    /** Pairs a link's halves by their type, container and key. Either may come first. */
    void link(Type type, Container end, Event event) throws TraceException {
        String value = type.valueOf(event);
        if (!name.isMessage(type.name(), value)) {
            return;
        }
        int location = hierarchy.locationOf(end);
        Envelope envelope = Envelope.of(value);
        long bytes = Math.max(event.size(), envelope.bytes());
        boolean starts = event.definition.kind() == EventDefinition.Kind.START_LINK;
        int half = starts
                ? builder.records()
                        .send(
                                location,
                                event.time,
                                builder.calls().role(location).blocks(),
                                TraceBuilder.ANY,
                                Definitions.UNKNOWN_COMMUNICATOR,
                                envelope.tag(),
                                bytes)
                : ~builder.records()
                        .receive(
                                location,
                                event.time,
                                TraceBuilder.ANY,
                                Definitions.UNKNOWN_COMMUNICATOR,
                                envelope.tag(),
                                bytes);
        String key = type.id() + " " + event.text(Field.CONTAINER) + " " + event.text(Field.KEY);
        Integer other = halves.put(key, half);
        if (other != null && other < 0 == starts) {
            halves.remove(key);
            builder.amend().pair(starts ? half : other, starts ? ~other : ~half);
        }
    }

    /** Hands over what no later line can change. */
    void catchUp() throws TraceException {
        hierarchy.finish(builder);
    }

    /** Hands over what has been held back, and keeps it too. */
    void finish(TraceBuilder into) throws TraceException {
        hierarchy.finish(into);
    }
}
