package org.commglyph.builder;

import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;

/** Follows one rank's records before they are matched, and says where {@link Requests} would find nothing open. */
final class OpenRequests {
    /** The next wait is looked for among so many records. */
    private static final long REACH = 256;

    private final Records records;
    private final Definitions definitions;
    /** The last receive that a post so far names, and how many of those are still to come. */
    private int lastNamed;

    private int named;
    /** The posts that name no receive, and the sends and collectives of which no completion is recorded. */
    private int posts;

    private int sends;

    /** All requests with no recorded completion that no wait can have completed yet. */
    private int unawaited;

    OpenRequests(Records records, Definitions definitions) {
        this.records = records;
        this.definitions = definitions;
    }

    void pass(int row, Program.Kind kind) {
        int before = posts + sends;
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
        if (kind != Program.Kind.WAIT) {
            unawaited += Math.max(0, posts + sends - before);
        } else if (roleOf(row) == Role.WAIT_ALL) {
            unawaited = 0;
        } else if (roleOf(row).waits() && !roleOf(row).polls()) {
            unawaited = Math.max(0, unawaited - 1);
        }
    }

    /** Those that no recorded receive has completed. */
    int posts() {
        return posts;
    }

    /**
     * For a rank that records no completions of its posts: whether its waits so far suffice for all its requests, and
     * its next wait has a later one. Its rows reach up to {@code end}.
     */
    boolean areAwaited(int row, int end) {
        return lastNamed <= row
                && sends == 0
                && unawaited == 0
                && IntStream.range(row + 1, (int) Math.min(end, row + REACH))
                        .takeWhile(next ->
                                records.kind(next) != Program.Kind.POST && records.kind(next) != Program.Kind.ISEND)
                        .noneMatch(next -> records.kind(next) == Program.Kind.WAIT
                                && roleOf(next).waits());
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
