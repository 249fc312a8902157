package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.commglyph.analysis.Solutions;
import org.commglyph.order.steps.Collectives;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Who waits for whom in one slab, found from its own actions and the times of their calls. Those of all slabs make the
 * run's {@link Dependencies} and {@link Waits}.
 */
public final class SlabWaits {
    private static final int IDS_OF_TASK = 1 << 21;

    private final Dependencies dependencies;
    private final Latecomers latecomers;

    /** The calls of which it is known whom they wait for: some words of a bit set, and their places in it. */
    private final IntColumn places;

    private final LongColumn words;

    /** {@code meet} adds the meetings, and hands over the calls that those explain. */
    SlabWaits(Trace slab, CallFacts facts, Kept kept, BiConsumer<Meetings, IntConsumer> meet) {
        dependencies = new Dependencies(slab, facts, kept);
        latecomers = new Latecomers(kept.within("latecomers"));
        places = kept.ints("places");
        words = kept.longs("words");
        if (kept.isNew()) {
            Int2LongOpenHashMap explained = new Int2LongOpenHashMap();
            meet.accept(dependencies.meetings, call -> mark(call, explained));
            dependencies.find();
            boolean hasParts = slab.definitions().hasRole(role -> role == Role.WAIT_PART);
            int ids = facts.hasMpi ? dependencies.ids() : 0;
            try (Scratch room = slab.newScratch()) {
                // A run with no clean cut is one slab, and still has all cores.
                Workers.foldRanges(
                        ids,
                        1 + ids / IDS_OF_TASK,
                        "",
                        Progress.NONE,
                        (first, end) -> survey(first, end, facts, hasParts, room),
                        some -> {
                            latecomers.addAll(some.latecomers, id -> id);
                            some.dependants.forEach(
                                    (place, word) -> explained.mergeLong(place, word, (one, other) -> one | other));
                        });
            }
            explained.int2LongEntrySet().fastForEach(word -> {
                places.add(word.getIntKey());
                words.add(word.getLongValue());
            });
        }
    }

    /** As a task on a cluster has stored them, if the clocks have not been corrected since; or else found now. */
    static SlabWaits of(Trace trace, int index, Collectives acts, CallFacts facts, Scratch scratch) {
        Optional<Sections> stored = Optional.of(trace.stored().within(nameOf(trace, index) + "."))
                .filter(own -> own.has("words") && trace.asRecorded() == trace);
        return of(trace.slab(index), acts, facts, new Kept(stored, scratch));
    }

    private static SlabWaits of(Trace slab, Collectives acts, CallFacts facts, Kept kept) {
        return new SlabWaits(
                slab,
                facts,
                kept,
                (meetings, explain) -> new CollectiveMeetings(slab, facts, meetings, explain).addAll(acts));
    }

    private static String nameOf(Trace trace, int index) {
        return "waits." + trace.slabs().get(index).index();
    }

    /** Orders and names a trace's slabs, finds their waits, and adds all that to a shard of its store. */
    public static void solve(Trace trace, Sink shard) {
        CallFacts facts = new CallFacts(trace);
        Solutions.addTo(
                trace,
                shard,
                solutions -> Workers.forEach(solutions.size(), index -> {
                    try (Scratch scratch = trace.newScratch()) {
                        Kept kept = new Kept(scratch).within(nameOf(trace, index));
                        of(trace.slab(index), new Collectives(solutions.get(index)), facts, kept);
                        kept.writeTo(shard);
                    }
                }));
    }

    private static void mark(int call, Int2LongOpenHashMap set) {
        set.put(call / Long.SIZE, set.get(call / Long.SIZE) | 1L << call % Long.SIZE);
    }

    private record Found(Latecomers latecomers, Int2LongOpenHashMap dependants) {}

    /** Of some dependencies. A poll's wait may begin with its loop, and that of a wait with its first part. */
    private Found survey(int first, int end, CallFacts facts, boolean hasParts, Scratch room) {
        Found found = new Found(new Latecomers(new Kept(room)), new Int2LongOpenHashMap());
        for (int id = first; id < end; id++) {
            int call = dependencies.dependant(id);
            if (call != Calls.NONE) {
                mark(call, found.dependants);
                long arrival = facts.arrival(dependencies.awaitedCall(id));
                Role role = facts.role(call);
                if ((arrival > facts.arrival(call) || role.polls() || hasParts && role == Role.WAIT)
                        && (!dependencies.isPost(id) || arrival <= facts.calls.end(call))) {
                    found.latecomers.add(call, id, arrival);
                }
            }
        }
        return found;
    }

    /**
     * Appends them to the run's.
     *
     * @param firstMessage the run's id of the slab's first
     * @param occurrences gives the occurrence of each of the slab's acts
     */
    void addTo(Dependencies all, Latecomers late, BitSet explained, int firstMessage, IntUnaryOperator occurrences) {
        late.addAll(latecomers, all.addAll(dependencies, firstMessage, occurrences));
        for (int at = 0; at < words.size(); at++) {
            for (long word = words.get(at); word != 0; word &= word - 1) {
                explained.set(places.get(at) * Long.SIZE + Long.numberOfTrailingZeros(word));
            }
        }
    }
}
