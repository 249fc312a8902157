package org.commglyph.builder;

import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;

/** Follows one rank's records before they are matched, and says where {@link Requests} would find nothing open. */
final class OpenRequests {
    private final Records records;
    private final Definitions definitions;
    /** The last receive that a post so far names, and how many of those are still to come. */
    private int lastNamed;

    private int named;
    /** The posts that name no receive, and the sends and collectives of which no completion is recorded. */
    private int posts;

    private int sends;

    OpenRequests(Records records, Definitions definitions) {
        this.records = records;
        this.definitions = definitions;
    }

    void pass(int row, Program.Kind kind) {
        switch (kind) {
            case POST -> {
                int receive = records.partners.get(row);
                lastNamed = Math.max(lastNamed, receive);
                named += receive >= 0 ? 1 : 0;
                posts += receive == Records.NONE ? 1 : 0;
            }
            case RECEIVE -> {
                // Where a rank has posts of both sorts, those that name nothing count as open for longer.
                int completed = roleOf(row).waits() ? 1 : 0;
                posts -= named == 0 && posts > 0 ? completed : 0;
                named -= named > 0 ? completed : 0;
            }
            case ISEND -> sends += records.completions.get(row) == Calls.NONE ? 1 : 0;
            case COLLECTIVE ->
                sends += records.completions.get(row) == Calls.NONE
                                && definitions.inMpi(records.path(row)).begins()
                        ? 1
                        : 0;
            case WAIT -> sends = sends == 0 || roleOf(row) == Role.WAIT_ALL ? 0 : sends - (completesOne(row) ? 1 : 0);
            default -> {}
        }
    }

    private boolean completesOne(int wait) {
        return roleOf(wait).waits() && records.calls.get(wait - 1) != records.calls.get(wait);
    }

    private Role roleOf(int row) {
        return definitions.roleOf(records.path(row));
    }

    boolean areNone(int row) {
        return lastNamed <= row && posts == 0 && sends == 0;
    }
}
