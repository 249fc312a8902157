package org.commglyph.formats.otf2;

import java.io.IOException;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.text.TraceException;

/** Decodes one location's events. */
final class EventDecoder {
    private static final int TIMESTAMP = 5;
    private static final int ATTRIBUTE_LIST = 6;
    private static final int BUFFER_FLUSH = 10;
    private static final int MEASUREMENT_ON_OFF = 11;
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
    private static final int MPI_COLLECTIVE_BEGIN = 22;
    private static final int MPI_COLLECTIVE_END = 23;
    private static final int OMP_FORK = 24;
    private static final int OMP_TASK_CREATE = 28;
    private static final int OMP_TASK_SWITCH = 29;
    private static final int OMP_TASK_COMPLETE = 30;
    private static final int METRIC = 31;
    private static final int RMA_COLLECTIVE_END = 38;
    private static final int RMA_PUT = 46;
    private static final int RMA_GET = 47;
    private static final int RMA_ATOMIC = 48;
    private static final int CALLING_CONTEXT_ENTER = 66;
    private static final int CALLING_CONTEXT_LEAVE = 67;
    private static final int CALLING_CONTEXT_SAMPLE = 68;
    private static final int COLLECTIVE_REQUEST = 85;
    private static final int COLLECTIVE_COMPLETE = 86;

    private static final int MEASUREMENT_OFF = 2;

    private static final int TYPE_SOURCE_CODE_LOCATION = 20;

    private final RecordStream in;
    private final Catalog catalog;
    private final LocalDefinitions local;
    private final int location;

    private final TraceBuilder builder;
    private final CallingContexts contexts;
    private final Measurements measurements;
    private final MpiRecords mpi;
    private final Pauses pauses;
    private long time = Texts.INVALID;
    /** The source line that an attribute list gave for the next event. */
    private int line;

    /** When the collective that is under way began. */
    private long collectiveBegin = Long.MAX_VALUE;

    EventDecoder(
            RecordStream in,
            Catalog catalog,
            LocalDefinitions local,
            int location,
            TraceBuilder builder,
            Requests requests) {
        this.in = in;
        this.catalog = catalog;
        this.local = local;
        this.location = location;
        this.builder = builder;

        contexts = new CallingContexts(catalog, location, builder);
        measurements = new Measurements(in, catalog, local, location, builder);
        mpi = new MpiRecords(in, catalog, local, location, builder, requests);
        pauses = new Pauses(location, builder);
    }

    void decode(int record) throws IOException {
        if (record == TIMESTAMP) {
            time = decodeTime();
            pauses.reach(time);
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

    private long decodeTime() throws IOException {
        return catalog.clock().nanos(local.corrected(in.fixed(Long.BYTES)));
    }

    /** That of its latest event. */
    long time() {
        return time;
    }

    void finish() throws TraceException {
        pauses.finish();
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
            case MPI_IRECV_REQUEST -> mpi.post(argument, time);
            case MPI_ISEND_COMPLETE -> mpi.completeSend(argument, time);
            case MPI_REQUEST_CANCELLED -> mpi.cancel(argument, time);
            default -> {}
        }
    }

    private void decodeLong(int record) throws IOException {
        switch (record) {
            case MPI_SEND, MPI_ISEND -> mpi.decodeSend(time, record == MPI_ISEND);
            case MPI_RECV, MPI_IRECV -> mpi.decodeReceive(time, record == MPI_IRECV);
            case MPI_COLLECTIVE_BEGIN -> collectiveBegin = time;
            case MPI_COLLECTIVE_END -> {
                mpi.decodeCollective(Math.min(collectiveBegin, time), time);
                collectiveBegin = Long.MAX_VALUE;
            }
            case COLLECTIVE_REQUEST -> mpi.beginCollective(time);
            case COLLECTIVE_COMPLETE -> mpi.decodeCompletion(time);
            case RMA_COLLECTIVE_END -> mpi.decodeWindowCollective(time);
            case BUFFER_FLUSH -> pauses.flush(time, decodeTime());
            case MEASUREMENT_ON_OFF -> {
                if (in.u8() == MEASUREMENT_OFF) {
                    pauses.switchOff(time);
                } else {
                    pauses.end(time);
                }
            }
            case METRIC -> measurements.decodeMetric(time);
            case RMA_PUT -> measurements.decodeTransfer(time, "put");
            case RMA_GET -> measurements.decodeTransfer(time, "get");
            case RMA_ATOMIC -> measurements.decodeTransfer(time, "atomic");
            case CALLING_CONTEXT_ENTER, CALLING_CONTEXT_SAMPLE ->
                contexts.moveTo(time, local.global(LocalDefinitions.CALLING_CONTEXT, in.id()), in.id());
            case CALLING_CONTEXT_LEAVE -> {
                mpi.leaving(time);
                contexts.leave(time, local.global(LocalDefinitions.CALLING_CONTEXT, in.id()));
            }
            default -> {}
        }
    }

    private void enter(int function) throws TraceException {
        if (function != Definitions.NONE) {
            builder.calls().enter(location, time, function, line);
        }
    }

    private void leave(int function) {
        if (function != Definitions.NONE) {
            mpi.leaving(time);
            builder.calls().leave(location, time, function);
        }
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
