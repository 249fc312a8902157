package org.commglyph.formats.paje;

import it.unimi.dsi.fastutil.HashCommon;
import org.commglyph.builder.DamageLog;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.Line;
import org.commglyph.formats.io.Names;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.eclipse.jdt.annotation.Nullable;

/** The line that is being read, seen through its definition. */
final class Event {
    final Line line;
    final Fields fields;
    final EventDefinition definition;
    /** Nanoseconds. */
    long time;

    Event(Line line, Fields fields, EventDefinition definition) {
        this.line = line;
        this.fields = fields;
        this.definition = definition;
    }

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

    /** Only the root type and the root container, both "0", need no definition. */
    <T> void defineOnFirstUse(Field field, Names<T> names, T value, DamageLog damage) {
        names.put(fields, place(field), value);
        if (!text(field).equals("0")) {
            damage.add(Damage.Kind.UNDEFINED_REFERENCE);
        }
    }

    void add(int location, Row row, long first, long second) {
        line.add(location, time, row.ordinal(), first, second);
    }

    /** Continues a hash with a field's bytes. */
    long hash(long seed, Field field) {
        long hash = seed;
        for (int at = fields.start(place(field)); at < fields.end(place(field)); at++) {
            hash = HashCommon.mix(hash + fields.bytes()[at]);
        }
        return HashCommon.murmurHash3(hash + 1);
    }

    long size() {
        return Math.max(Messages.UNKNOWN_SIZE, fields.scaled(place(Field.SIZE), 0));
    }
}
