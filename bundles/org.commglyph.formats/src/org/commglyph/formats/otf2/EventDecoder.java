package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.build.TraceBuilder;
import org.commglyph.trace.text.TraceException;

/** Decodes one location's events. */
final class EventDecoder {
    private static final int TIMESTAMP = 5;
    private static final int ATTRIBUTE_LIST = 6;
    private static final int ENTER = 12;
    private static final int LEAVE = 13;
    private static final int MPI_SEND = 14;
    private static final int MPI_ISEND = 15;
    private static final int MPI_ISEND_COMPLETE = 16;
    private static final int MPI_IRECV_REQUEST = 17;
    private static final int MPI_RECV = 18;
    private static final int MPI_IRECV = 19;
    private static final int MPI_REQUEST_TEST = 20;
    private static final int MPI_REQUEST_CANCELLED = 21;
    private static final int MPI_COLLECTIVE_END = 23;
    private static final int OMP_FORK = 24;
    private static final int OMP_TASK_CREATE = 28;
    private static final int OMP_TASK_SWITCH = 29;
    private static final int OMP_TASK_COMPLETE = 30;
    private static final int METRIC = 31;
    private static final int RMA_PUT = 46;
    private static final int RMA_GET = 47;
    private static final int RMA_ATOMIC = 48;
    private static final int CALLING_CONTEXT_ENTER = 66;
    private static final int CALLING_CONTEXT_LEAVE = 67;
    private static final int CALLING_CONTEXT_SAMPLE = 68;
    private static final int COLLECTIVE_REQUEST = 85;
    private static final int COLLECTIVE_COMPLETE = 86;

    /** Later operations create and destroy handles, and move no data. */
    private static final int LAST_DATA_COLLECTIVE = 16;

    private static final int TYPE_SOURCE_CODE_LOCATION = 20;

    private final RecordStream in;
    private final Catalog catalog;
    private final LocalDefinitions local;
    private final int location;
    private final int rank;
    private final TraceBuilder builder;
    private final CallingContexts contexts;
    private final Measurements measurements;
    /** The records of the non-blocking collectives that have begun, of the posts and of the sends, by request. */
    private final Long2IntOpenHashMap collectives = new Long2IntOpenHashMap();

    private final Long2IntOpenHashMap posts = new Long2IntOpenHashMap();
    private final Long2IntOpenHashMap sends = new Long2IntOpenHashMap();
    private long time = Texts.INVALID;
    /** The source line that an attribute list gave for the next event. */
    private int line;

    private int lastEntered;
    private boolean hasMessage;

    EventDecoder(RecordStream in, Catalog catalog, LocalDefinitions local, int location, TraceBuilder builder) {
        this.in = in;
        this.catalog = catalog;
        this.local = local;
        this.location = location;
        this.builder = builder;
        rank = builder.rankOf(location);
        contexts = new CallingContexts(catalog, location, builder);
        measurements = new Measurements(in, catalog, local, location, builder);
        posts.defaultReturnValue(-1);
        collectives.defaultReturnValue(-1);
    }

    void decode(int record) throws IOException {
        if (record == TIMESTAMP) {
            time = catalog.clock().nanos(local.corrected(in.fixed(Long.BYTES)));
        } else if (record == ATTRIBUTE_LIST) {
            decodeAttributes();
        } else if (hasNoLength(record)) {
            long argument = in.packed();
            if (count()) {
                decodeShort(record, argument);
            }
            line = Definitions.NONE;
        } else {
            int end = in.recordEnd();
            if (count()) {
                decodeLong(record);
            }
            in.seek(end);
            line = Definitions.NONE;
        }
    }

    void finish() {
        contexts.finish();
    }

    private static boolean hasNoLength(int record) {
        return switch (record) {
            case ENTER, LEAVE, MPI_ISEND_COMPLETE, MPI_IRECV_REQUEST, MPI_REQUEST_TEST, MPI_REQUEST_CANCELLED -> true;
            case OMP_FORK, OMP_TASK_CREATE, OMP_TASK_SWITCH, OMP_TASK_COMPLETE -> true;
            default -> false;
        };
    }

    /** Counts an event, and returns whether it has a time. */
    private boolean count() {
        if (time == Texts.INVALID) {
            builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
            return false;
        }
        builder.event(time);
        return true;
    }

    private void decodeShort(int record, long argument) throws TraceException {
        switch (record) {
            case ENTER -> enter(catalog.function(local.global(LocalDefinitions.REGION, (int) argument)));
            case LEAVE -> leave(catalog.function(local.global(LocalDefinitions.REGION, (int) argument)));
            case MPI_IRECV_REQUEST -> posts.put(argument, builder.post(location, time));
            case MPI_ISEND_COMPLETE -> {
                if (sends.containsKey(argument)) {
                    builder.completeRequest(sends.remove(argument), location);
                }
            }
            case MPI_REQUEST_CANCELLED -> {
                if (posts.containsKey(argument)) {
                    builder.cancel(posts.remove(argument));
                }
            }
            default -> {}
        }
    }

    private void decodeLong(int record) throws IOException {
        switch (record) {
            case MPI_SEND, MPI_ISEND, MPI_RECV, MPI_IRECV -> decodeMessage(record);
            case MPI_COLLECTIVE_END, COLLECTIVE_COMPLETE -> decodeCollective(record);
            case COLLECTIVE_REQUEST -> collectives.put(in.packed(), builder.collective(location, time));
            case METRIC -> measurements.decodeMetric(time);
            case RMA_PUT -> measurements.decodeTransfer(time, "put");
            case RMA_GET -> measurements.decodeTransfer(time, "get");
            case RMA_ATOMIC -> measurements.decodeTransfer(time, "atomic");
            case CALLING_CONTEXT_ENTER, CALLING_CONTEXT_SAMPLE ->
                contexts.moveTo(time, local.global(LocalDefinitions.CALLING_CONTEXT, in.id()), in.id());
            case CALLING_CONTEXT_LEAVE -> contexts.leave(time, local.global(LocalDefinitions.CALLING_CONTEXT, in.id()));
            default -> {}
        }
    }

    private void enter(int function) throws TraceException {
        if (function != Definitions.NONE) {
            builder.enter(location, time, function, line);
            lastEntered = function;
            hasMessage = false;
        }
    }

    private void leave(int function) {
        if (catalog.byEzTrace() && !hasMessage && builder.role(location) == Role.SENDRECV) {
            builder.damage().add(Damage.Kind.UNRECORDED_MESSAGES);
        }
        if (function != Definitions.NONE) {
            builder.leave(location, time, function);
        }
    }

    private void decodeMessage(int record) throws IOException {
        int member = in.id();
        Communicator communicator = communicator();
        int peer = communicator.worldRank(member, rank);
        int tag = in.id();
        long bytes = Math.max(Messages.UNKNOWN_SIZE, in.packed());
        hasMessage = true;
        if (record == MPI_SEND || record == MPI_ISEND) {
            int send = builder.send(location, time, record == MPI_SEND, peer, communicator.id(), tag, bytes);
            if (record == MPI_ISEND) {
                sends.put(in.packed(), send);
            }
        } else if (record == MPI_RECV) {
            builder.receive(location, time, peer, communicator.id(), tag, bytes);
        } else {
            int post = posts.remove(in.packed());
            boolean lost = catalog.byEzTrace()
                    && EzTrace.losesCommunicator(builder.definitions().function(lastEntered));
            int receive = builder.receive(
                    location, time, peer, lost ? Definitions.UNKNOWN_COMMUNICATOR : communicator.id(), tag, bytes);
            if (post >= 0) {
                builder.complete(post, receive);
            }
        }
    }

    /** A non-blocking collective stands where it began, but is described where it completes. */
    private void decodeCollective(int record) throws IOException {
        boolean movesData = in.u8() <= LAST_DATA_COLLECTIVE;
        Communicator communicator = communicator();
        int root = in.id();
        long bytes = in.packed();
        in.packed(); // bytes received
        int collective = record == COLLECTIVE_COMPLETE
                ? collectives.remove(in.packed())
                : movesData ? builder.collective(location, time) : -1;
        if (collective >= 0) {
            builder.describeCollective(
                    collective,
                    communicator.id(),
                    root < 0 ? TraceBuilder.ANY : communicator.worldRank(root, rank),
                    bytes);
            if (record == COLLECTIVE_COMPLETE) {
                builder.completeRequest(collective, location);
            }
        }
    }

    private Communicator communicator() throws IOException {
        return catalog.communicator(local.global(LocalDefinitions.COMM, in.id()));
    }

    private void decodeAttributes() throws IOException {
        int end = in.recordEnd();
        for (int left = in.count(end); left > 0; left--) {
            in.id();
            int type = in.u8();
            long value =
                    switch (type) {
                        case 1, 5 -> in.fixed(Byte.BYTES);
                        case 2, 6 -> in.fixed(Short.BYTES);
                        case 9 -> in.fixed(Float.BYTES);
                        case 10 -> in.fixed(Double.BYTES);
                        default -> in.packed();
                    };
            if (type == TYPE_SOURCE_CODE_LOCATION) {
                line = catalog.line(local.global(LocalDefinitions.CODE_LOCATION, (int) value));
            }
        }
        in.seek(end);
    }
}
