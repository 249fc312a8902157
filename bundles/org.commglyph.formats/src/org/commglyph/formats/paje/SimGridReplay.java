package org.commglyph.formats.paje;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Ranges;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.TraceException;

/** Repairs the defects of SMPI. */
final class SimGridReplay extends Replay {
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

    private final SimGrid trace;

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

    SimGridReplay(SimGrid trace, Ranges ranges, TraceBuilder builder) {
        super(ranges, trace.builder, builder);
        this.trace = trace;
        posts = builder.scratch().ints();
    }

    @Override
    void enter(int location, int row, boolean implies) throws TraceException {
        closeWait(location);
        hasSent.clear(location);
        super.enter(location, row, implies);
        if (builder.calls().role(location) == Role.RECEIVE) {
            int state = stateOf(location);
            states[state + COUNT] = backlog.second(row);
        }
    }

    @Override
    void recordWhatTheCallImplies(int location, int row) {
        if (builder.calls().role(location) == Role.IRECEIVE) {
            int post = builder.records().post(location, backlog.time(row));
            builder.amend().limit(post, room(backlog.second(row)));
            int last = stateOf(location) + LAST_POST;
            int place = posts.add(post);
            posts.add(hasWaited.get(location) ? NO_POST : (int) states[last]);
            states[last] = place;
            hasWaited.clear(location);
        } else {
            super.recordWhatTheCallImplies(location, row);
        }
    }

    private static long room(long count) {
        return count > 0 ? LARGEST_ELEMENT * Math.min(Integer.MAX_VALUE, count) : Messages.UNKNOWN_SIZE;
    }

    @Override
    void leave(int location, long time) {
        closeWait(location);
        if (builder.calls().role(location) == Role.WAIT || builder.calls().role(location) == Role.RECEIVE) {
            int state = stateOf(location);
            states[state + WAIT_END] = time;
        } else {
            close(location, time);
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

    private void closeWait(int location) {
        if (waitEnd(location) != NO_TIME) {
            long end = waitEnd(location);
            states[location * FIELDS + WAIT_END] = NO_TIME;
            close(location, end);
        }
    }

    /** Of doubled receives the first half is the lower layer's, which knows every sender. */
    private void close(int location, long time) {
        List<Receive> doubled = trace.writesTwice ? doubledReceives.remove(location) : null;
        if (doubled != null) {
            doubled.subList(0, (doubled.size() + 1) / 2).forEach(each -> receive(location, each));
        }
        super.leave(location, time);
    }

    @Override
    void performOwn(int location, int row, Row kind) {
        SimGridKey key =
                new SimGridKey((int) backlog.first(row), Row.numberOf(backlog, row), PairIds.first(backlog.first(row)));
        if (kind == Row.SMPI_SEND) {
            startLink(location, key, row);
        } else {
            endLink(location, key, backlog.time(row));
        }
    }

    private void startLink(int location, SimGridKey key, int row) {
        closeWait(location);
        Role role = builder.calls().role(location);
        if (hasSent.get(location) && (role == Role.ISEND || role == Role.SENDRECV)) {
            return;
        }
        hasSent.set(location);
        int firstId = role == Role.SENDRECV && trace.sendrecvNamesRanks
                ? 0
                : key.sender() - builder.locations().rankOf(location);
        int receiver = key.receiver() - firstId;
        boolean isPersistent = role == Role.START && !trace.writesTwice && firstId > 0;
        if (isPersistent) {
            // A persistent send turns its receiver into a process id twice, which takes the last rank out of range.
            // This undoes it only for MPI_COMM_WORLD.
            receiver = key.receiver() < 0 ? trace.hierarchy.namedRanks() - 1 : receiver - firstId;
        }
        if (key.receiver() < 0 && role != Role.START) {
            // It goes to MPI_PROC_NULL.
            return;
        }
        int send = builder.records()
                .send(
                        location,
                        backlog.time(row),
                        role.blocks(),
                        receiver,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        key.tag(),
                        backlog.second(row));
        if (isPersistent) {
            builder.amend().doubtReceiver(send);
        }
    }

    private void endLink(int location, SimGridKey key, long time) {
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
        int firstId = role == Role.SENDRECV && trace.sendrecvNamesRanks && !trace.writesTwice
                ? 0
                : key.receiver() - builder.locations().rankOf(location);
        Receive receive = new Receive(
                time,
                Math.max(TraceBuilder.ANY, key.sender() - firstId),
                key.tag(),
                room(role == Role.RECEIVE ? states[location * FIELDS + COUNT] : 0));
        if (role == Role.START) {
            // A persistent receive ends its link when it starts, and again when it completes.
            builder.records().post(location, time);
        } else if (trace.writesTwice && (role == Role.SENDRECV || role.waits() && role != Role.TEST)) {
            doubledReceives.computeIfAbsent(location, any -> new ArrayList<>()).add(receive);
        } else {
            receive(location, receive);
        }
    }

    private void receive(int location, Receive receive) {
        builder.records()
                .receive(
                        location,
                        receive.time,
                        receive.sender,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        receive.tag,
                        receive.room);
    }

    @Override
    void settle(long time) {
        IntStream.range(0, locations)
                .filter(location -> waitEnd(location) < time)
                .forEach(this::closeWait);
    }
}
