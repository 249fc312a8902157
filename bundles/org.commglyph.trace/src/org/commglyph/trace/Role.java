package org.commglyph.trace;

import java.util.HashMap;
import java.util.Map;

/** What a function does for communication, known from its MPI name. */
public enum Role {
    /** Not an MPI function. */
    USER(""),
    SEND("Send Bsend Rsend Ssend"),
    ISEND("Isend Ibsend Irsend Issend"),
    /** Starts persistent sends and receives. */
    START("Start Startall"),
    RECEIVE("Recv Mrecv"),
    IRECEIVE("Irecv Imrecv"),
    SENDRECV("Sendrecv Sendrecv_replace"),
    /** Completes one given request. */
    WAIT("Wait"),
    WAIT_ALL("Waitall"),
    /** Completes whichever requests are done, so the order of completions varies from run to run. */
    WAIT_ANY("Waitany Waitsome"),
    TEST("Test Testall Testany Testsome"),
    COLLECTIVE("Allgather Allgatherv Allreduce Alltoall Alltoallv Alltoallw Barrier Bcast Exscan Gather Gatherv Reduce"
            + " Reduce_scatter Reduce_scatter_block Scan Scatter Scatterv Iallgather Iallgatherv Iallreduce Ialltoall"
            + " Ialltoallv Ialltoallw Ibarrier Ibcast Iexscan Igather Igatherv Ireduce Ireduce_scatter"
            + " Ireduce_scatter_block Iscan Iscatter Iscatterv"),
    OTHER_MPI("");

    private static final Map<String, Role> BY_NAME = new HashMap<>();

    static {
        for (Role role : values()) {
            for (String name : role.names.split(" ")) {
                BY_NAME.put("MPI_" + name, role);
            }
        }
        BY_NAME.remove("MPI_");
    }

    private final String names;

    Role(String names) {
        this.names = names;
    }

    static Role of(String canonicalName) {
        return BY_NAME.getOrDefault(canonicalName, canonicalName.startsWith("MPI_") ? OTHER_MPI : USER);
    }

    public boolean sends() {
        return this == SEND || this == ISEND || this == START || this == SENDRECV;
    }

    public boolean receives() {
        return this == RECEIVE || this == SENDRECV || waits();
    }

    /** Whether a send in this call is over when the call returns. */
    public boolean blocks() {
        return this != ISEND && this != START;
    }

    /** Whether the call may complete requests that were posted before it. */
    public boolean waits() {
        return this == WAIT || this == WAIT_ALL || this == WAIT_ANY || this == TEST;
    }
}
