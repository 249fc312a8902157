package org.commglyph.formats.paje;

import java.util.BitSet;
import org.commglyph.formats.io.Names;
import org.commglyph.trace.text.TraceException;

/**
 * The containers that a file's lines name, and their locations. Among a million, a look at one misses the processor's
 * cache twice. So the locations of ranks whose aliases are numbers in a row are worked out, and not looked up.
 */
final class Containers {
    private final Producer producer;
    private final Names<Container> names = new Names<>();
    private boolean hasCreated;

    /** So many aliases from this one on are those of ranks, with the locations from 0 on. */
    private int firstAlias;

    private int inARow;

    /** The name of the first type of state, and the locations that have it. */
    private String usualType = "";

    private final BitSet haveUsualType = new BitSet();

    Containers(Producer producer) {
        this.producer = producer;
    }

    boolean hasCreated() {
        return hasCreated;
    }

    /** In the event's turn. */
    void create(Event event, Type type) throws TraceException {
        Container container = new Container(event.text(Field.NAME), type.name(), event.find(Field.CONTAINER, names));
        event.define(names, container);
        hasCreated = true;
        producer.create(container);
        int alias = Names.number(event.fields, event.place(event.place(Field.ALIAS) < 0 ? Field.NAME : Field.ALIAS));
        firstAlias = inARow == 0 ? alias : firstAlias;
        if (alias >= 0 && container.rank >= 0 && container.location == inARow && alias == firstAlias + inARow) {
            inARow++;
        } else if (alias >= firstAlias && alias < firstAlias + inARow) {
            inARow = alias - firstAlias;
        }
    }

    Container of(Event event, Field field) throws TraceException {
        Container container = event.find(field, names);
        if (container == null) {
            event.line.awaitTurn();
            container = new Container(event.text(field), "", null);
            event.defineOnFirstUse(field, names, container, producer.builder.damage());
            producer.create(container);
        }
        return container;
    }

    private int inRow(Event event, Field field) {
        int place = Names.number(event.fields, event.place(field)) - firstAlias;
        return place >= 0 && place < inARow ? place : Container.NONE;
    }

    /** Negative unless the container is a rank's, and has a location. */
    int locationOfRank(Event event, Field field) throws TraceException {
        int location = inRow(event, field);
        if (location >= 0) {
            return location;
        }
        Container container = of(event, field);
        return container.rank < 0 ? Container.NONE : container.location;
    }

    /** That of the states of one type on the event's container, which gets it when it is first needed. */
    int locationOf(Type type, Event event) throws TraceException {
        int location = inRow(event, Field.CONTAINER);
        if (location >= 0 && haveUsualType.get(location) && type.name().equals(usualType)) {
            return location;
        }
        Container container = of(event, Field.CONTAINER);
        if (type.name().equals(container.stateType)) {
            return container.location;
        }
        if (container.lanes.containsKey(type.name())) {
            return producer.hierarchy.locationOf(container, type.name());
        }
        event.line.awaitTurn();
        location = producer.hierarchy.locationOf(container, type.name());
        usualType = haveUsualType.isEmpty() ? type.name() : usualType;
        if (type.name().equals(usualType)) {
            haveUsualType.set(location);
        }
        return location;
    }
}
