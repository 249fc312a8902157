package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * For each non-blocking request, its other call: the one that posted a receive, or completed a send or a collective.
 * Where the trace does not say, requests are taken to complete in the order in which they began.
 */
final class Requests {
    private final Records records;
    private final Definitions definitions;
    /** For each row that sends or receives, that call; for a blocking one its own. A blocking collective has none. */
    private final IntColumn calls;

    /** Once they are needed, the calls in which the trace says that a request completes. */
    private Optional<IntSet> completing = Optional.empty();

    Requests(Records records, Definitions definitions, Scratch scratch) {
        this.records = records;
        this.definitions = definitions;
        calls = scratch.ints(
                records.size(),
                row -> records.kind(row) == Program.Kind.SEND ? records.calls.get(row) : records.completions.get(row));

        IntStream.range(0, records.ranks()).forEach(this::link);
    }

    /**
     * Before the records are cut into slabs: a send completes in the next wait if that is a Waitall, whatever is
     * matched. So it keeps no cut from coming between the two.
     */
    static void completeInWaitalls(Records records, Definitions definitions) {
        IntArrayList sends = new IntArrayList();
        for (int rank = 0; rank < records.ranks(); rank++, sends.clear()) {
            for (int row = records.first(rank), end = records.first(rank + 1); row < end; row++) {
                Program.Kind kind = records.kind(row);
                if (kind == Program.Kind.ISEND && records.completions.get(row) == Calls.NONE) {
                    sends.add(row);
                } else if (kind == Program.Kind.WAIT && !sends.isEmpty()) {
                    int call = definitions.roleOf(records.path(row)) == Role.WAIT_ALL
                            ? records.calls.get(row)
                            : Calls.NONE;
                    while (!sends.isEmpty()) {
                        records.completions.set(sends.popInt(), call);
                    }
                }
            }
        }
    }

    /** {@link Calls#NONE} if it is unknown, or {@code row} is none. */
    int callOf(int row) {
        return row < 0 ? Calls.NONE : Math.max(Calls.NONE, calls.get(row));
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
            } else if (records.completions.get(row) != Calls.NONE) {
                continue;
            } else if (kind == Program.Kind.ISEND
                    || kind == Program.Kind.COLLECTIVE
                            && definitions.inMpi(records.path(row)).begins()) {
                sends.enqueue(row);
            } else if (kind == Program.Kind.WAIT && !sends.isEmpty() && !goesOnTesting(row, end)) {
                complete(sends, row);
            }
        }
        post(open, surplus > 0);
    }

    /** Tests that are followed by one more at the same place have failed. */
    private boolean goesOnTesting(int wait, int end) {
        return roleOf(wait) == Role.TEST && wait + 1 < end && records.path(wait + 1) == records.path(wait);
    }

    /** A Waitall completes all sends and collectives, and another wait one if it has completed nothing else. */
    private void complete(IntArrayFIFOQueue sends, int wait) {
        Role role = roleOf(wait);
        boolean isTaken =
                records.calls.get(wait - 1) == records.calls.get(wait) || completesOthers(records.calls.get(wait));
        for (int left = role == Role.WAIT_ALL ? sends.size() : role.waits() && !isTaken ? 1 : 0; left > 0; left--) {
            calls.set(sends.dequeueInt(), records.calls.get(wait));
        }
    }

    private boolean completesOthers(int call) {
        if (completing.isEmpty()) {
            completing = Optional.of(IntOpenHashSet.toSet(IntStream.range(0, records.size())
                    .map(records.completions::get)
                    .filter(each -> each != Calls.NONE)));
        }
        return completing.get().contains(call);
    }

    /** Where some posts never complete, as those for MPI_PROC_NULL, the oldest may be stale, so the latest is taken. */
    private void post(IntArrayList open, boolean takesLatest) {
        IntArrayFIFOQueue posts = new IntArrayFIFOQueue();
        for (int at = 0; at < open.size(); at++) {
            int row = open.getInt(at);
            if (records.kind(row) == Program.Kind.POST) {
                posts.enqueue(row);
            } else if (!posts.isEmpty()) {
                calls.set(row, records.calls.get(takesLatest ? posts.dequeueLastInt() : takeFitting(posts, row)));
            }
        }
    }

    /** The first post that a receive's message fits into; if none of the first few will do, the very first. */
    private int takeFitting(IntArrayFIFOQueue posts, int receive) {
        int send = records.partners.get(receive);
        IntPredicate isTooSmall =
                post -> send >= 0 && records.bytes(post) >= 0 && records.bytes(post) < records.bytes(send);
        if (!isTooSmall.test(posts.firstInt())) {
            return posts.dequeueInt();
        }
        IntArrayList passed = new IntArrayList();
        while (!posts.isEmpty() && passed.size() < Matching.LOOK_AHEAD && isTooSmall.test(posts.firstInt())) {
            passed.add(posts.dequeueInt());
        }
        int post = posts.isEmpty() || isTooSmall.test(posts.firstInt()) ? passed.removeInt(0) : posts.dequeueInt();
        while (!passed.isEmpty()) {
            posts.enqueueFirst(passed.popInt());
        }
        return post;
    }

    private Role roleOf(int row) {
        return definitions.roleOf(records.path(row));
    }
}
