package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.stream.IntStream;
import org.commglyph.order.steps.Rounds;
import org.commglyph.order.steps.Steps;
import org.commglyph.order.steps.Traffic;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Which rounds repeat each other: they come from one call, and have the same senders and receivers. A call is a path
 * and a tag, unless the tag never recurs.
 */
final class Repeats {
    /** The most variants of one call that are looked at. */
    private static final int MOST_VARIANTS = 64;

    private final IntColumn sizes;
    private final IntColumn calls;

    /** For each round, the first that it repeats, or itself. */
    private final IntColumn originals;

    private final IntColumn counts;

    /** The originals of each call, the commonest first and then the largest. */
    private final Buckets variants;

    Repeats(Messages messages, Steps steps, Scratch scratch) {
        Rounds rounds = steps.rounds();
        sizes = scratch.ints(rounds.count());
        calls = scratch.ints(rounds.count());
        originals = scratch.ints(rounds.count());
        counts = scratch.ints(rounds.count());
        IntColumn checksums = scratch.ints(rounds.count());
        IntColumn paths = scratch.ints(rounds.count());
        Traffic traffic = steps.traffic();
        for (int message = 0; message < messages.count(); message++) {
            int round = rounds.of(message);
            sizes.increase(round, 1);
            paths.raise(round, traffic.path(message));
            checksums.increase(round, (int)
                    HashCommon.murmurHash3(PairIds.pack(messages.sender(message), ~messages.receiver(message))));
        }
        IntColumn uses = scratch.ints(rounds.labelCount());
        IntStream.range(0, rounds.count())
                .forEach(round -> rounds.labels(round).distinct().forEach(label -> uses.increase(label, 1)));
        PairIds callIds = new PairIds();
        PairIds shapes = new PairIds();
        IntColumn firsts = scratch.ints();
        for (int round = 0; round < rounds.count(); round++) {
            int label = rounds.labels(round)
                    .filter(each -> uses.get(each) > 1)
                    .min()
                    .orElse(-1);
            calls.set(round, callIds.idOf(label, label < 0 ? paths.get(round) : 0));
            int shape = shapes.idOf(calls.get(round), checksums.get(round));
            if (shape == firsts.size()) {
                firsts.add(round);
            }
            originals.set(round, firsts.get(shape));
            counts.increase(firsts.get(shape), 1);
        }
        variants = Buckets.sort(
                rounds.count(),
                callIds.size(),
                round -> originals.get(round) == round ? calls.get(round) : -1,
                scratch);
        variants.sortEach((one, other) -> compare(other, one), scratch);
    }

    /** By how often they are repeated, and then by size. */
    int compare(int one, int other) {
        return count(one) != count(other) ? count(one) - count(other) : size(one) - size(other);
    }

    /** Its messages. */
    int size(int round) {
        return sizes.get(round);
    }

    /** How many rounds are like it, itself included. */
    int count(int round) {
        return counts.get(originals.get(round));
    }

    int call(int round) {
        return calls.get(round);
    }

    boolean isAlwaysTheSame(int call) {
        return variants.size(call) == 1;
    }

    /** One round for each of the call's commonest variants. */
    IntStream commonest(int call) {
        return IntStream.range(variants.start(call), variants.end(call))
                .limit(MOST_VARIANTS)
                .map(variants::item);
    }
}
