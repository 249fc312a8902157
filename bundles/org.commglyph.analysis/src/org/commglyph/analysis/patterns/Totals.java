package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/** Sums the figures of a pattern, and of its parts, over its occurrences. */
final class Totals {
    private final Trace trace;
    private final Messages messages;
    private final Occurrences occurrences;
    private final Sources sources;

    /** For each rank, the last sum that counted it. */
    private final IntColumn countedIn;

    private int sums;

    Totals(Trace trace, Occurrences occurrences, Sources sources, Scratch scratch) {
        this.trace = trace;
        this.occurrences = occurrences;
        this.sources = sources;
        messages = trace.messages();
        countedIn = scratch.ints(trace.ranks());
    }

    Pattern of(int index, Formula formula, int tag, int[] members) {
        if (formula instanceof Collective collective) {
            return ofCollective(index, collective, members);
        }
        List<Pattern> parts = IntStream.range(0, formula.parts().size())
                .mapToObj(part -> ofPart(index, formula.parts().get(part), part, members))
                .toList();
        Sum sum = new Sum();
        for (int occurrence : members) {
            occurrences.parts(occurrence).forEach(sum::add);
            sum.missing += occurrences.missing(occurrence);
            sum.extra += occurrences.extra(occurrence);
        }
        return sum.toPattern(index, formula, tag, members.length, parts);
    }

    private Pattern ofCollective(int index, Collective formula, int[] members) {
        Sum sum = new Sum();
        int root = Collective.NO_ROOT;
        for (int occurrence : members) {
            int[] calls = occurrences.collectiveCalls(occurrence);
            for (int action : calls) {
                sum.meet(trace.actions().rank(action));
                sum.paths.add(trace.actions().path(action));
            }
            sum.bytes = Messages.addSizes(sum.bytes, occurrences.bytes(occurrence));
            root = Collective.commonRoot(
                    root, CollectiveNamer.name(trace, calls).root());
        }
        return sum.toPattern(index, formula.withRoot(root), Messages.UNKNOWN_TAG, members.length, List.of());
    }

    private Pattern ofPart(int index, Direct formula, int part, int[] members) {
        Sum sum = new Sum();
        for (int occurrence : members) {
            Fit fit = Fit.of(formula, sum.add(occurrences.part(occurrence, part)));
            sum.missing += fit.missing();
            sum.extra += fit.extra();
        }
        return sum.toPattern(index, formula, Messages.UNKNOWN_TAG, members.length, List.of());
    }

    /** Only the newest may be added to. */
    private final class Sum {
        private final int id = ++sums;
        private final IntSet paths = new IntOpenHashSet();
        private long count;
        private long bytes = Messages.UNKNOWN_SIZE;
        private long missing;
        private long extra;
        private long distance;
        private int degree;
        private int ranks;

        Pairs add(int[] ids) {
            Pairs pairs = Pairs.of(ids, messages);
            sources.addPaths(ids, paths);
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

        Pattern toPattern(int index, Formula formula, int tag, int times, List<Pattern> parts) {
            return new Pattern(
                    index,
                    formula,
                    sources.of(paths),
                    sources.wrapped(paths),
                    tag,
                    ranks,
                    times,
                    count,
                    bytes,
                    missing,
                    extra,
                    degree,
                    (double) distance / Math.max(1, count),
                    parts);
        }
    }
}
