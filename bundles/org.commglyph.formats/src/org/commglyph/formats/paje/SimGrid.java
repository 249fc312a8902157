package org.commglyph.formats.paje;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.text.TraceException;

/** SimGrid's traces, and the repair of SMPI's defects. Ranks are the containers "rank-N". */
final class SimGrid extends Producer {

    private static final Pattern VERSION = Pattern.compile("SimGrid-(\\d{1,4})\\.(\\d{1,4})");
    private static final Pattern INTERNALS = Pattern.compile("(?i)tracing/smpi/internals:(yes|on|true|1)");

    /** A Fortran file's name is not terminated, so stray bytes may follow it. */
    private static final Pattern STRAY_BYTES =
            Pattern.compile("(?is)(?<=\\.f|\\.f\\d\\d|\\.for)(?!\\d\\d)\\w{0,7}[^\\w./ -][^/]{0,7}$");

    private static final long NO_TIME = Long.MIN_VALUE;
    private static final int NO_POST = -1;

    private static final int WAIT_END = 0;
    private static final int COUNT = 1;
    private static final int LAST_POST = 2;
    private static final int FIELDS = 3;

    /** The bytes of the largest predefined type. A state counts elements of those, and bytes of the others. */
    private static final long LARGEST_ELEMENT = 32;

    /** @param room at most so many bytes fit into it; negative if that is not known */
    private record Receive(long time, int sender, int tag, long room) {}

    /** Since 3.30 a Sendrecv names its peer by rank, where all other keys have process ids. */
    private final boolean sendrecvNamesRanks;
    /** With tracing/smpi/internals, MPI's own calls and the layer under them both write most messages. */
    private boolean writesTwice;

    /**
     * The fields of each location: when its MPI_Wait or MPI_Recv ended, which is kept open since its message may come
     * after that; what its MPI_Recv says of its size; and the last of its latest posts in a row, in {@link #posts}.
     */
    private long[] states = {};

    /** Each post's record, and then the place of the one before it in its row. */
    private final IntColumn posts;

    private final BitSet hasWaited = new BitSet();
    private final BitSet hasSent = new BitSet();
    private int locations;
    private final Map<Integer, List<Receive>> doubledReceives = new HashMap<>();

    SimGrid(String head, TraceBuilder builder) {
        super(PajeTracer.SIMGRID, builder);
        posts = builder.newInts();
        Matcher version = VERSION.matcher(head);
        sendrecvNamesRanks =
                !version.find() || Integer.parseInt(version.group(1)) * 100 + Integer.parseInt(version.group(2)) >= 330;
        writesTwice = INTERNALS.matcher(head).find();
        // A Sendrecv with MPI_PROC_NULL on one side leaves neither a state nor a link.
        builder.allowFor(Habit.SILENT_SENDRECVS);
    }

    @Override
    void create(Container container) throws TraceException {
        super.create(container);
        if (container.rank >= 0) {
            hierarchy.locationOf(container);
        }
    }

    @Override
    void push(int location, int function, Event event) throws TraceException {
        closeWait(location);
        hasSent.clear(location);
        super.push(location, function, event);
        if (builder.calls().role(location) == Role.RECEIVE) {
            int state = stateOf(location);
            states[state + COUNT] = event.size();
        }
    }

    @Override
    void recordWhatTheCallImplies(int location, Event event) {
        if (builder.calls().role(location) == Role.IRECEIVE) {
            int post = builder.records().post(location, event.time);
            builder.amend().limit(post, room(event.size()));
            int last = stateOf(location) + LAST_POST;
            int place = posts.add(post);
            posts.add(hasWaited.get(location) ? NO_POST : (int) states[last]);
            states[last] = place;
            hasWaited.clear(location);
        } else {
            super.recordWhatTheCallImplies(location, event);
        }
    }

    private static long room(long count) {
        return count > 0 ? LARGEST_ELEMENT * Math.min(Integer.MAX_VALUE, count) : Messages.UNKNOWN_SIZE;
    }

    @Override
    String fileName(String recorded) {
        return STRAY_BYTES.matcher(recorded).replaceFirst("");
    }

    @Override
    void pop(int location, long time) {
        closeWait(location);
        if (builder.calls().role(location) == Role.WAIT || builder.calls().role(location) == Role.RECEIVE) {
            int state = stateOf(location);
            states[state + WAIT_END] = time;
        } else {
            leave(location, time);
        }
    }

    @Override
    void reset(int location, long time) {
        closeWait(location);
        super.reset(location, time);
    }

    @Override
    void end(int location, long time) {
        closeWait(location);
        super.end(location, time);
    }

    private long waitEnd(int location) {
        return location < locations ? states[location * FIELDS + WAIT_END] : NO_TIME;
    }

    /** Where a location's fields begin. It may replace the array. */
    private int stateOf(int location) {
        for (; locations <= location; locations++) {
            states = LongArrays.grow(states, (locations + 1) * FIELDS);
            states[locations * FIELDS + WAIT_END] = NO_TIME;
            states[locations * FIELDS + LAST_POST] = NO_POST;
        }
        return location * FIELDS;
    }

    @Override
    long touch(int location) {
        return super.touch(location) + waitEnd(location);
    }

    private void closeWait(int location) {
        if (waitEnd(location) != NO_TIME) {
            long end = waitEnd(location);
            states[location * FIELDS + WAIT_END] = NO_TIME;
            leave(location, end);
        }
    }

    private void leave(int location, long time) {
        leave(location, time, builder);
        if (writesTwice) {
            doubledReceives.remove(location);
        }
    }

    /** Of doubled receives the first half is the lower layer's, which knows every sender. */
    private void leave(int location, long time, TraceBuilder into) {
        List<Receive> doubled = writesTwice ? doubledReceives.get(location) : null;
        if (doubled != null) {
            doubled.subList(0, (doubled.size() + 1) / 2).forEach(each -> receive(location, each, into));
        }
        into.calls().leave(location, time, TraceBuilder.ANY);
    }

    @Override
    void link(Type type, Container end, Event event) throws TraceException {
        if (end.rank < 0 || !type.name().equalsIgnoreCase("MPI_LINK")) {
            super.link(type, end, event);
            return;
        }
        SimGridKey key = SimGridKey.of(event);
        if (key == null) {
            // It names no ranks, but may pair as any other link's does.
            super.link(type, end, event);
        } else if (key.isInternal()) {
            writesTwice = true;
        } else if (event.definition.kind() == EventDefinition.Kind.START_LINK) {
            startLink(end, key, event);
        } else {
            endLink(end, key, event.time);
        }
    }

    private void startLink(Container sender, SimGridKey key, Event event) {
        int location = sender.location;
        closeWait(location);
        Role role = builder.calls().role(location);
        if (hasSent.get(location) && (role == Role.ISEND || role == Role.SENDRECV)) {
            writesTwice = true;
            return;
        }
        hasSent.set(location);
        int firstId = role == Role.SENDRECV && sendrecvNamesRanks ? 0 : key.sender() - sender.rank;
        int receiver = key.receiver() - firstId;
        boolean isPersistent = role == Role.START && !writesTwice && firstId > 0;
        if (isPersistent) {
            // A persistent send turns its receiver into a process id twice, which takes the last rank out of range.
            // This undoes it only for MPI_COMM_WORLD.
            receiver = key.receiver() < 0 ? hierarchy.namedRanks() - 1 : receiver - firstId;
        }
        if (key.receiver() < 0 && role != Role.START) {
            // It goes to MPI_PROC_NULL.
            return;
        }
        int send = builder.records()
                .send(
                        location,
                        event.time,
                        role.blocks(),
                        receiver,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        key.tag(),
                        event.size());
        if (isPersistent) {
            builder.amend().doubtReceiver(send);
        }
    }

    private void endLink(Container receiver, SimGridKey key, long time) {
        int location = receiver.location;
        if (time != waitEnd(location)) {
            closeWait(location);
        }
        Role role = builder.calls().role(location);
        hasWaited.set(location);
        if (key.isFromNobody()) {
            // Which of the posts in a row it was is not recorded, and changes no match.
            int last = stateOf(location) + LAST_POST;
            if (role.waits() && states[last] != NO_POST) {
                builder.amend().cancel(posts.get((int) states[last]));
                states[last] = posts.get((int) states[last] + 1);
            }
            return;
        }
        int firstId = role == Role.SENDRECV && sendrecvNamesRanks && !writesTwice ? 0 : key.receiver() - receiver.rank;
        Receive receive = new Receive(
                time,
                Math.max(TraceBuilder.ANY, key.sender() - firstId),
                key.tag(),
                room(role == Role.RECEIVE ? states[location * FIELDS + COUNT] : 0));
        if (role == Role.START) {
            // A persistent receive ends its link when it starts, and again when it completes.
            builder.records().post(location, time);
        } else if (writesTwice && (role == Role.SENDRECV || role.waits() && role != Role.TEST)) {
            doubledReceives.computeIfAbsent(location, any -> new ArrayList<>()).add(receive);
        } else {
            receive(location, receive, builder);
        }
    }

    private static void receive(int location, Receive receive, TraceBuilder into) {
        into.records()
                .receive(
                        location,
                        receive.time,
                        receive.sender,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        receive.tag,
                        receive.room);
    }

    @Override
    void catchUp() throws TraceException {
        IntStream.range(0, locations)
                .filter(location -> waitEnd(location) < builder.latest())
                .forEach(this::closeWait);
        super.catchUp();
    }

    @Override
    void finish(TraceBuilder into) throws TraceException {
        IntStream.range(0, locations)
                .filter(location -> waitEnd(location) != NO_TIME)
                .forEach(location -> leave(location, waitEnd(location), into));
        super.finish(into);
    }
}
