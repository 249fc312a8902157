package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.order.families.Families;
import org.commglyph.trace.Correction;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.Permutation;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.work.Progress;

/**
 * Finds the sends of receives that do not name them: wildcards, and posts whose completion is not recorded.
 *
 * <p>Each such receive wants the first send to its rank in logical order, and a post completes in the next wait. The
 * ranks are replayed with these guesses. Where the replay would deadlock the guess is wrong: a wildcard then takes a
 * send that has happened, and a post waits for a later call. So no inferred message contradicts happened-before.
 *
 * <p>If the guesses contradict the corrected clocks, they are made again, and pass over sends that come too late.
 */
final class Inference {
    private static final int NONE = Records.NONE;

    private final Records records;
    private final Definitions definitions;
    private final Scratch scratch;
    private final int recorded;
    private final Mailboxes expected;
    /** The same sends in the order of time, where the clocks count; else none. */
    private final Mailboxes timely;

    private final Optional<Correction> clocks;
    private final Mailboxes arrived;
    private final Buckets openPosts;
    /** For each rank, its place in {@link #openPosts}. */
    private final IntColumn nextPost;

    private final IntColumn cursors;
    /** For each rank, the send that it is blocked on. */
    private final IntColumn wanted;
    /** For each inferred row, the recorded row that it follows. */
    private final IntColumn anchors;

    private final IntArrayFIFOQueue runnable = new IntArrayFIFOQueue();
    private final IntArrayFIFOQueue mayChoose = new IntArrayFIFOQueue();
    private final IntArrayFIFOQueue mayDefer = new IntArrayFIFOQueue();

    private final IntArrayFIFOQueue mayGiveUp = new IntArrayFIFOQueue();

    private Inference(
            Records records, Definitions definitions, Buckets openPosts, Optional<Correction> clocks, Scratch scratch) {
        this.records = records;
        this.clocks = clocks;
        this.definitions = definitions;
        this.openPosts = openPosts;
        this.scratch = scratch;
        recorded = records.size();
        expected = new Mailboxes(records, scratch);
        timely = new Mailboxes(records, scratch);
        arrived = new Mailboxes(records, scratch);
        nextPost = scratch.ints(records.ranks(), openPosts::start);
        cursors = scratch.ints(records.ranks(), records::first);
        wanted = scratch.ints(records.ranks(), rank -> NONE);
        anchors = scratch.ints();
    }

    /** The records with what could be inferred. */
    static Records complete(Records records, Repair repair, Progress progress) {
        if (IntStream.range(0, records.size()).noneMatch(records::isUnmatchedSend)) {
            return records;
        }
        Definitions definitions = repair.definitions();
        Scratch scratch = records.scratch;
        Buckets openPosts = openPosts(records, repair);
        if (openPosts.items().size() == 0
                && IntStream.range(0, records.size()).noneMatch(row -> isWildcard(records, row))) {
            return records;
        }
        Records guessed = new Inference(records.copy(), definitions, openPosts, Optional.empty(), scratch)
                .replay(progress.between(0, 0.5));
        Sections slab = new MessageWriter(guessed, new DamageLog(), repair).table();
        return new Synchroniser(repair.habits(), List.of(slab), new Kept(scratch), progress.between(0.5, 0.6))
                .refuting()
                .map(clocks -> new Inference(records, definitions, openPosts, Optional.of(clocks), scratch)
                        .replay(progress.between(0.6, 1)))
                .orElse(guessed);
    }

    private static boolean isWildcard(Records records, int row) {
        return records.kind(row) == Program.Kind.RECEIVE
                && records.partners.get(row) == NONE
                && (records.peers.get(row) == TraceBuilder.ANY || records.tag(row) == TraceBuilder.ANY);
    }

    /**
     * Each rank's posts that nothing completes. A receive in a wait that names no post completes the latest one. While
     * a trace grows, the posts of a rank that records such receives are only pending.
     */
    private static Buckets openPosts(Records records, Repair repair) {
        BitSet open = new BitSet();
        BitSet posted = new BitSet();
        for (int rank = 0; rank < records.ranks(); rank++) {
            IntArrayList posts = new IntArrayList();
            boolean recordsCompletions = false;
            for (int row = records.first(rank); row < records.first(rank + 1); row++) {
                int partner = records.partners.get(row);
                if (records.kind(row) == Program.Kind.POST && partner == NONE) {
                    posts.add(row);
                } else if (records.kind(row) == Program.Kind.POST && partner >= 0) {
                    posted.set(partner);
                } else if (records.kind(row) == Program.Kind.RECEIVE
                        && !posted.get(row)
                        && !posts.isEmpty()
                        && repair.definitions().roleOf(records.path(row)).waits()) {
                    posts.popInt();
                    recordsCompletions = true;
                }
            }
            if (!(repair.isGrowing() && recordsCompletions)) {
                posts.intStream().forEach(open::set);
            }
        }
        return Buckets.sort(
                records.size(), records.ranks(), row -> open.get(row) ? records.rank(row) : -1, records.scratch);
    }

    private Records replay(Progress progress) {
        Families families = new Families(records, definitions, scratch);
        IntColumn sends = families.sendsInOrder(scratch);
        for (int place = 0; place < sends.size(); place++) {
            if (records.isUnmatchedSend(sends.get(place))) {
                expected.add(sends.get(place));
            }
        }
        if (clocks.isPresent()) {
            int[] byTime = IntStream.range(0, recorded)
                    .filter(records::isUnmatchedSend)
                    .toArray();
            IntArrays.mergeSort(byTime, (one, other) -> Long.compare(timeOf(one), timeOf(other)));
            IntStream.of(byTime).forEach(timely::add);
        }
        IntStream.range(0, records.ranks()).forEach(runnable::enqueue);
        long turns = 0;
        for (int unfinished = 0; unfinished < records.ranks(); ) {
            progress.count("Inferring receives", turns++, recorded);
            if (!runnable.isEmpty()) {
                run(runnable.dequeueInt());
            } else if (cursors.get(unfinished) == records.first(unfinished + 1)) {
                unfinished++;
            } else if (!choose() && !defer() && !giveUp()) {
                skip(unfinished);
            }
        }
        IntStream.range(0, records.ranks()).forEach(this::completeSilently);
        sortRunsByTime(families);
        IntUnaryOperator place = row -> row < recorded ? row : anchors.get(row - recorded);
        return records.reordered(Permutation.sort(records.size(), recorded, place, scratch))
                .sortedByRank(records.ranks());
    }

    private long timeOf(int row) {
        return clocks.orElseThrow().apply(records.rank(row), records.times.get(row));
    }

    /** The send that a wildcard or a post is taken to have by the time of a row; or none. */
    private int guess(int receive, int by) {
        int send = expected.firstFor(receive);
        return isLate(send, by) ? timely.firstFor(receive) : send;
    }

    private boolean isLate(int send, int by) {
        return send != NONE && clocks.isPresent() && timeOf(send) > timeOf(by);
    }

    /** Wildcards in a row that take one family become one step, so the clocks may decide which takes which. */
    private void sortRunsByTime(Families families) {
        IntUnaryOperator family = row -> records.kind(row) == Program.Kind.RECEIVE
                        && records.peers.get(row) == TraceBuilder.ANY
                        && records.partners.get(row) >= 0
                ? families.of(records.partners.get(row))
                : Families.NONE;
        for (int first = 0, end = 1; first < recorded; first = end++) {
            while (end < recorded
                    && family.applyAsInt(end) != Families.NONE
                    && family.applyAsInt(end) == family.applyAsInt(first)
                    && records.rank(end) == records.rank(first)
                    && records.tag(end) == records.tag(first)) {
                end++;
            }
            if (end - first > 1) {
                int[] sends =
                        IntStream.range(first, end).map(records.partners::get).toArray();
                IntArrays.mergeSort(
                        sends, (one, other) -> Long.compare(records.times.get(one), records.times.get(other)));
                for (int row = first; row < end; row++) {
                    records.pair(sends[row - first], row);
                }
            }
        }
    }

    private void run(int rank) {
        for (int row = cursors.get(rank); row < records.first(rank + 1); row = cursors.increase(rank, 1)) {
            int missing =
                    switch (records.kind(row)) {
                        case SEND, ISEND -> send(row);
                        case RECEIVE -> receive(row);
                        case WAIT -> await(rank, row);
                        default -> NONE;
                    };
            if (missing != NONE) {
                wanted.set(rank, missing);
                mayChoose.enqueue(rank);
                (records.kind(row) == Program.Kind.WAIT ? mayDefer : mayGiveUp).enqueue(rank);
                return;
            }
        }
    }

    private int send(int row) {
        int receiver = records.receiver(row);
        if (records.isUnmatchedSend(row)) {
            arrived.add(row);
            mayChoose.enqueue(receiver);
        }
        if (wanted.get(receiver) == row) {
            wanted.set(receiver, NONE);
            runnable.enqueue(receiver);
        }
        return NONE;
    }

    /** Returns the send that has yet to happen, if any. */
    private int receive(int row) {
        boolean wildcard = isWildcard(records, row);
        int send = wildcard ? guess(row, row) : records.partners.get(row);
        if (send >= 0 && !hasHappened(send)) {
            return send;
        }
        if (send >= 0 && wildcard) {
            records.pair(send, row);
        }
        return NONE;
    }

    /** Returns the send that has yet to happen, if any. */
    private int await(int rank, int row) {
        Role role = definitions.roleOf(records.path(row));
        boolean anotherFollows = row + 1 < records.first(rank + 1) && records.kind(row + 1) == Program.Kind.WAIT;
        boolean completesOne = role == Role.WAIT || role == Role.WAIT_ANY && anotherFollows;
        boolean hasReceived = row > records.first(rank) && records.calls.get(row - 1) == records.calls.get(row);
        if (!role.waits() || completesOne && hasReceived) {
            return NONE;
        }
        // A wait ends with at least one request, whatever the clocks say.
        boolean mustComplete = !role.polls() && !hasReceived;
        for (int post = pendingPost(rank, row); post != NONE; post = completesOne ? NONE : pendingPost(rank, row)) {
            int send = guess(post, row);
            if (!mustComplete && isLate(send, row)) {
                return NONE;
            }
            if (send == NONE || !hasHappened(send)) {
                return send;
            }
            completePost(rank, row, send);
            mustComplete = false;
        }
        return NONE;
    }

    private int pendingPost(int rank, int before) {
        int place = nextPost.get(rank);
        return place < openPosts.end(rank) && openPosts.item(place) < before ? openPosts.item(place) : NONE;
    }

    private void completePost(int rank, int wait, int send) {
        int receive = records.add(
                rank, Program.Kind.RECEIVE, records.calls.get(wait), records.path(wait), records.times.get(wait));
        records.peers.set(receive, Records.INFERRED);
        records.pair(send, receive);
        anchors.add(wait - 1);
        nextPost.increase(rank, 1);
    }

    /** Posts that outlast the rank's last wait were completed by a call that the tracer does not record. */
    private void completeSilently(int rank) {
        for (int place = nextPost.get(rank); place < openPosts.end(rank); place++) {
            int send = expected.firstFor(openPosts.item(place));
            if (send != NONE) {
                records.partners.set(send, Records.SILENT);
            }
        }
    }

    private boolean hasHappened(int send) {
        return cursors.get(records.rank(send)) > send;
    }

    /** Lets one blocked rank that takes whatever comes take a send that has happened. */
    private boolean choose() {
        while (!mayChoose.isEmpty()) {
            int rank = mayChoose.dequeueInt();
            if (wanted.get(rank) == NONE) {
                continue;
            }
            int row = cursors.get(rank);
            boolean waitsForAny =
                    records.kind(row) == Program.Kind.WAIT && definitions.roleOf(records.path(row)) == Role.WAIT_ANY;
            int send = waitsForAny
                    ? arrived.firstFor(pendingPost(rank, row))
                    : isWildcard(records, row) ? arrived.firstFor(row) : NONE;
            if (send != NONE) {
                if (waitsForAny) {
                    completePost(rank, row, send);
                } else {
                    records.pair(send, row);
                }
                skip(rank);
                return true;
            }
        }
        return false;
    }

    /** Lets every rank that is blocked in a wait leave its posts to a later one. */
    private boolean defer() {
        while (!mayDefer.isEmpty()) {
            int rank = mayDefer.dequeueInt();
            if (wanted.get(rank) != NONE && records.kind(cursors.get(rank)) == Program.Kind.WAIT) {
                skip(rank);
            }
        }
        return !runnable.isEmpty();
    }

    /** Leaves one blocked wildcard without a send. */
    private boolean giveUp() {
        while (!mayGiveUp.isEmpty() && runnable.isEmpty()) {
            int rank = mayGiveUp.dequeueInt();
            if (wanted.get(rank) != NONE && isWildcard(records, cursors.get(rank))) {
                skip(rank);
            }
        }
        return !runnable.isEmpty();
    }

    private void skip(int rank) {
        wanted.set(rank, NONE);
        cursors.increase(rank, 1);
        runnable.enqueue(rank);
    }
}
