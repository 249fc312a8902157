package org.commglyph.builder;

import java.util.OptionalLong;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;

/**
 * Collects the sends, receives and collectives of a trace that is being read. Each belongs to the call that is open on
 * its location, and peers are world ranks.
 */
public final class RecordLog {
    private final Timelines timelines;
    private final Records records;
    private final Definitions definitions;
    private final DamageLog damage;
    private OptionalLong place = OptionalLong.empty();

    RecordLog(Timelines timelines, Records records, Definitions definitions, DamageLog damage) {
        this.timelines = timelines;
        this.records = records;
        this.definitions = definitions;
        this.damage = damage;
    }

    private Role role(int location) {
        return definitions.roleOf(timelines.openPath(location));
    }
    /** Whether the location's innermost open call has recorded a message, a post or a collective. */
    public boolean hasRecord(int location) {
        int last = timelines.lastRecord(location);
        return last != Records.NONE && records.calls.get(last) >= timelines.open(location);
    }
    /** For a format with no records of posts and collectives: the call that has just begun stands for one. */
    public void recordWhatTheCallImplies(int location, long time) {
        if (role(location) == Role.IRECEIVE) {
            post(location, time);
        } else if (role(location) == Role.COLLECTIVE) {
            collective(location, time);
        }
    }
    /** Records a send, and returns the record's id. */
    public int send(int location, long time, boolean blocking, int receiver, int communicator, int tag, long bytes) {
        int row = record(location, time, blocking ? Program.Kind.SEND : Program.Kind.ISEND);
        records.address(row, receiver, communicator, tag, bytes);
        return row;
    }
    /** Records the completion of a receive, and returns the record's id. */
    public int receive(int location, long time, int sender, int communicator, int tag, long bytes) {
        int row = record(location, time, Program.Kind.RECEIVE);
        records.address(row, sender, communicator, tag, bytes);
        return row;
    }
    /** Records that a receive was posted, and returns the record's id. */
    public int post(int location, long time) {
        return record(location, time, Program.Kind.POST);
    }
    /**
     * Gives the records from now on a place in their rank's order, which else is that of their times. Either all have
     * one or none.
     */
    public void orderBy(long placeInRank) {
        place = OptionalLong.of(placeInRank);
    }

    /** Gives the latest record its round. Either all have one or none. */
    void setRoundOfLatest(int round) {
        records.rounds.add(round);
    }
    /** Records that the rank takes part in a collective, and returns the record's id. */
    public int collective(int location, long time) {
        return record(location, time, Program.Kind.COLLECTIVE);
    }

    private int record(int location, long time, Program.Kind kind) {
        advance(location, time);
        int row = records.add(
                location, kind, timelines.open(location), timelines.openPath(location), timelines.now(location));
        timelines.setLastRecord(location, row);
        place.ifPresent(records.places::add);
        return row;
    }

    /** The end of a call that waits is a record too. */
    void endCall(int location) {
        Role role = role(location);
        int call = timelines.open(location);
        int last = timelines.lastRecord(location);
        if (role == Role.TEST
                && last != Records.NONE
                && records.kind(last) == Program.Kind.WAIT
                && records.path(last) == timelines.path(call)) {
            // A polling loop is one wait, which ends with its last test.
            records.calls.set(last, call);
            records.times.set(last, timelines.now(location));
        } else if (role.waits() || role == Role.SENDRECV) {
            record(location, timelines.now(location), Program.Kind.WAIT);
        }
    }

    void advance(int location, long time) {
        if (time < timelines.now(location)) {
            damage.add(Damage.Kind.UNSORTED_RECORD);
        } else {
            timelines.setNow(location, time);
        }
    }
}
