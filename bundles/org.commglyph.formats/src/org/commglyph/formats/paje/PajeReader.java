package org.commglyph.formats.paje;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Names;
import org.commglyph.formats.io.TextFiles;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Series;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.eclipse.jdt.annotation.Nullable;

/** Reads the lines of a Paje file, resolves their names, and hands states and links to the {@link Producer}. */
final class PajeReader implements GrowingFormat.Reading {
    private final Path file;
    private final Producer producer;
    private final TraceBuilder builder;
    private final TimeUnit unit;
    private final Event event = new Event();
    /** The value of each variable, by container and type. */
    private final Map<List<Object>, Double> variables = new HashMap<>();

    private final Names<EventDefinition> definitions = new Names<>();
    private final Names<Type> types = new Names<>();
    private final Names<Container> containers = new Names<>();
    private @Nullable EventDefinition defining;
    private int typeCount;
    private int containerCount;
    private final Lookahead lookahead;

    PajeReader(Path file, Producer producer, TimeUnit unit, TraceBuilder builder) {
        this.unit = unit;
        this.file = file;
        this.producer = producer;
        this.builder = builder;
        lookahead = new Lookahead(definitions, containers, producer);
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
    public boolean catchUp() throws TraceException {
        producer.catchUp();
        return true;
    }

    @Override
    public void finish(TraceBuilder into, Progress progress) throws TraceException {
        producer.finish(into);
    }

    private void read(Lines lines) throws IOException {
        builder.damage().follow(lines::position);
        Fields fields = event.fields;
        boolean cut = false;
        while (lines.next()) {
            fields.split(lines);
            if (containerCount > Lookahead.MANY_CONTAINERS) {
                lookahead.pass(fields);
            }
            if (fields.startsWith(0, '%')) {
                readHeader();
            } else if (fields.count() > 0 && !fields.startsWith(0, '#')) {
                EventDefinition definition = definitions.get(fields, 0);
                cut = lines.isUnterminated() && (lines.isBroken() || definition == null || !definition.isWhole(fields));
                if (!cut && (definition == null || !readEvent(definition))) {
                    builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
                }
            }
        }
        if (lines.mayGrow()) {
            return;
        }
        if (containerCount == 0) {
            throw new TraceException(lines.position(), "the file ends before any container is created");
        }
        lines.reportEnd(!cut, builder.damage());
    }

    private void readHeader() throws TraceException {
        Fields fields = event.fields;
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
    private boolean readEvent(EventDefinition definition) throws TraceException {
        event.definition = definition;
        if (!definition.fits(event.fields)) {
            return false;
        }
        if (definition.place(Field.TIME) >= 0) {
            event.time = event.fields.scaled(definition.place(Field.TIME), unit.shift());
            if (event.time == Texts.INVALID) {
                return false;
            }
            builder.event(event.time);
        }
        switch (definition.kind()) {
            case DEFINE_CONTAINER_TYPE, DEFINE_STATE_TYPE, DEFINE_LINK_TYPE, DEFINE_EVENT_TYPE, DEFINE_VARIABLE_TYPE ->
                event.define(types, new Type(typeCount++, event.text(Field.NAME)));
            case DEFINE_ENTITY_VALUE -> event.define(type().values(), event.text(Field.NAME));
            case CREATE_CONTAINER -> createContainer();
            case DESTROY_CONTAINER ->
                producer.destroy(
                        container(definition.place(Field.NAME) < 0 ? Field.CONTAINER : Field.NAME), event.time);
            case SET_STATE, PUSH_STATE, POP_STATE, RESET_STATE -> changeState();
            case START_LINK, END_LINK -> producer.link(type(), container(Field.END_POINT), event);
            case NEW_EVENT -> {
                if (!producer.takesAsSend(container(Field.CONTAINER), event)) {
                    sample(type().name() + ": " + type().valueOf(event), Series.Kind.MARK, 0);
                }
            }
            case SET_VARIABLE, ADD_VARIABLE, SUB_VARIABLE -> {
                return changeVariable();
            }
            // Such as PajeTraceFile, whose file we do not follow.
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean changeVariable() throws TraceException {
        EventDefinition.Kind kind = event.definition.kind();
        double value = Texts.decimal(event.text(Field.VALUE));
        if (Double.isNaN(value)) {
            return false;
        }
        List<Object> variable = List.of(container(Field.CONTAINER), type().id());
        double before = kind == EventDefinition.Kind.SET_VARIABLE ? 0 : variables.getOrDefault(variable, 0.0);
        double after = kind == EventDefinition.Kind.SUB_VARIABLE ? before - value : before + value;
        variables.put(variable, after);
        sample(type().name(), Series.Kind.COUNTER, after);
        return true;
    }

    private void sample(String name, Series.Kind kind, double value) throws TraceException {
        Container container = container(Field.CONTAINER);
        int series = builder.samples()
                .define(
                        container.location == Container.NONE ? container.name + " " + name : name,
                        kind == Series.Kind.MARK ? "ns" : "",
                        kind);
        builder.samples().add(container.location, event.time, series, value);
    }

    private void createContainer() throws TraceException {
        Container container =
                new Container(event.text(Field.NAME), type().name(), event.find(Field.CONTAINER, containers));
        event.define(containers, container);
        containerCount++;
        producer.create(container);
    }

    private void changeState() throws TraceException {
        EventDefinition.Kind kind = event.definition.kind();
        Type type = type();
        int location = producer.hierarchy.locationOf(container(Field.CONTAINER), type.name());
        if (kind == EventDefinition.Kind.SET_STATE) {
            builder.calls().lastsUntilTheEnd(location);
        }
        if (kind == EventDefinition.Kind.POP_STATE) {
            producer.pop(location, event.time);
        } else if (kind != EventDefinition.Kind.PUSH_STATE) {
            producer.reset(location, event.time);
        }
        if (kind == EventDefinition.Kind.PUSH_STATE || kind == EventDefinition.Kind.SET_STATE) {
            producer.push(location, function(type), event);
        }
    }

    private int function(Type type) {
        Integer function = event.find(Field.VALUE, type.functions());
        if (function == null) {
            function =
                    builder.definitions().define(producer.name.function(event.text(Field.VALUE), type.valueOf(event)));
            type.functions().put(event.fields, event.place(Field.VALUE), function);
        }
        return function;
    }

    private Type type() {
        Type type = event.find(Field.TYPE, types);
        if (type == null) {
            type = new Type(typeCount++, event.text(Field.TYPE));
            defineOnFirstUse(Field.TYPE, types, type);
        }
        return type;
    }

    private Container container(Field field) throws TraceException {
        Container container = event.find(field, containers);
        if (container == null) {
            container = new Container(event.text(field), "", null);
            defineOnFirstUse(field, containers, container);
            producer.create(container);
        }
        return container;
    }

    /** Only the root type and the root container, both "0", need no definition. */
    private <T> void defineOnFirstUse(Field field, Names<T> names, T thing) {
        names.put(event.fields, event.place(field), thing);
        if (!event.text(field).equals("0")) {
            builder.damage().add(Damage.Kind.UNDEFINED_REFERENCE);
        }
    }
}
