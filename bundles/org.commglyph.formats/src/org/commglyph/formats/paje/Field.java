package org.commglyph.formats.paje;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields of events that we read, each with its names in old and new versions of the format. */
enum Field {
    TIME("time"),
    ALIAS("alias"),
    NAME("name"),
    TYPE("type", "containertype", "entitytype"),
    CONTAINER("container"),
    VALUE("value"),
    /** The container at which a link starts or ends. */
    END_POINT("startcontainer", "endcontainer", "sourcecontainer", "destcontainer"),
    KEY("key"),
    SIZE("size"),
    FILE("fname"),
    LINE("lnumber"),
    /** These are only in our own exports; see {@link Exported}. */
    COMMUNICATOR("communicator"),
    PEER("peer"),
    POSTS("posts"),
    FACT("fact");

    private final List<String> names;

    Field(String... names) {
        this.names = List.of(names);
    }

    static Optional<Field> named(String name) {
        return Stream.of(values())
                .filter(field -> field.names.contains(name.toLowerCase(Locale.ROOT)))
                .findFirst();
    }
}
