package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.BitSet;
import org.commglyph.builder.LateMessages;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Program;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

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
    private final TraceBuilder builder;
    private final LateMessages late;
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

    Deliveries(Mentions mentions, TraceBuilder builder, Sts sts, Scratch scratch) {
        // Only then can two executions on one processor be told apart by their chares.
        boolean namesChares = sts.version() >= 4 && !sts.isEmpty();
        this.sts = sts;
        this.mentions = mentions;
        this.builder = builder;
        late = new LateMessages(builder);
        PairIds causes = new PairIds();
        keys = scratch.ints(mentions.size(), row -> {
            long cause = mentions.causes.get(row);
            return mentions.isExecution(row) && (mentions.entries.get(row) == 0 || (int) cause < 0)
                    ? NONE
                    : causes.idOf(PairIds.first(cause), (int) cause);
        });
        creations = scratch.ints(causes.size(), key -> NONE);
        for (int row = mentions.size() - 1; row >= 0; row--) {
            if (!mentions.isExecution(row)) {
                creations.set(keys.get(row), row);
            }
        }
        executions = Buckets.sort(
                mentions.size(), causes.size(), row -> mentions.isExecution(row) ? keys.get(row) : NONE, scratch);
        counts = scratch.ints(causes.size());
        findHandovers();
        firstEnds = scratch.ints(mentions.size(), row -> NONE);
        for (int key = 0; key < causes.size(); key++) {
            if (creations.get(key) != NONE) {
                match(Math.max(0, mentions.entries.get(creations.get(key))), executions.toArray(key), namesChares);
            }
        }
    }

    private void findHandovers() {
        int collecting = Calls.NONE;
        for (int row = 0; row < mentions.size(); row++) {
            Charm kind = sts.kindOf(mentions.entries.get(row));
            if (mentions.isExecution(row)) {
                collecting = kind == Charm.COLLECTOR ? mentions.calls.get(row) : Calls.NONE;
            } else if (collecting != Calls.NONE && collecting == mentions.calls.get(row) && kind != Charm.BOOKKEEPER) {
                handovers.set(row);
                collecting = Calls.NONE;
            }
        }
    }

    private void match(int entry, int[] candidates, boolean namesChares) {
        boolean forwarded = true;
        for (int execution : candidates) {
            forwarded &= mentions.entries.get(execution) != entry;
        }
        LongOpenHashSet served = candidates.length > 1 && namesChares ? new LongOpenHashSet(candidates.length) : null;
        for (int execution : candidates) {
            if ((forwarded || mentions.entries.get(execution) == entry)
                    && (served == null || served.add(executorOf(execution)))) {
                delivered.set(execution);
                counts.increase(keys.get(execution), 1);
            }
        }
    }

    private long executorOf(int execution) {
        return PairIds.pack(mentions.locations.get(execution), late.chareOf(mentions.calls.get(execution)));
    }

    /** Gives the builder the messages. A creation is one send for each of its deliveries. */
    void record(Progress progress) {
        Purpose.defineIn(builder.definitions());
        for (int row = 0; row < mentions.size(); row++) {
            progress.count("Reading", row, mentions.size());
            int key = keys.get(row);
            if (delivered.get(row)) {
                addEnd(Program.Kind.RECEIVE, row, row);
            } else if (key != NONE && creations.get(key) == NONE) {
                builder.damage()
                        .add(
                                Damage.Kind.UNMATCHED_RECEIVE,
                                builder.locations().rankOf(mentions.locations.get(row)),
                                mentions.times.get(row));
            } else if (key != NONE && creations.get(key) == row) {
                for (int place = executions.start(key); place < executions.end(key); place++) {
                    if (delivered.get(executions.item(place))) {
                        addEnd(Program.Kind.ISEND, row, executions.item(place));
                    }
                }
            }
        }
    }

    private void addEnd(Program.Kind kind, int row, int execution) {
        int key = keys.get(row);
        int end = late.add(
                kind,
                mentions.locations.get(row),
                mentions.calls.get(row),
                mentions.times.get(row),
                sts.kindOf(mentions.entries.get(execution)).purpose(handovers.get(creations.get(key)), counts.get(key)),
                mentions.entries.get(execution),
                mentions.bytes.get(creations.get(key)));
        if (firstEnds.get(execution) != NONE) {
            builder.amend().pair(end, firstEnds.get(execution));
        }
        firstEnds.set(execution, end);
    }
}
