package org.commglyph.formats.paje;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.TraceException;
import org.commglyph.trace.build.TraceBuilder;

/**
 * What a Paje file's containers, states and links mean, which the format leaves to the program that wrote it. Unless a
 * subclass knows better, each container with states or links is a rank, and each link is a message.
 */
class Producer {
    static final int SECONDS = 9;

    final TraceBuilder builder;
    private final List<Container> located = new ArrayList<>();
    /** The links of which one half has been read: a send's record, or the complement of a receive's. */
    private final Map<String, Integer> halves = new HashMap<>();

    Producer(TraceBuilder builder) {
        this.builder = builder;
    }

    static Producer unknown(TraceBuilder builder) {
        builder.damage().add(Damage.Kind.ASSUMED_TIME_UNIT, () -> "times are read as seconds");
        return new Producer(builder);
    }

    /** The power of ten that turns the file's times into nanoseconds. */
    int timeShift() {
        return SECONDS;
    }

    /** A subclass may give the container its rank. */
    void create(Container container) throws TraceException {}

    final int locationOf(Container container) throws TraceException {
        if (container.location == Container.NONE) {
            container.location =
                    builder.addLocation(Math.max(0, container.rank), container.rank < 0 ? container.name : "");
            located.add(container);
        }
        return container.location;
    }

    final int locationOf(Container container, Type stateType) throws TraceException {
        if (container.stateType == null || container.stateType == stateType) {
            container.stateType = stateType;
            return locationOf(container);
        }
        if (!container.furtherLocations.containsKey(stateType.id())) {
            container.furtherLocations = new TreeMap<>(container.furtherLocations);
            container.furtherLocations.put(
                    stateType.id(), builder.addLocation(Math.max(0, container.rank), stateType.name()));
        }
        return container.furtherLocations.getOrDefault(stateType.id(), container.location);
    }

    void push(int location, int function, Event event) throws TraceException {
        enter(location, event.time, function, Definitions.NONE);
    }

    /** Paje has no records for posts and collectives, so the calls stand for them. */
    final void enter(int location, long time, int function, int line) throws TraceException {
        builder.enter(location, time, function, line);
        if (builder.role(location) == Role.IRECEIVE) {
            builder.post(location, time);
        } else if (builder.role(location) == Role.COLLECTIVE) {
            builder.collective(location, time, Definitions.UNKNOWN_COMMUNICATOR);
        }
    }

    void pop(int location, long time) {
        builder.leave(location, time, TraceBuilder.ANY);
    }

    void reset(int location, long time) {
        builder.leaveAll(location, time);
    }

    final void destroy(Container container, long time) {
        if (container.location != Container.NONE) {
            reset(container.location, time);
            container.furtherLocations.values().forEach(location -> reset(location, time));
        }
    }

    /** Pairs a link's halves by their type and key. Either may come first. */
    void link(Type type, Container end, Event event) throws TraceException {
        int location = locationOf(end);
        boolean starts = event.definition.kind() == EventDefinition.Kind.START_LINK;
        int half = starts
                ? builder.send(
                        location,
                        event.time,
                        isBlocking(location),
                        TraceBuilder.ANY,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        Messages.UNKNOWN_TAG,
                        event.size())
                : ~builder.receive(
                        location,
                        event.time,
                        TraceBuilder.ANY,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        Messages.UNKNOWN_TAG,
                        event.size());
        String key = type.id() + " " + event.text(Field.CONTAINER) + " " + event.text(Field.KEY);
        Integer other = halves.put(key, half);
        if (other != null && other < 0 == starts) {
            halves.remove(key);
            builder.pair(starts ? half : other, starts ? ~other : ~half);
        }
    }

    final boolean isBlocking(int location) {
        return builder.role(location) != Role.ISEND && builder.role(location) != Role.START;
    }

    /** Numbers the containers that have no rank, after those that have. */
    void finish() throws TraceException {
        int next =
                1 + located.stream().mapToInt(container -> container.rank).max().orElse(Container.NONE);
        for (Container container : located) {
            int rank = container.rank < 0 ? next++ : container.rank;
            builder.setRank(container.location, rank);
            for (int location : container.furtherLocations.values()) {
                builder.setRank(location, rank);
            }
        }
    }
}
