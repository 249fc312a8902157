package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Who waits for whom in one slab, found from its own actions and the times of their calls. Those of all slabs make the
 * run's {@link Dependencies} and {@link Waits}.
 */
final class SlabWaits {
    private static final int IDS_OF_TASK = 1 << 21;

    private final Dependencies dependencies;
    private final Latecomers latecomers;

    /** The calls of which it is known whom they wait for: some words of a bit set, and their places in it. */
    private final IntColumn places;

    private final LongColumn words;

    /** {@code meet} adds the meetings, and hands over the calls that those explain. */
    private SlabWaits(Trace slab, CallFacts facts, Kept kept, BiConsumer<Meetings, IntConsumer> meet) {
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
                new Kept(room)
                        .foldRanges(
                                "latecomers",
                                ids,
                                1 + ids / IDS_OF_TASK,
                                "",
                                Progress.NONE,
                                (first, end, own) -> survey(first, end, facts, hasParts, own),
                                some -> {
                                    latecomers.addAll(some.latecomers, id -> id);
                                    some.dependants.forEach((place, word) ->
                                            explained.mergeLong(place, word, (one, other) -> one | other));
                                });
            }
            explained.int2LongEntrySet().fastForEach(word -> {
                places.add(word.getIntKey());
                words.add(word.getLongValue());
            });
        }
    }

    /**
     * Those of each slab, unless the results are stored. The meetings that only the times tell know no cuts, so they
     * come last, as a slab without messages.
     */
    static List<SlabWaits> allOf(Run run, CallFacts facts, Kept kept, Progress progress) {
        return kept
                .inRanges(
                        "slabs",
                        run.trace().slabs().size() + 1,
                        "Finding wait states",
                        progress,
                        (first, end, own) -> IntStream.range(first, end)
                                .mapToObj(index -> of(run, index, facts, own.within("slab" + index)))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static SlabWaits of(Run run, int index, CallFacts facts, Kept kept) {
        Trace trace = run.trace();
        if (index == trace.slabs().size()) {
            return new SlabWaits(
                    trace.withCallsOnly(kept.scratch()),
                    facts,
                    kept,
                    (meetings, explain) -> InferredMeetings.addTo(meetings, explain, trace, facts));
        }
        Trace slab = trace.slab(index);
        return new SlabWaits(
                slab,
                facts,
                kept,
                (meetings, explain) ->
                        new CollectiveMeetings(slab, facts, meetings, explain).addAll(run.actsOf(index)));
    }

    private static void mark(int call, Int2LongOpenHashMap set) {
        set.put(call / Long.SIZE, set.get(call / Long.SIZE) | 1L << call % Long.SIZE);
    }

    private record Found(Latecomers latecomers, Int2LongOpenHashMap dependants) {}

    /** Of some dependencies. A poll's wait may begin with its loop, and that of a wait with its first part. */
    private Found survey(int first, int end, CallFacts facts, boolean hasParts, Kept own) {
        Found found = new Found(new Latecomers(own), new Int2LongOpenHashMap());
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
