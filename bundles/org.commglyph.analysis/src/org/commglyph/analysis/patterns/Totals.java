package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.order.steps.Collectives;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/** Sums the figures of some occurrences, and of their parts; or over what some steps have of them. */
final class Totals {
    private final Collectives collectives;
    private final Messages messages;
    private final Occurrences occurrences;
    private final Sources sources;
    private final Steps steps;

    private final int firstStep;
    private final int endStep;

    /** For each rank, the last sum that counted it. */
    private final IntColumn countedIn;

    private int sums;

    Totals(Trace trace, Steps steps, Occurrences occurrences, Sources sources, Scratch scratch) {
        this(trace, steps, occurrences, sources, 0, Integer.MAX_VALUE, scratch);
    }

    /** Messages count if they are sent from one step up to another, and exceptions if their occurrence begins there. */
    Totals(
            Trace trace,
            Steps steps,
            Occurrences occurrences,
            Sources sources,
            int firstStep,
            int endStep,
            Scratch scratch) {
        this.steps = steps;
        this.firstStep = firstStep;
        this.endStep = endStep;

        collectives = steps.collectives();
        this.occurrences = occurrences;
        this.sources = sources;
        messages = trace.messages();
        countedIn = scratch.ints(trace.ranks());
    }

    Strand of(Formula formula, int tag, int[] members) {
        if (formula instanceof Collective collective) {
            return ofCollective(collective, members);
        }
        List<Strand> parts = IntStream.range(0, formula.parts().size())
                .mapToObj(part -> ofPart(formula.parts().get(part), part, members))
                .toList();
        Sum sum = new Sum();
        for (int occurrence : members) {
            List<int[]> own = occurrences.parts(occurrence);
            for (int part = 0; part < own.size(); part++) {
                int[] ids = add(sum, occurrence, part, own.get(part));
                sum.degree = formula.kind() == Kind.IRREGULAR
                        ? Math.max(sum.degree, Pairs.of(ids, messages).degree())
                        : 0;
            }
            if (occurrences.firstStep(occurrence) >= firstStep) {
                sum.missing += occurrences.missing(occurrence);
                sum.extra += occurrences.extra(occurrence);
            }
        }
        return sum.toStrand(formula, tag, members.length, parts);
    }

    /** Returns those of a part's messages that count. */
    private int[] add(Sum sum, int occurrence, int part, int[] ids) {
        boolean isWhole = occurrences.firstStep(occurrence) >= firstStep && occurrences.lastStep(occurrence) < endStep;
        int[] own = isWhole
                ? ids
                : IntStream.of(ids)
                        .filter(id -> steps.ofSend(id) >= firstStep && steps.ofSend(id) < endStep)
                        .toArray();
        sum.add(own);
        sum.bytes = Messages.addSizes(
                sum.bytes,
                isWhole
                        ? occurrences.bytes(occurrence, part)
                        : IntStream.of(own)
                                .mapToLong(messages::bytes)
                                .reduce(Messages.UNKNOWN_SIZE, Messages::addSizes));
        return own;
    }

    private Strand ofCollective(Collective formula, int[] members) {
        Sum sum = new Sum();

        for (int occurrence : members) {
            Collectives.Act act = collectives.act(occurrences.act(occurrence));
            collectives.ranks(occurrences.act(occurrence)).forEach(sum::meet);
            IntStream.of(act.paths()).forEach(sum.paths::add);
            sum.bytes = Messages.addSizes(sum.bytes, occurrences.bytes(occurrence));
            sum.root = formula.kind() == Kind.ALL_TO_ALL ? sum.root : Collectives.commonRoot(sum.root, act.root());
        }
        return sum.toStrand(formula, Messages.UNKNOWN_TAG, members.length, List.of());
    }

    private Strand ofPart(Direct formula, int part, int[] members) {
        Sum sum = new Sum();
        for (int occurrence : members) {
            int[] ids = occurrences.part(occurrence, part);
            add(sum, occurrence, part, ids);
            if (occurrences.firstStep(occurrence) >= firstStep
                    && occurrences.missing(occurrence) + occurrences.extra(occurrence) > 0) {
                Fit fit = Fit.of(formula, Pairs.of(ids, messages));
                sum.missing += fit.missing();
                sum.extra += fit.extra();
            }
        }
        return sum.toStrand(formula, Messages.UNKNOWN_TAG, members.length, List.of());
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
        private int root = Collectives.NO_ROOT;
        private final IntArrayList ranks = new IntArrayList();

        void add(int[] ids) {
            count += ids.length;
            for (int id : ids) {
                distance += Math.abs(messages.receiver(id) - messages.sender(id));
                meet(messages.sender(id));
                meet(messages.receiver(id));
            }
            sources.addPaths(ids, paths);
        }

        private void meet(int rank) {
            if (countedIn.get(rank) != id) {
                ranks.add(rank);
                countedIn.set(rank, id);
            }
        }

        Strand toStrand(Formula formula, int tag, int times, List<Strand> parts) {
            int[] sorted = ranks.toIntArray();
            Arrays.sort(sorted);
            IntArrayList stretches = new IntArrayList();
            for (int at = 0; at < sorted.length; at++) {
                if (at > 0 && sorted[at] == sorted[at - 1] + 1) {
                    stretches.popInt();
                } else {
                    stretches.add(sorted[at]);
                }
                stretches.add(sorted[at] + 1);
            }
            return new Strand(
                    formula,
                    paths.toIntArray(),
                    tag,
                    times,
                    count,
                    bytes,
                    missing,
                    extra,
                    degree,
                    distance,
                    root,
                    stretches.toIntArray(),
                    parts);
        }
    }
}
