package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.TraceException;
import org.commglyph.trace.build.TraceBuilder;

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
    private static final int CALLING_CONTEXT_ENTER = 66;
    private static final int CALLING_CONTEXT_LEAVE = 67;
    private static final int CALLING_CONTEXT_SAMPLE = 68;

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
    private final Long2IntOpenHashMap posts = new Long2IntOpenHashMap();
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
        posts.defaultReturnValue(-1);
    }

    void decode(int record) throws IOException {
        if (record == TIMESTAMP) {
            time = catalog.nanos(local.corrected(in.fixed(Long.BYTES)));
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
            case MPI_COLLECTIVE_END -> {
                if (in.u8() <= LAST_DATA_COLLECTIVE) {
                    builder.collective(location, time, communicator().id());
                }
            }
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
            builder.send(location, time, record == MPI_SEND, peer, communicator.id(), tag, bytes);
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
