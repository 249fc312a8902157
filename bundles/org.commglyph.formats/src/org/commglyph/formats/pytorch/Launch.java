package org.commglyph.formats.pytorch;

import java.util.List;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Messages;

/** One rank's collective, send or receive. Times are nanoseconds since 1970, and what is not known is {@link #NONE}. */
final class Launch {
    static final int NONE = -1;
    /** As a place: a receive takes any sender's. */
    static final int ANY = -2;

    Primitive primitive;
    /** When the host begins to enqueue it, and when it has. Its place in the rank's order is by the former. */
    long launched;

    long enqueued;
    /** Of its kernel, or under gloo from the launch until it is done. */
    long start;

    long end = NONE;
    Group group = Group.UNKNOWN;
    /** Among its group's collectives. */
    long number = NONE;
    /** Its peer or root: within the group, and in the world. */
    int place = NONE;

    int peer = NONE;
    int tag;
    /** What this rank puts in. */
    long bytes = Messages.UNKNOWN_SIZE;
    /** See {@link Hint}. */
    int hints;
    /** The program's own frames as a dump has them, outermost first. */
    List<CallSite> frames = List.of();
    /** Its outermost slice in the profile, and the id of the thread that gloo runs it on. */
    int slice = NONE;

    long worker = NONE;
    boolean isUnfinished;
    /** Whether the rank has finished a later one, so that this cannot be what holds it up. */
    boolean isPassed;
    /** False if its partners' records do not reach back to it. It is then a call with no record. */
    boolean isMatched = true;

    Launch(Primitive primitive, long launched, long enqueued) {
        this.primitive = primitive;
        this.launched = launched;
        this.enqueued = enqueued;
        start = launched;
    }

    /** Takes what it lacks from a slice within it, or from its kernel. */
    void learn(Launch other) {
        group = group == Group.UNKNOWN ? other.group : group;
        number = number == NONE ? other.number : number;
        place = place == NONE ? other.place : place;
        peer = peer == NONE ? other.peer : peer;
        bytes = bytes < 0 ? other.bytes : bytes;
    }

    /** A batch may have several kernels. */
    void runAs(long from, long to) {
        start = end == NONE ? from : Math.min(start, from);
        end = Math.max(end, to);
    }

    /** Its peer or root. */
    int partner() {
        return peer != NONE ? peer : group.rankAt(place);
    }

    /** Equal for the launches of one collective on all its members. */
    List<Object> signature() {
        return List.of(primitive, primitive == Primitive.ALL_REDUCE || primitive == Primitive.BROADCAST ? bytes : 0L);
    }

    /** The sender, the receiver and the group of a message. */
    List<Object> channel(int rank) {
        return primitive == Primitive.SEND ? List.of(rank, partner(), group) : List.of(partner(), rank, group);
    }
}
