package org.commglyph.formats.paje;

import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.Names;
import org.commglyph.trace.Messages;
import org.eclipse.jdt.annotation.Nullable;

/** The line that is being read, seen through its definition. */
final class Event {
    final Fields fields = new Fields();
    EventDefinition definition = new EventDefinition("");
    /** Nanoseconds. */
    long time;

    int place(Field field) {
        return definition.place(field);
    }

    /** Empty if the event has no such field. */
    String text(Field field) {
        return fields.text(place(field));
    }

    <T> @Nullable T find(Field field, Names<T> names) {
        return place(field) < 0 ? null : names.get(fields, place(field));
    }

    <T> void define(Names<T> names, T value) {
        names.define(fields, place(Field.ALIAS), place(Field.NAME), value);
    }

    long size() {
        return Math.max(Messages.UNKNOWN_SIZE, fields.scaled(place(Field.SIZE), 0));
    }
}
