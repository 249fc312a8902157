package org.commglyph.analysis.patterns;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/** Sums the figures of a pattern, and of its parts, over its occurrences. */
final class Totals {
    private final Messages messages;
    private final Occurrences occurrences;
    private final Function<int[], List<CallSite>> sourcesOf;
    /** For each rank, the last sum that counted it. */
    private final IntColumn countedIn;

    private int sums;

    Totals(Trace trace, Occurrences occurrences, Function<int[], List<CallSite>> sourcesOf, Scratch scratch) {
        messages = trace.messages();
        this.occurrences = occurrences;
        this.sourcesOf = sourcesOf;
        countedIn = scratch.ints(trace.ranks());
    }

    Pattern of(int index, Formula formula, List<CallSite> sources, int tag, int[] members) {
        List<Pattern> parts = IntStream.range(0, formula.parts().size())
                .mapToObj(part -> ofPart(index, formula.parts().get(part), part, members))
                .toList();
        Sum sum = new Sum();
        for (int occurrence : members) {
            occurrences.parts(occurrence).forEach(sum::add);
            sum.missing += occurrences.missing(occurrence);
            sum.extra += occurrences.extra(occurrence);
        }
        return sum.toPattern(index, formula, sources, tag, members.length, parts);
    }

    private Pattern ofPart(int index, Direct formula, int part, int[] members) {
        Sum sum = new Sum();
        Set<CallSite> sources = new HashSet<>();
        for (int occurrence : members) {
            int[] ids = occurrences.part(occurrence, part);
            Fit fit = Fit.of(formula, sum.add(ids));
            sum.missing += fit.missing();
            sum.extra += fit.extra();
            sources.addAll(sourcesOf.apply(ids));
        }
        return sum.toPattern(
                index,
                formula,
                sources.stream().sorted(CallSite.IN_SOURCE_ORDER).toList(),
                Messages.UNKNOWN_TAG,
                members.length,
                List.of());
    }

    /** Only the newest may be added to. */
    private final class Sum {
        private final int id = ++sums;
        private long count;
        private long bytes = Messages.UNKNOWN_SIZE;
        private long missing;
        private long extra;
        private long distance;
        private int degree;
        private int ranks;

        Pairs add(int[] ids) {
            Pairs pairs = Pairs.of(ids, messages);
            count += ids.length;
            degree = Math.max(degree, pairs.degree());
            for (int at = 0; at < ids.length; at++) {
                bytes = Messages.addSizes(bytes, messages.bytes(ids[at]));
                distance += Math.abs(pairs.displacement(at));
                meet(pairs.sender(at));
                meet(pairs.receiver(at));
            }
            return pairs;
        }

        private void meet(int rank) {
            ranks += countedIn.get(rank) == id ? 0 : 1;
            countedIn.set(rank, id);
        }

        Pattern toPattern(int index, Formula formula, List<CallSite> sources, int tag, int times, List<Pattern> parts) {
            return new Pattern(
                    index,
                    formula,
                    sources,
                    tag,
                    ranks,
                    times,
                    count,
                    bytes,
                    missing,
                    extra,
                    degree,
                    (double) distance / count,
                    parts);
        }
    }
}
