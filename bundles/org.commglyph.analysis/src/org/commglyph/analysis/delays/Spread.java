package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Search;

/**
 * Follows a delay to the ranks that wait for it. A rank passes it on while it is late by half the delay or more, to
 * those that then wait for it by a quarter or more.
 */
public final class Spread {
    private final Run run;

    private final Lateness lateness;
    private final Waits waits;
    /** The waits that are long enough to be part of the least delay, by the calls that cause them. */
    private final int[] byCause;

    private final int[] causes;
    /** The waits that some delay has reached. */
    private final BitSet taken = new BitSet();

    /** A wait, and how much of it a delay accounts for. */
    public record Share(Wait of, long nanos) {}

    public Spread(Delays delays, long leastDelay) {
        run = delays.structure().run();
        lateness = delays.lateness();
        waits = delays.waits();
        byCause = IntStream.range(0, waits.count())
                .filter(row -> waits.nanos(row) >= Threshold.GOOD_PART * leastDelay)
                .toArray();
        causes = IntStream.of(byCause).map(waits::cause).toArray();
        IntArrays.radixSort(causes, byCause);
    }

    /** One for each rank that it reaches. A wait counts for the first origin that is asked about. */
    public List<Share> of(DelayOrigin origin) {
        Moves moves = run.steps().moves();
        BitSet reached = new BitSet();
        reached.set(origin.rank());
        IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
        IntStream.of(origin.rank(), origin.move()).forEach(queue::enqueue);
        List<Share> shares = new ArrayList<>();
        while (!queue.isEmpty()) {
            int rank = queue.dequeueInt();
            int first = queue.dequeueInt();
            int end = first;
            // The one after the wait arrives late even if, by then, all ranks do.
            while (end < moves.first(rank + 1)
                    && (end <= first + (rank == origin.rank() ? 0 : 1) || isStillLate(end, origin.delay()))) {
                end++;
            }
            int from = first == moves.first(rank) ? lateness.lastCall(first) : lateness.lastCall(first - 1) + 1;
            int last = lateness.lastCall(end - 1);
            for (int at = Search.first(0, byCause.length, place -> causes[place] >= from);
                    at < byCause.length && causes[at] <= last;
                    at++) {
                Wait wait = waits.get(byCause[at]);
                if (wait.nanos() >= Threshold.GOOD_PART * origin.delay()
                        && !reached.get(wait.rank())
                        && !taken.get(byCause[at])) {
                    reached.set(wait.rank());
                    taken.set(byCause[at]);
                    shares.add(new Share(wait, Math.min(wait.nanos(), origin.delay())));
                    int next = Math.min(
                            moves.first(wait.rank() + 1) - 1,
                            lateness.firstFrom(wait.rank(), run.trace().calls().end(wait.call())));
                    IntStream.of(wait.rank(), next).forEach(queue::enqueue);
                }
            }
        }
        return shares;
    }

    /**
     * Of a move that follows a late one. A master's lateness does not show: it is alone in its step, or among the
     * workers that it has just held up in the same round.
     */
    private boolean isStillLate(int move, long delay) {
        return 2 * lateness.onArrival(move) >= delay
                || lateness.isAlone(move)
                || roundOf(move).isPresent() && roundOf(move).equals(roundOf(move - 1));
    }

    /** The occurrence of a send's or a receive's first message. */
    private OptionalInt roundOf(int move) {
        Moves moves = run.steps().moves();
        return moves.kind(move).hasMessage() ? run.occurrenceOf(moves.firstAction(move)) : OptionalInt.empty();
    }
}
