package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.BitSet;
import org.commglyph.builder.Mentions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Matches executions to the creations that caused them. An execution names its creation by processor and event number,
 * but that alone gives false matches, so:
 *
 * <ul>
 *   <li>a thread that resumes (entry 0) or a block with no event number was not caused by a message;
 *   <li>the entry methods must agree, unless no execution with that number has the creation's, as when the runtime
 *       forwards a message;
 *   <li>a method that an inline call interrupts begins again with the same number, and that is no second delivery.
 * </ul>
 */
final class Deliveries {
    private static final int NONE = -1;

    private final Mentions mentions;

    private final Sts sts;
    /** For each mention, the number of its cause, or {@link #NONE}. */
    private final IntColumn keys;
    /** For each key, the first mention of its creation, or {@link #NONE}. */
    private final IntColumn creations;

    private final Buckets executions;
    private final BitSet delivered = new BitSet();
    /** The creations that hand on what a collector has summed up. */
    private final BitSet handovers = new BitSet();

    /** For each key, its deliveries. */
    private final IntColumn counts;

    /** For each execution, the record of its message's end that came first. */
    private final IntColumn firstEnds;

    Deliveries(Mentions mentions, Sts sts) {
        Scratch scratch = mentions.scratch();
        // Only then can two executions on one processor be told apart by their chares.
        boolean namesChares = sts.version() >= 4 && !sts.isEmpty();
        this.sts = sts;
        this.mentions = mentions;

        PairIds causes = new PairIds();
        keys = scratch.ints(
                mentions.size(),
                row -> mentions.link(row) < 0 || mentions.isReceive(row) && mentions.tag(row) == 0
                        ? NONE
                        : causes.idOf(mentions.sender(row), mentions.link(row)));
        creations = scratch.ints(causes.size(), key -> NONE);
        for (int row = mentions.size() - 1; row >= 0; row--) {
            if (!mentions.isReceive(row) && keys.get(row) != NONE) {
                creations.set(keys.get(row), row);
            }
        }
        executions = Buckets.sort(
                mentions.size(), causes.size(), row -> mentions.isReceive(row) ? keys.get(row) : NONE, scratch);
        counts = scratch.ints(causes.size());
        findHandovers();
        firstEnds = scratch.ints(mentions.size(), row -> NONE);
        for (int key = 0; key < causes.size(); key++) {
            if (creations.get(key) != NONE) {
                match(Math.max(0, mentions.tag(creations.get(key))), executions.toArray(key), namesChares);
            }
        }
    }

    private void findHandovers() {
        int collecting = Calls.NONE;
        for (int row = 0; row < mentions.size(); row++) {
            Charm kind = sts.kindOf(mentions.tag(row));
            if (mentions.isReceive(row)) {
                collecting = kind == Charm.COLLECTOR ? mentions.call(row) : Calls.NONE;
            } else if (collecting != Calls.NONE && collecting == mentions.call(row) && kind != Charm.BOOKKEEPER) {
                handovers.set(row);
                collecting = Calls.NONE;
            }
        }
    }

    private void match(int entry, int[] candidates, boolean namesChares) {
        boolean forwarded = true;
        for (int execution : candidates) {
            forwarded &= mentions.tag(execution) != entry;
        }
        LongOpenHashSet served = candidates.length > 1 && namesChares ? new LongOpenHashSet(candidates.length) : null;
        for (int execution : candidates) {
            if ((forwarded || mentions.tag(execution) == entry)
                    && (served == null || served.add(executorOf(execution)))) {
                delivered.set(execution);
                counts.increase(keys.get(execution), 1);
            }
        }
    }

    private long executorOf(int execution) {
        return PairIds.pack(mentions.rank(execution), mentions.chare(execution));
    }

    /** Adds the messages. A creation is one send for each of its deliveries. */
    void record() {
        for (int row = 0; row < mentions.size(); row++) {

            int key = keys.get(row);
            if (delivered.get(row)) {
                addEnd(row, row);
            } else if (key != NONE && creations.get(key) == NONE) {
                mentions.reportUnmatched(row);
            } else if (key != NONE && creations.get(key) == row) {
                for (int place = executions.start(key); place < executions.end(key); place++) {
                    if (delivered.get(executions.item(place))) {
                        addEnd(row, executions.item(place));
                    }
                }
            }
        }
    }

    private void addEnd(int row, int execution) {
        int key = keys.get(row);
        int send = creations.get(key);
        int end = mentions.add(
                row,
                send,
                execution,
                sts.kindOf(mentions.tag(execution)).purpose(handovers.get(send), counts.get(key)));
        if (firstEnds.get(execution) != NONE) {
            mentions.pair(end, firstEnds.get(execution));
        }
        firstEnds.set(execution, end);
    }
}
