package org.commglyph.formats.paje;

import org.commglyph.formats.io.Names;

/**
 * A type of containers, states or links.
 *
 * @param values the names of its values
 * @param functions the function that each value of a state stands for
 */
record Type(int id, String name, Names<String> values, Names<Integer> functions) {
    Type(int id, String name) {
        this(id, name, new Names<>(), new Names<>());
    }

    /** A value need not be defined. */
    String valueOf(Event event) {
        String defined = event.find(Field.VALUE, values);
        return defined == null ? event.text(Field.VALUE) : defined;
    }
}
