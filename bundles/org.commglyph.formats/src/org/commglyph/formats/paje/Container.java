package org.commglyph.formats.paje;

import java.util.Map;
import org.eclipse.jdt.annotation.Nullable;

/** A node of the trace's tree. It becomes a location once it has states or messages. */
public final class Container {
    static final int NONE = -1;

    final String name;
    final String type;
    final @Nullable Container parent;
    int rank = NONE;
    int location = NONE;
    /** The type of the states on {@link #location}. */
    @Nullable
    String stateType;
    /** Each further type of state has a stack of its own, and so a lane. */
    Map<String, Integer> lanes = Map.of();

    /** {@code type} is the name of its type. */
    public Container(String name, String type, @Nullable Container parent) {
        this.name = name;
        this.type = type;
        this.parent = parent;
    }

    public String name() {
        return name;
    }

    /** Its location in the builder, or {@link Samples#NONE} while it has none. */
    public int location() {
        return location;
    }
}
