package org.commglyph.trace;

import org.commglyph.trace.store.Stored;

/** What a function does. {@link MpiCall} has the role of each of MPI's. Digests keep these names. */
@Stored("Role")
public enum Role {
    /** The program's own. */
    USER,
    /** A runtime's other than MPI's, such as an OpenMP barrier or an idle scheduler. */
    RUNTIME,
    /** The tracer flushes its buffer, or does not record. */
    PAUSE,
    /** A stretch of which the trace says nothing. */
    UNTRACED,
    SEND,
    ISEND,
    /** Starts persistent requests. */
    START,
    RECEIVE,
    IRECEIVE,
    SENDRECV,
    /** Completes one given request. */
    WAIT,
    WAIT_ALL,
    /** Completes whichever requests are done, so the order of completions varies from run to run. */
    WAIT_ANY,
    TEST,
    /** Waits until a message is there, and leaves it to a receive. */
    PROBE,
    /** Asks whether something is there or done, and completes nothing. */
    POLL,
    COLLECTIVE,
    /** Moves data with no partner's call: a put, a get, a partition. */
    MOVE,
    /** Opens, closes or flushes an access to a window. */
    EPOCH,
    FILE,
    /** Asks about MPI's objects, or makes them. */
    BOOKKEEPING,
    /** Of MPI or another library of communication, but what it does is not known. */
    OTHER_MPI,
    /** Part of a wait that other work interrupts. The next {@link #WAIT} of its name and place is the rest. */
    WAIT_PART;

    public boolean isMpi() {
        return compareTo(SEND) >= 0;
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

    /** Whether the call asks, and returns at once. */
    public boolean polls() {
        return this == TEST || this == POLL;
    }
}
