package org.commglyph.formats.paje;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.commglyph.builder.Fork;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.Line;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Names;
import org.commglyph.formats.io.Ranges;
import org.commglyph.formats.io.TextFiles;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.eclipse.jdt.annotation.Nullable;

/** Reads the lines of a Paje file, resolves their names, and hands states and links to the {@link Producer}. */
final class PajeReader implements GrowingFormat.Reading {
    private final Path file;
    private final Producer producer;
    private final TraceBuilder builder;
    private final TimeUnit unit;
    private final Ranges ranges;
    private final Containers containers;
    private final Variables variables = new Variables();

    private final Names<EventDefinition> definitions = new Names<>();
    private final Names<Type> types = new Names<>();

    private @Nullable EventDefinition defining;
    private int typeCount;

    private boolean isCut;

    /** Of a file that grows, what gives the builder its rows, and the first that it has not had. */
    private Optional<Replay> growth = Optional.empty();

    private int firstNew;

    PajeReader(Path file, Producer producer, TimeUnit unit, TraceBuilder builder) {
        this.unit = unit;
        this.file = file;
        this.producer = producer;
        this.builder = builder;
        containers = new Containers(producer);
        ranges = new Ranges(builder, builder.scratch(), this::read);
    }

    @Override
    public void advance(TextFiles files, Progress progress) throws IOException {
        files.read(file, progress, this::read);
    }

    @Override
    public long horizon() {
        return builder.latest();
    }

    @Override
    public boolean hasEnded() {
        return producer.hierarchy.isOver();
    }

    @Override
    public void catchUp(Progress progress) throws TraceException {
        producer.hierarchy.finish();
        Replay replay = growth.orElseGet(() -> producer.replay(ranges, builder));
        growth = Optional.of(replay);
        builder.damage().follow(replay::position);
        Backlog backlog = ranges.backlog();
        for (; firstNew < backlog.size(); firstNew++) {
            progress.count("Reading", firstNew, backlog.size());
            if (backlog.lane(firstNew) >= 0) {
                replay.perform(firstNew, backlog.lane(firstNew));
            }
        }
        replay.settle(horizon());
    }

    /** Gives the builder all of a file that does not grow. */
    void finish(Progress progress) throws IOException {
        producer.hierarchy.finish();
        Buckets rows = ranges.backlog().byLane(producer.hierarchy.locations(), builder.scratch());
        Fork.replay(
                builder,
                rows::size,
                (fork, own) -> {
                    Replay replay = producer.replay(ranges, fork.builder());
                    fork.builder().damage().follow(replay::position);
                    fork.forEach(own, (location, lane) -> {
                        for (int place = rows.start(lane); place < rows.end(lane); ) {
                            for (int row : ranges.backlog().fetch(rows, lane, place)) {
                                replay.perform(row, location);
                                place++;
                            }
                        }
                    });
                    replay.settle(Long.MAX_VALUE);
                },
                progress);
    }

    private void read(Lines lines) throws IOException {
        int from = ranges.backlog().size();
        ranges.read(lines);
        producer.survey(ranges.backlog(), from);
        variables.survey(ranges.backlog(), from, builder.samples());
        if (lines.mayGrow()) {
            return;
        }
        if (!containers.hasCreated()) {
            throw new TraceException(lines.position(), "the file ends before any container is created");
        }
        lines.reportEnd(!isCut, builder.damage());
    }

    private void read(Line line) throws TraceException {
        Fields fields = line.split(Fields.BLANKS);
        if (fields.startsWith(0, '%')) {
            line.awaitTurnToDefine();
            readHeader(fields);
        } else if (fields.count() > 0 && !fields.startsWith(0, '#')) {
            EventDefinition definition = definitions.get(fields, 0);
            if (line.mayBeCut() && (line.isBroken() || definition == null || !definition.isWhole(fields))) {
                isCut = true;
            } else if (definition == null || !readEvent(new Event(line, fields, definition))) {
                line.awaitTurn();
                builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
            }
        }
    }

    private void readHeader(Fields fields) throws TraceException {
        int first = fields.text(0).equals("%") ? 1 : 0;
        String word = fields.text(first).replace("%", "");
        EventDefinition current = defining;
        if (word.equalsIgnoreCase("EventDef")) {
            current = new EventDefinition(fields.text(first + 1));
            definitions.put(fields, first + 2, current);
            defining = current;
        } else if (current != null && word.equalsIgnoreCase("EndEventDef")) {
            Optional<Field> lacking = current.lacks();
            if (lacking.isPresent()) {
                throw new TraceException(
                        builder.damage().position(),
                        "the event's definition lacks the field "
                                + lacking.get().name().toLowerCase(Locale.ROOT));
            }
            defining = null;
        } else if (current != null && !word.isEmpty()) {
            current.addField(word);
        }
    }

    /** Returns whether the line could be read. */
    private boolean readEvent(Event event) throws TraceException {
        EventDefinition definition = event.definition;
        if (!definition.fits(event.fields)) {
            return false;
        }
        if (definition.place(Field.TIME) >= 0) {
            event.time = event.fields.scaled(definition.place(Field.TIME), unit.shift());
            if (event.time == Texts.INVALID) {
                return false;
            }
            event.line.event(event.time);
        }
        if (definition.kind().defines()) {
            event.line.awaitTurnToDefine();
        }
        switch (definition.kind()) {
            case DEFINE_CONTAINER_TYPE, DEFINE_STATE_TYPE, DEFINE_LINK_TYPE, DEFINE_EVENT_TYPE, DEFINE_VARIABLE_TYPE ->
                event.define(types, new Type(typeCount++, event.text(Field.NAME)));
            case DEFINE_ENTITY_VALUE -> event.define(type(event).values(), event.text(Field.NAME));
            case CREATE_CONTAINER -> containers.create(event, type(event));
            case DESTROY_CONTAINER -> {
                event.line.awaitTurn();
                producer.destroy(
                        containers.of(event, definition.place(Field.NAME) < 0 ? Field.CONTAINER : Field.NAME), event);
            }
            case SET_STATE, PUSH_STATE, POP_STATE, RESET_STATE -> changeState(event);
            case START_LINK, END_LINK -> producer.link(type(event), containers, event);
            case NEW_EVENT -> {
                Container container = containers.of(event, Field.CONTAINER);
                if (!producer.takesAsSend(container, event)) {
                    variables.mark(container, type(event), event);
                }
            }
            case SET_VARIABLE, ADD_VARIABLE, SUB_VARIABLE -> {
                return variables.change(containers.of(event, Field.CONTAINER), type(event), event);
            }
            // Such as PajeTraceFile, whose file we do not follow.
            default -> {
                return false;
            }
        }
        return true;
    }

    private void changeState(Event event) throws TraceException {
        EventDefinition.Kind kind = event.definition.kind();
        Type type = type(event);
        int location = containers.locationOf(type, event);
        if (kind != EventDefinition.Kind.PUSH_STATE) {
            event.add(
                    location,
                    kind == EventDefinition.Kind.POP_STATE
                            ? Row.LEAVE
                            : kind == EventDefinition.Kind.SET_STATE ? Row.SET : Row.RESET,
                    0,
                    0);
        }
        if (kind == EventDefinition.Kind.PUSH_STATE || kind == EventDefinition.Kind.SET_STATE) {
            producer.push(location, function(type, event), event);
        }
    }

    private int function(Type type, Event event) {
        Integer function = event.find(Field.VALUE, type.functions());
        if (function == null) {
            event.line.awaitTurn();
            function =
                    builder.definitions().define(producer.name.function(event.text(Field.VALUE), type.valueOf(event)));
            type.functions().put(event.fields, event.place(Field.VALUE), function);
        }
        return function;
    }

    private Type type(Event event) {
        Type type = event.find(Field.TYPE, types);
        if (type == null) {
            event.line.awaitTurn();
            type = new Type(typeCount++, event.text(Field.TYPE));
            event.defineOnFirstUse(Field.TYPE, types, type, builder.damage());
        }
        return type;
    }
}
