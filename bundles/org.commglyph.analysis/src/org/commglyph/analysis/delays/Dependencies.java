package org.commglyph.analysis.delays;

import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Scratch;

/**
 * What each MPI call may have to wait for. A dependency is an id: the send of a message that the call receives, the
 * post of one whose send it completes, or its membership of a meeting.
 */
final class Dependencies {
    private final Trace trace;
    private final Messages messages;
    private final int count;
    final Meetings meetings;
    final Buckets ofCall;

    Dependencies(Trace trace, Meetings meetings, Scratch scratch) {
        this.trace = trace;
        this.meetings = meetings;
        messages = trace.messages();
        count = messages.count();
        ofCall = Buckets.sort(
                Math.addExact(2 * count, meetings.members()), trace.calls().count(), this::dependant, scratch);
    }

    private int dependant(int id) {
        if (isMeeting(id)) {
            return meetings.completingCall(member(id));
        }
        int receive = messages.receive(message(id));
        int call = receive == Actions.NONE || awaitedCall(id) == Calls.NONE
                ? Calls.NONE
                : isPost(id)
                        ? messages.completingCall(message(id))
                        : trace.actions().call(receive);
        return roleOf(call) == Role.USER || roleOf(awaitedCall(id)) == Role.USER ? Calls.NONE : call;
    }

    Role roleOf(int call) {
        return trace.definitions().roleOf(trace.calls().path(call));
    }

    boolean isMeeting(int id) {
        return id >= 2 * count;
    }

    int member(int id) {
        return id - 2 * count;
    }

    /** These four are of the dependencies that are no meeting's. */
    boolean isPost(int id) {
        return id >= count;
    }

    int message(int id) {
        return isPost(id) ? id - count : id;
    }

    int awaitedCall(int id) {
        return isPost(id)
                ? messages.postingCall(id - count)
                : messages.send(id) == Actions.NONE
                        ? Calls.NONE
                        : trace.actions().call(messages.send(id));
    }

    int awaitedRank(int id) {
        return isPost(id) ? messages.receiver(id - count) : messages.sender(id);
    }
}
