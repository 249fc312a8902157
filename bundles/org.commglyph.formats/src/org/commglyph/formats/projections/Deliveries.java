package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.commglyph.builder.Mentions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Workers;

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

    /** As a cause: the logs have no creation with that number. */
    private static final int LOST = -2;

    private final Mentions mentions;
    private final Sts sts;

    /** For each execution, the first mention of its creation. */
    private final IntColumn causes;

    /** Those of each creation. */
    private final Buckets executions;

    /** The messages that each mention sends or receives. */
    private final IntColumn ends;

    /** The creations that hand on what a collector has summed up. */
    private final BitSet handovers = new BitSet();

    Deliveries(Mentions mentions, Sts sts) {
        Scratch scratch = mentions.scratch();
        this.sts = sts;
        this.mentions = mentions;
        causes = scratch.ints(mentions.size());
        findCauses(scratch);
        executions = Buckets.sortOnAllCores(mentions.size(), mentions.size(), causes::get, scratch);
        ends = scratch.ints(mentions.size());
        findHandovers();
        forEachCreation(this::match);
    }

    private void findCauses(Scratch scratch) {
        Buckets creations = Buckets.sortOnAllCores(
                mentions.size(),
                mentions.ranks(),
                row -> mentions.isReceive(row) || mentions.link(row) < 0 ? NONE : mentions.rank(row),
                scratch);
        creations.sortEach((one, other) -> Integer.compare(mentions.link(one), mentions.link(other)), scratch);
        IntColumn numbers = scratch.ints(creations.items().size(), place -> mentions.link(creations.item(place)));
        Workers.inRanges(mentions.size(), Workers.ROWS, (first, end) -> {
            for (int row = first; row < end; row++) {
                boolean isCaused = mentions.isReceive(row) && mentions.link(row) >= 0 && mentions.tag(row) != 0;
                causes.set(row, isCaused ? causeOf(row, creations, numbers) : NONE);
            }
        });
    }

    private int causeOf(int execution, Buckets creations, IntColumn numbers) {
        int sender = mentions.sender(execution);
        if (sender < 0 || sender >= mentions.ranks()) {
            return LOST;
        }
        int place = numbers.firstAtLeast(creations.start(sender), creations.end(sender), mentions.link(execution));
        return place < creations.end(sender) && numbers.get(place) == mentions.link(execution)
                ? creations.item(place)
                : LOST;
    }

    /** Those that some execution names, on all cores. */
    private void forEachCreation(IntConsumer task) {
        Workers.inRanges(mentions.size(), Workers.ROWS, (first, end) -> {
            for (int row = first; row < end; row++) {
                if (executions.size(row) > 0) {
                    task.accept(row);
                }
            }
        });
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

    private void match(int creation) {
        int entry = Math.max(0, mentions.tag(creation));
        int[] candidates = executions.toArray(creation);
        boolean forwarded = true;
        for (int execution : candidates) {
            forwarded &= mentions.tag(execution) != entry;
        }
        // Only then can two executions on one processor be told apart by their chares.
        boolean namesChares = sts.version() >= 4 && !sts.isEmpty();
        LongOpenHashSet served = candidates.length > 1 && namesChares ? new LongOpenHashSet(candidates.length) : null;
        for (int execution : candidates) {
            if ((forwarded || mentions.tag(execution) == entry)
                    && (served == null || served.add(executorOf(execution)))) {
                ends.set(execution, 1);
                ends.increase(creation, 1);
            }
        }
    }

    private long executorOf(int execution) {
        return PairIds.pack(mentions.rank(execution), mentions.chare(execution));
    }

    /** Adds the messages. A creation is one send for each of its deliveries. */
    void record() {
        for (int row = 0; row < mentions.size(); row++) {
            if (causes.get(row) == LOST) {
                mentions.reportUnmatched(row);
            }
        }
        mentions.expect(ends);
        forEachCreation(creation -> {
            for (int place = executions.start(creation), number = 0; place < executions.end(creation); place++) {
                int execution = executions.item(place);
                if (ends.get(execution) > 0) {
                    Charm kind = sts.kindOf(mentions.tag(execution));
                    mentions.add(
                            creation, number++, execution, kind.purpose(handovers.get(creation), ends.get(creation)));
                }
            }
        });
    }
}
