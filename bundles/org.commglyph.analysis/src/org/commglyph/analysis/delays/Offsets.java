package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.build.TraceBuilder;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Estimates a constant offset for each rank's clock, such that no message arrives before it is sent and nobody leaves a
 * barrier before all have come. Of all such offsets it takes the middle between the highest that are not above zero and
 * the lowest that are not below.
 */
final class Offsets {
    /**
     * A search that looks at each bound so often has met bounds that contradict each other, as with clocks that drift.
     */
    private static final int MOST_PASSES = 30;

    private static final long FIRST_SLACK = 1000;

    private final int nodes;
    private final IntColumn earlier;
    private final IntColumn later;
    /**
     * By the clocks as recorded, the least time from an event of the earlier node to one of the later that it causes.
     */
    private final LongColumn gaps;

    private final int ranks;
    private final Buckets byEarlier;
    private final Buckets byLater;
    private final Progress progress;

    /**
     * @param ofRank what to add to each rank's times
     * @param slack by how many nanoseconds each bound had to be loosened
     */
    record Estimate(long[] ofRank, long slack) {}

    /** A meeting is a node of its own, whose time is 0, so that its bounds are not those of all pairs. */
    private Offsets(Trace trace, Meetings meetings, boolean trustsInference, Scratch scratch, Progress progress) {

        this.progress = progress;
        nodes = trace.ranks() + meetings.count();
        earlier = scratch.ints();
        later = scratch.ints();
        gaps = scratch.longs();
        Messages messages = trace.messages();
        PairIds pairs = new PairIds();
        for (int message = 0; message < messages.count(); message++) {
            if (isBound(messages, message)
                    && (trustsInference || messages.evidence(message) == Messages.Evidence.RECORDED)) {
                long gap = messages.receiveTime(message) - messages.sendTime(message);
                int pair = pairs.idOf(messages.sender(message), messages.receiver(message));
                if (pair == gaps.size()) {
                    add(messages.sender(message), messages.receiver(message), gap);
                }
                gaps.set(pair, Math.min(gaps.get(pair), gap));
            }
        }
        IntStream.range(0, meetings.count())
                .filter(meetings::isBinding)
                .forEach(meeting -> addMeeting(trace.calls(), meetings, meeting, trace.ranks() + meeting));
        ranks = trace.ranks();
        byEarlier = Buckets.sort(gaps.size(), nodes, earlier::get, scratch);
        byLater = Buckets.sort(gaps.size(), nodes, later::get, scratch);
    }

    /** Inferred messages count only if they contradict nothing. Where recorded ones do, all bounds are loosened. */
    static Estimate estimate(Trace trace, Meetings meetings, Scratch scratch, Progress progress) {
        Optional<Estimate> found = new Offsets(trace, meetings, true, scratch, progress).solve(0);
        if (found.isEmpty()) {
            Offsets recorded = new Offsets(trace, meetings, false, scratch, progress);
            for (long slack = 0; found.isEmpty(); slack = Math.max(FIRST_SLACK, 2 * slack)) {
                found = recorded.solve(slack);
            }
        }
        return found.get();
    }

    private static boolean isBound(Messages messages, int message) {
        return messages.send(message) != Actions.NONE
                && messages.receive(message) != Actions.NONE
                && messages.sender(message) != messages.receiver(message);
    }

    /** Whether the recorded times keep all bounds. */
    static boolean areNeedless(Trace trace, Meetings meetings) {
        Messages messages = trace.messages();
        IntFunction<IntStream> members =
                meeting -> IntStream.range(meetings.first(meeting), meetings.first(meeting + 1));
        return IntStream.range(0, messages.count())
                        .noneMatch(message -> messages.receiveTime(message) < messages.sendTime(message)
                                && isBound(messages, message))
                && IntStream.range(0, meetings.count())
                        .filter(meetings::isBinding)
                        .allMatch(meeting -> members.apply(meeting)
                                        .map(meetings::call)
                                        .mapToLong(trace.calls()::start)
                                        .max()
                                        .orElse(0)
                                <= members.apply(meeting)
                                        .map(meetings::completingCall)
                                        .mapToLong(trace.calls()::end)
                                        .min()
                                        .orElse(0));
    }

    private void addMeeting(Calls calls, Meetings meetings, int meeting, int node) {
        for (int member = meetings.first(meeting); member < meetings.first(meeting + 1); member++) {
            add(meetings.rank(member), node, -calls.start(meetings.call(member)));
            add(node, meetings.rank(member), calls.end(meetings.completingCall(member)));
        }
    }

    private void add(int from, int to, long gap) {
        earlier.add(from);
        later.add(to);
        gaps.add(gap);
    }

    /** Rank 0 keeps its clock. */
    private Optional<Estimate> solve(long slack) {
        return push(byEarlier, later, slack)
                .flatMap(raised -> push(byLater, earlier, slack).map(lowered -> {
                    IntToLongFunction middle = rank -> raised[rank] - lowered[rank] >> 1;
                    return new Estimate(
                            IntStream.range(0, ranks)
                                    .mapToLong(rank -> middle.applyAsLong(rank) - middle.applyAsLong(0))
                                    .toArray(),
                            slack);
                }));
    }

    /** How far each node must move, from zero, for the bounds to hold in one direction; by Bellman, Ford and Moore. */
    private Optional<long[]> push(Buckets bounds, IntColumn targets, long slack) {
        long[] moves = new long[nodes];
        Arrays.fill(moves, ranks, nodes, Long.MIN_VALUE);
        IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
        BitSet queued = new BitSet();
        queued.set(0, ranks);
        IntStream.range(0, ranks).forEach(queue::enqueue);
        for (long looks = 0; !queue.isEmpty(); ) {
            int node = queue.dequeueInt();
            queued.clear(node);
            for (int place = bounds.start(node); place < bounds.end(node); place++) {
                progress.count("Aligning the clocks", looks++, (long) MOST_PASSES * gaps.size());
                int target = targets.get(bounds.item(place));
                long least = moves[node] - gaps.get(bounds.item(place)) - slack;
                if (least > moves[target]) {
                    moves[target] = least;
                    if (!queued.get(target)) {
                        queued.set(target);
                        queue.enqueue(target);
                    }
                }
            }
            if (looks > (long) MOST_PASSES * gaps.size() + 1_000_000 || moves[node] > 2 * TraceBuilder.MAX_TIME) {
                return Optional.empty();
            }
        }
        return Optional.of(moves);
    }
}
