package org.commglyph.formats.paje;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.formats.io.Fields;

/** What one %EventDef says: which event an id stands for, and where its fields are. */
final class EventDefinition {
    /** The events, each with the fields that it cannot do without. Those that define something come first. */
    enum Kind {
        DEFINE_CONTAINER_TYPE(Field.NAME),
        DEFINE_STATE_TYPE(Field.NAME),
        DEFINE_LINK_TYPE(Field.NAME),
        DEFINE_EVENT_TYPE(Field.NAME),
        DEFINE_VARIABLE_TYPE(Field.NAME),
        DEFINE_ENTITY_VALUE(Field.TYPE, Field.NAME),
        CREATE_CONTAINER(Field.TIME, Field.NAME),
        DESTROY_CONTAINER(Field.TIME),
        SET_STATE(Field.TIME, Field.TYPE, Field.CONTAINER, Field.VALUE),
        PUSH_STATE(Field.TIME, Field.TYPE, Field.CONTAINER, Field.VALUE),
        POP_STATE(Field.TIME, Field.TYPE, Field.CONTAINER),
        RESET_STATE(Field.TIME, Field.TYPE, Field.CONTAINER),
        START_LINK(Field.TIME, Field.TYPE, Field.END_POINT, Field.KEY),
        END_LINK(Field.TIME, Field.TYPE, Field.END_POINT, Field.KEY),
        NEW_EVENT(Field.TIME, Field.TYPE, Field.CONTAINER, Field.VALUE),
        SET_VARIABLE(Field.TIME, Field.TYPE, Field.CONTAINER, Field.VALUE),
        ADD_VARIABLE(Field.TIME, Field.TYPE, Field.CONTAINER, Field.VALUE),
        SUB_VARIABLE(Field.TIME, Field.TYPE, Field.CONTAINER, Field.VALUE),
        OTHER;

        private final List<Field> required;

        Kind(Field... required) {
            this.required = List.of(required);
        }

        boolean defines() {
            return compareTo(CREATE_CONTAINER) <= 0;
        }
    }

    private final Kind kind;
    /** Each field's place on the line, after the event's id at 0; or -1. */
    private final int[] places = new int[Field.values().length];

    private int declared;
    private int needed;

    EventDefinition(String name) {
        kind = Stream.of(Kind.values())
                .filter(each -> name.equalsIgnoreCase("Paje" + each.name().replace("_", "")))
                .findFirst()
                .orElse(Kind.OTHER);
        Arrays.fill(places, -1);
    }

    void addField(String name) {
        declared++;
        Field.named(name).filter(field -> place(field) < 0).ifPresent(field -> {
            places[field.ordinal()] = declared;
            needed = kind.required.contains(field) || field == Field.TIME ? declared : needed;
        });
    }

    Optional<Field> lacks() {
        return kind.required.stream().filter(field -> place(field) < 0).findFirst();
    }

    Kind kind() {
        return kind;
    }

    int place(Field field) {
        return places[field.ordinal()];
    }

    /** Whether a line has the fields that matter. SimGrid leaves out some that it declares, and adds others. */
    boolean fits(Fields line) {
        return line.count() > needed;
    }

    boolean isWhole(Fields line) {
        return line.count() > declared;
    }
}
