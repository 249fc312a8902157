package org.commglyph.trace.build;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * For each non-blocking end of a message, its other call: the one that posted a receive, or that completed a send.
 * Where the trace does not say, requests are taken to complete in the order in which they began.
 */
final class Requests {
    private final Records records;
    private final Definitions definitions;
    /** For each row that sends or receives, that call; for a blocking one its own. */
    private final IntColumn calls;

    Requests(Records records, Definitions definitions, Scratch scratch) {
        this.records = records;
        this.definitions = definitions;
        calls = scratch.ints(
                records.size(),
                row -> records.kind(row) == Program.Kind.SEND ? records.calls.get(row) : records.completions.get(row));
        IntStream.range(0, records.ranks()).forEach(this::link);
    }

    /** {@link Calls#NONE} if it is unknown, or {@code row} is none. */
    int callOf(int row) {
        return row < 0 ? Calls.NONE : calls.get(row);
    }

    private void link(int rank) {
        IntArrayFIFOQueue sends = new IntArrayFIFOQueue();
        // The posts that name no receive, and the receives that no post names.
        IntArrayList open = new IntArrayList();
        int surplus = 0;
        for (int row = records.first(rank), end = records.first(rank + 1); row < end; row++) {
            Program.Kind kind = records.kind(row);
            int partner = records.partners.get(row);
            if (kind == Program.Kind.POST && partner >= 0) {
                calls.set(partner, records.calls.get(row));
            } else if (kind == Program.Kind.RECEIVE && !roleOf(row).waits()) {
                calls.set(row, records.calls.get(row));
            } else if (kind == Program.Kind.POST && partner == Records.NONE
                    || kind == Program.Kind.RECEIVE && calls.get(row) == Calls.NONE) {
                open.add(row);
                surplus += kind == Program.Kind.POST ? 1 : -1;
            } else if (kind == Program.Kind.ISEND && calls.get(row) == Calls.NONE) {
                sends.enqueue(row);
            } else if (kind == Program.Kind.WAIT && !sends.isEmpty()) {
                complete(sends, row);
            }
        }
        post(open, surplus > 0);
    }

    /** A Waitall completes all sends, and another wait one if it has received nothing. */
    private void complete(IntArrayFIFOQueue sends, int wait) {
        Role role = roleOf(wait);
        boolean hasReceived = records.calls.get(wait - 1) == records.calls.get(wait);
        for (int left = role == Role.WAIT_ALL ? sends.size() : role.waits() && !hasReceived ? 1 : 0; left > 0; left--) {
            calls.set(sends.dequeueInt(), records.calls.get(wait));
        }
    }

    /** Where some posts never complete, as those for MPI_PROC_NULL, the oldest may be stale, so the latest is taken. */
    private void post(IntArrayList open, boolean takesLatest) {
        IntArrayFIFOQueue posts = new IntArrayFIFOQueue();
        for (int at = 0; at < open.size(); at++) {
            int row = open.getInt(at);
            if (records.kind(row) == Program.Kind.POST) {
                posts.enqueue(row);
            } else if (!posts.isEmpty()) {
                calls.set(row, records.calls.get(takesLatest ? posts.dequeueLastInt() : posts.dequeueInt()));
            }
        }
    }

    private Role roleOf(int row) {
        return definitions.roleOf(records.path(row));
    }
}
