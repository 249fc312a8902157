package org.commglyph.builder;

import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Purpose;

/** For a reader that learns only at the end which messages there are, when their calls are long over. */
public record LateMessages(TraceBuilder builder) {
    /** Notes that a location has come to a time, and returns its open call. */
    public int reach(int location, long time) {
        builder.records().advance(location, time);
        return builder.timelines.open(location);
    }

    public int chareOf(int call) {
        return builder.timelines.chare(call);
    }

    /** Records a send or a receive, for the caller to {@link Amendments#pair}, and returns the record's id. */
    public int add(Program.Kind kind, int location, int call, long time, Purpose purpose, int tag, long bytes) {
        int row = builder.records.add(location, kind, call, builder.timelines.path(call), time);
        builder.records.address(row, TraceBuilder.ANY, purpose.ordinal(), tag, Math.max(Messages.UNKNOWN_SIZE, bytes));
        return row;
    }
}
