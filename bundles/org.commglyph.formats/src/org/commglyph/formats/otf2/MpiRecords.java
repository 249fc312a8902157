package org.commglyph.formats.otf2;

import java.io.IOException;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Messages;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.Role;
import org.commglyph.trace.SourceLine;

/** Decodes one location's messages and collectives, and stands in for those that a tracer leaves out. */
final class MpiRecords {
    /** By OTF2's numbers. Later operations create and destroy handles, and move no data. */
    private static final List<Function> OPERATIONS = Stream.of("""
                    Barrier Bcast Gather Gatherv Scatter Scatterv Allgather Allgatherv Alltoall Alltoallv Alltoallw
                    Allreduce Reduce Reduce_scatter Scan Exscan Reduce_scatter_block""".split("\\s"))
            .map(name -> Function.ofMpi("MPI_" + name, SourceLine.UNKNOWN))
            .toList();

    private static final List<MpiCall> CALLS =
            OPERATIONS.stream().map(Function::inMpi).toList();

    /** As the root on an inter-communicator: this rank is it. */
    private static final int ROOT_SELF = -2;

    private final RecordStream in;
    private final Catalog catalog;
    private final LocalDefinitions local;
    private final int location;
    private final int rank;
    private final TraceBuilder builder;
    private final Requests requests;

    MpiRecords(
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
        this.requests = requests;
        rank = builder.locations().rankOf(location);
    }

    /** TAU writes a blocking send's record for MPI_Isend too. */
    void decodeSend(long time, boolean hasRequest) throws IOException {
        int member = in.id();
        Communicator communicator = communicator();
        int send = builder.records()
                .send(
                        location,
                        time,
                        !hasRequest && builder.calls().role(location).blocks(),
                        communicator.worldRank(member, rank),
                        communicator.id(),
                        in.id(),
                        Math.max(Messages.UNKNOWN_SIZE, in.packed()));
        if (communicator.second().isPresent() && communicator.peersOf(rank).isSelf()) {
            builder.amend().doubtReceiver(send);
        }
        if (hasRequest) {
            requests.begin(in.packed(), time, send);
        }
    }

    void decodeReceive(long time, boolean hasRequest) throws IOException {
        int member = in.id();
        Communicator communicator = communicator();
        int sender = communicator.worldRank(member, rank);
        int tag = in.id();
        long bytes = Math.max(Messages.UNKNOWN_SIZE, in.packed());
        boolean isDoubtful = hasRequest && catalog.creator() == Creator.EZTRACE;
        boolean isNobody =
                sender == TraceBuilder.ANY && !communicator.peersOf(rank).isSelf();
        if (isNobody) {
            builder.damage().add(Damage.Kind.UNDEFINED_REFERENCE);
        }
        if (isDoubtful && (isNobody || EzTrace.inventsReceives(builder.calls().function(location)))) {
            // Its post stays open, and is completed by inference.
            return;
        }
        int receive = builder.records()
                .receive(
                        location,
                        time,
                        sender,
                        isDoubtful && EzTrace.losesCommunicator(builder.calls().function(location))
                                ? Definitions.UNKNOWN_COMMUNICATOR
                                : communicator.id(),
                        isNobody ? TraceBuilder.ANY : tag,
                        bytes);
        if (hasRequest) {
            requests.complete(in.packed(), time, post -> builder.amend().complete(post, receive));
        }
    }

    void post(long request, long time) {
        int post = builder.records().post(location, time);
        if (isMatched()) {
            requests.begin(request, time, post);
        } else {
            requests.post(request, time, post);
        }
    }

    void completeSend(long request, long time) {
        int call = builder.calls().open(location);
        requests.end(request, time, send -> builder.amend().completeRequest(send, call));
    }

    void cancel(long request, long time) {
        requests.end(request, time, builder.amend()::cancel);
    }

    void beginCollective(long time) throws IOException {
        requests.begin(in.packed(), time, builder.records().collective(location, time));
    }

    /** Where the open call's name does not say which collective it is, the record does, as a call within it. */
    void decodeCollective(long begin, long time) throws IOException {
        int operation = in.u8();
        if (operation < OPERATIONS.size()) {
            Role role = builder.calls().role(location);
            boolean isNameless = !role.isMpi() || role == Role.OTHER_MPI;
            if (isNameless) {
                builder.calls()
                        .enter(
                                location,
                                begin,
                                builder.definitions().define(OPERATIONS.get(operation)),
                                Definitions.NONE);
            }
            description(operation).accept(builder.records().collective(location, time));
            if (isNameless) {
                builder.calls().leave(location, time, TraceBuilder.ANY);
            }
        }
    }

    /** A non-blocking collective stands where it began, but is described where it completes. */
    void decodeCompletion(long time) throws IOException {
        IntConsumer description = description(in.u8());
        int call = builder.calls().open(location);
        requests.end(
                in.packed(),
                time,
                description.andThen(collective -> builder.amend().completeRequest(collective, call)));
    }

    private IntConsumer description(int operation) throws IOException {
        Communicator communicator = communicator();
        int member = in.id();
        int root = member == ROOT_SELF ? rank : member < 0 ? TraceBuilder.ANY : communicator.worldRank(member, rank);
        long bytes = catalog.creator()
                .contribution(
                        CALLS.get(operation < CALLS.size() ? operation : 0),
                        communicator.peersOf(rank).size(),
                        root == rank,
                        in.packed(),
                        in.packed());
        return collective -> {
            builder.amend().describeCollective(collective, communicator.id(), root, bytes);
            if (communicator.second().isPresent()) {
                builder.amend().setSide(collective, communicator.isOnSecondSide(rank));
            }
        };
    }

    /** Of the collectives on a window only a fence is one here. */
    void decodeWindowCollective(long time) throws IOException {
        if (builder.calls().role(location) == Role.COLLECTIVE) {
            in.u8(); // operation
            in.id(); // level of synchronisation
            Communicator communicator = catalog.window(local.global(LocalDefinitions.RMA_WINDOW, in.id()));
            builder.amend()
                    .describeCollective(
                            builder.records().collective(location, time), communicator.id(), TraceBuilder.ANY, 0);
        }
    }

    /**
     * Precedes each leave. TAU records no collectives and no posts, and Score-P no matched receives. Its other posts
     * lack a record only if they are for MPI_PROC_NULL.
     */
    void leaving(long time) {
        Role role = builder.calls().role(location);
        if (!role.isMpi() || builder.records().hasRecord(location)) {
            return;
        }
        if (role == Role.COLLECTIVE) {
            builder.records().collective(location, time);
        } else if (role == Role.IRECEIVE && (catalog.creator() != Creator.SCORE_P || isMatched())) {
            builder.records().post(location, time);
        } else if (role == Role.RECEIVE && isMatched()) {
            builder.records()
                    .receive(
                            location,
                            time,
                            TraceBuilder.ANY,
                            Definitions.UNKNOWN_COMMUNICATOR,
                            TraceBuilder.ANY,
                            Messages.UNKNOWN_SIZE);
        } else if (role == Role.SENDRECV && catalog.creator() == Creator.EZTRACE
                || role == Role.ISEND
                        && builder.calls().function(location).name().startsWith("MPI_Isendrecv")) {
            builder.damage().add(Damage.Kind.UNRECORDED_MESSAGES);
        }
    }

    private boolean isMatched() {
        return builder.calls().inMpi(location).isMatchedReceive();
    }

    private Communicator communicator() throws IOException {
        return catalog.communicator(local.global(LocalDefinitions.COMM, in.id()));
    }
}
