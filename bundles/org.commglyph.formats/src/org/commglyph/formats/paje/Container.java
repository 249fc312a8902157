package org.commglyph.formats.paje;

import java.util.Map;
import org.eclipse.jdt.annotation.Nullable;

/** A node of the trace's tree. It becomes a location once it has states or messages. */
final class Container {
    static final int NONE = -1;

    final String name;
    final Type type;
    final @Nullable Container parent;
    int rank = NONE;
    int location = NONE;
    /** The type of the states on {@link #location}. */
    @Nullable
    Type stateType;
    /** Each further type of state has a stack of its own, and so a location. */
    Map<Integer, Integer> furtherLocations = Map.of();

    Container(String name, Type type, @Nullable Container parent) {
        this.name = name;
        this.type = type;
        this.parent = parent;
    }
}
