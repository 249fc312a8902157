package org.commglyph.formats.paje;

import java.util.List;
import org.commglyph.trace.store.Backlog;

/**
 * What a row of a Paje file's backlog stands for. Its lane is a location. Its kind has this in the lowest bits, and may
 * have a number above them.
 */
enum Row {
    /** With the ids of its function and its line, and a size. It stands for the record that its call implies. */
    ENTER,
    /** The same for a call whose record follows. */
    ENTER_BARE,
    LEAVE,
    RESET,
    /** Resets the location, for a state that holds until the next. */
    SET,
    /** The location is destroyed. */
    END,
    /**
     * It has no lane, and describes the next row: with the hash of its link's key, until that becomes the other end's
     * row or else -1; and with its communicator and its {@link Exported.Fact}, or -1 for none.
     */
    DETAIL,
    /** These two have a tag and a peer, and a size. Only a send that is no link's has a peer. */
    SEND,
    RECEIVE,
    /** These two have a tag and a sender, and a size. The number is the receiver. */
    SMPI_SEND,
    SMPI_RECEIVE,
    /** With its communicator and its root, and a size. */
    COLLECTIVE,
    POST,
    /** These two have no lane. They have their owner and their variable, and its value or what that gains. */
    SAMPLE,
    GAIN;

    private static final List<Row> ALL = List.of(values());
    private static final int BITS = 4;
    private static final int LARGEST = Integer.MAX_VALUE >> BITS;

    int with(int number) {
        return ordinal() | Math.max(-LARGEST, Math.min(LARGEST, number)) << BITS;
    }

    static Row of(Backlog backlog, int row) {
        return ALL.get(backlog.kind(row) & (1 << BITS) - 1);
    }

    static int numberOf(Backlog backlog, int row) {
        return backlog.kind(row) >> BITS;
    }
}
