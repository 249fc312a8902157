package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.order.steps.Collectives;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Stored;

/**
 * The occurrences in a slab that have the same formula, call paths and tag, with their sums. Patterns are made of the
 * strands of all slabs. The figures are as in a {@link Pattern}.
 *
 * @param formula a collective's has no root
 * @param tag that of all its messages, where they have no site; else {@link Messages#UNKNOWN_TAG} or {@link #COUNTING}
 * @param distance summed over the messages
 * @param ranks those that take part: the first of each stretch, and its end
 */
@Stored("Strand")
record Strand(
        Formula formula,
        int[] paths,
        int tag,
        int occurrences,
        long messages,
        long bytes,
        long missing,
        long extra,
        int degree,
        long distance,
        int root,
        int[] ranks,
        List<Strand> parts) {
    /** More tags than this on one formula are a counter, not the phases of a program. */
    static final int MOST_TAGS = 8;
    /** As a tag: there are more than that. */
    static final int COUNTING = Integer.MIN_VALUE;

    /** A strand that so many slabs have. */
    record Repeated(Strand strand, int times) {}

    /** Of some that have one formula. */
    static Pattern patternOf(List<Repeated> all, int index, int tag, Sources sources) {
        IntSet paths = new IntOpenHashSet();
        all.forEach(each -> IntStream.of(each.strand.paths).forEach(paths::add));
        Strand first = all.get(0).strand;
        int root = all.stream().mapToInt(each -> each.strand.root).reduce(Collectives.NO_ROOT, Collectives::commonRoot);
        long messages = sum(all, Strand::messages);
        return new Pattern(
                index,
                first.formula instanceof Collective collective ? collective.withRoot(root) : first.formula,
                sources.of(paths),
                sources.wrapped(paths),
                tag,
                ranksIn(all),
                (int) sum(all, Strand::occurrences),
                messages,
                all.stream()
                        .flatMapToLong(
                                each -> LongStream.generate(each.strand::bytes).limit(each.times))
                        .reduce(Messages.UNKNOWN_SIZE, Messages::addSizes),
                sum(all, Strand::missing),
                sum(all, Strand::extra),
                all.stream().mapToInt(each -> each.strand.degree).max().orElseThrow(),
                (double) sum(all, Strand::distance) / Math.max(1, messages),
                IntStream.range(0, first.parts.size())
                        .mapToObj(part -> patternOf(
                                all.stream()
                                        .map(each -> new Repeated(each.strand.parts.get(part), each.times))
                                        .toList(),
                                index,
                                Messages.UNKNOWN_TAG,
                                sources))
                        .toList());
    }

    private static long sum(List<Repeated> all, ToLongFunction<Strand> figure) {
        return all.stream()
                .mapToLong(each -> each.times * figure.applyAsLong(each.strand))
                .sum();
    }

    private static int ranksIn(List<Repeated> all) {
        LongArrayList stretches = new LongArrayList();
        for (Repeated each : all) {
            for (int at = 0; at < each.strand.ranks.length; at += 2) {
                stretches.add(PairIds.pack(each.strand.ranks[at], each.strand.ranks[at + 1]));
            }
        }
        Arrays.sort(stretches.elements(), 0, stretches.size());
        int ranks = 0;
        for (int at = 0, counted = 0; at < stretches.size(); at++) {
            int end = (int) stretches.getLong(at);
            ranks += Math.max(0, end - Math.max(counted, PairIds.first(stretches.getLong(at))));
            counted = Math.max(counted, end);
        }
        return ranks;
    }
}
