package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;

/**
 * Among many random messages a few always have the same stride. So a small shift loses its name if most of what its
 * call sends is irregular. So does a formula with many exceptions for its size, and also if its call does something
 * else on a few ranks every time: that call has no rule to which they could be exceptions. And any formula of a
 * few ranks loses it if it is rare, and comes amid many irregular rounds of its call.
 */
final class Flukes implements Joiner {
    /** A formula is small with fewer senders than this, and one more for every so many ranks. */
    private static final int FEW = 16;

    private static final int RANKS_PER_SENDER = 8;

    /** A formula speaks for itself if it has so many messages for each exception. */
    private static final int MESSAGES_PER_EXCEPTION = 32;

    /** A call is erratic with so many different candidates on a few ranks, if they are a third of its candidates. */
    private static final int ERRATIC = 4;

    /** A formula that its call makes so often is no accident. Nor is one with fewer irregular rounds for each time. */
    private static final int RECURRENT = 8;

    /** What is known of the candidates from one path. */
    private static final class Call {
        /** By how many its irregular messages outnumber its named ones. */
        long excess;

        int candidates;
        int irregulars;
        final Set<Formula> partial = new HashSet<>();
        final Object2IntOpenHashMap<Formula> times = new Object2IntOpenHashMap<>();

        /** Where its irregular candidates begin, and their tags. */
        final IntSummaryStatistics irregularSteps = new IntSummaryStatistics();

        final IntSet irregularTags = new IntOpenHashSet();

        boolean isErratic() {
            int variety = irregulars + partial.size();
            return variety >= ERRATIC && variety > Threshold.THIRD * candidates;
        }
    }

    private final int worldSize;
    private final Messages messages;
    private final Steps steps;
    private final Sources sources;
    private final Joiner next;
    private final List<Candidate> small = new ArrayList<>();

    /** The first few of each formula on few ranks, if they are not among the small. */
    private final List<Candidate> early = new ArrayList<>();

    private final Int2ObjectOpenHashMap<Call> calls = new Int2ObjectOpenHashMap<>();

    Flukes(Trace trace, Steps steps, Sources sources, Joiner next) {
        worldSize = trace.ranks();
        messages = trace.messages();
        this.steps = steps;
        this.sources = sources;
        this.next = next;
    }

    @Override
    public void add(Candidate candidate) {
        int size = candidate.size();
        Call call = callOf(candidate);
        call.excess += candidate.isNamed() ? -size : size;
        call.candidates++;
        if (!candidate.isNamed()) {
            call.irregulars++;
            call.irregularSteps.accept(steps.ofSend(candidate.firstMessage()));
            call.irregularTags.add(sources.tagOf(candidate, messages));
            next.add(candidate);
            return;
        }
        if (2 * size <= worldSize) {
            call.partial.add(candidate.formula());
        }
        call.times.addTo(candidate.formula(), 1);
        boolean isWhole = candidate.isExact()
                && size >= Threshold.BULK * worldSize * candidate.parts().size();
        if (isShift(candidate) && size / candidate.parts().size() < fewSenders() && !isWhole || isDoubtful(candidate)) {
            small.add(candidate);
        } else if (isRare(candidate)) {
            early.add(candidate);
        } else {
            next.add(candidate);
        }
    }

    @Override
    public void finish() {
        for (Candidate candidate : small) {
            Call call = callOf(candidate);
            boolean isFluke =
                    call.excess > 0 || isDoubtful(candidate) && sources.knowsLineOf(candidate) && call.isErratic();
            pass(candidate, isFluke || isChance(candidate));
        }
        early.forEach(candidate -> pass(candidate, isChance(candidate)));
        next.finish();
    }

    private void pass(Candidate candidate, boolean isFluke) {
        next.add(isFluke ? Candidate.irregular(candidate.messages()) : candidate);
    }

    /** So far; and of so few senders that it could be chance. */
    private boolean isRare(Candidate candidate) {
        return callOf(candidate).times.getInt(candidate.formula()) < RECURRENT
                && IntStream.of(candidate.messages())
                                .map(messages::sender)
                                .distinct()
                                .limit(fewSenders())
                                .count()
                        < fewSenders();
    }

    private boolean isChance(Candidate candidate) {
        Call call = callOf(candidate);
        int step = steps.ofSend(candidate.firstMessage());
        boolean isAmidIrregular = call.irregulars >= RECURRENT * call.times.getInt(candidate.formula())
                && call.irregularSteps.getMin() < step
                && step < call.irregularSteps.getMax()
                && call.irregularTags.contains(sources.tagOf(candidate, messages));
        boolean isFragment =
                isShift(candidate) && sources.knowsLineOf(candidate) && call.isErratic() && call.irregulars > 1;
        return (isAmidIrregular || isFragment) && isRare(candidate);
    }

    private static boolean isShift(Candidate candidate) {
        return candidate.formula().shift().isPresent() || candidate.formula().kind() == Kind.WAVEFRONT;
    }

    private Call callOf(Candidate candidate) {
        return calls.computeIfAbsent(sources.pathOf(candidate), any -> new Call());
    }

    private static boolean isDoubtful(Candidate candidate) {
        return candidate.size() < MESSAGES_PER_EXCEPTION * candidate.exceptions();
    }

    private int fewSenders() {
        return FEW + worldSize / RANKS_PER_SENDER;
    }
}
