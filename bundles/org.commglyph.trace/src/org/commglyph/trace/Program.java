package org.commglyph.trace;

import org.commglyph.trace.store.Stored;

/** What each rank did to communicate, in program order and without times: all that an ordering may look at. */
public interface Program {
    /** The kinds of action. Digests keep their ordinals. */
    @Stored("ActionKind")
    enum Kind {
        SEND,
        ISEND,
        /** A receive was posted. */
        POST,
        /** A receive was completed. */
        RECEIVE,
        /** A wait, test or Sendrecv returned, whether or not it received anything. */
        WAIT,
        COLLECTIVE;

        private static final Kind[] ALL = values();

        public static Kind of(int ordinal) {
            return ALL[ordinal];
        }

        public boolean hasMessage() {
            return sends() || this == RECEIVE;
        }

        public boolean sends() {
            return this == SEND || this == ISEND;
        }
    }

    int ranks();

    /** A rank's actions run from its first up to the first of the next rank. */
    int first(int rank);

    default int count() {
        return first(ranks());
    }

    Kind kind(int action);

    /** The path of the call in which the action happened. */
    int path(int action);

    /** The rank that a send goes to. */
    int receiver(int send);

    int tag(int send);

    /** The size, or {@link Messages#UNKNOWN_SIZE}. */
    long bytes(int send);

    int communicator(int collective);

    /** The round of a send, where that is known beforehand, as it is for chares; else -1. */
    default int round(int send) {
        return -1;
    }
}
