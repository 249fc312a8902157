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
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;

/**
 * Among many random messages a few always have the same stride. So a small shift loses its name if most of what its
 * call sends is irregular. So does a formula with many exceptions for its size, and also if its call does something
 * else on a few ranks every time: that call has no rule to which they could be exceptions. And any formula of a
 * few ranks loses it if it is rare, and comes amid many irregular rounds of its call.
 */
final class Flukes implements Stage {
    private static final int FEW = 16;

    /** A formula speaks for itself if it has so many messages for each exception. */
    private static final int MESSAGES_PER_EXCEPTION = 32;

    /** A call is erratic with so many different findings on a few ranks, if they are a third of its findings. */
    private static final int ERRATIC = 4;

    /** A formula that its call makes so often is no accident. Nor is one with fewer irregular rounds for each time. */
    private static final int RECURRENT = 8;

    /** What is known of the findings from one path. */
    private static final class Call {
        /** By how many its irregular messages outnumber its named ones. */
        long excess;

        int findings;
        int irregulars;
        final Set<Formula> partial = new HashSet<>();
        final Object2IntOpenHashMap<Formula> times = new Object2IntOpenHashMap<>();

        /** Where its irregular findings begin, and their tags. */
        final IntSummaryStatistics irregularSteps = new IntSummaryStatistics();

        final IntSet irregularTags = new IntOpenHashSet();

        boolean isErratic() {
            int variety = irregulars + partial.size();
            return variety >= ERRATIC && 3 * variety > findings;
        }
    }

    private final int worldSize;
    private final Messages messages;
    private final Steps steps;
    private final Sources sources;
    private final Stage next;
    private final List<Finding> small = new ArrayList<>();

    /** The first few of each formula on few ranks, if they are not among the small. */
    private final List<Finding> early = new ArrayList<>();

    private final Int2ObjectOpenHashMap<Call> calls = new Int2ObjectOpenHashMap<>();

    Flukes(Trace trace, Steps steps, Sources sources, Stage next) {
        worldSize = trace.ranks();
        messages = trace.messages();
        this.steps = steps;
        this.sources = sources;
        this.next = next;
    }

    @Override
    public void add(Finding finding) {
        int size = finding.size();
        Call call = callOf(finding);
        call.excess += finding.isNamed() ? -size : size;
        call.findings++;
        if (!finding.isNamed()) {
            call.irregulars++;
            call.irregularSteps.accept(steps.ofSend(finding.firstMessage()));
            call.irregularTags.add(sources.tagOf(finding, messages));
            next.add(finding);
            return;
        }
        if (2 * size <= worldSize) {
            call.partial.add(finding.formula());
        }
        call.times.addTo(finding.formula(), 1);
        boolean isWhole = finding.isExact()
                && 4L * size >= 3L * worldSize * finding.parts().size();
        if (isShift(finding) && size / finding.parts().size() < FEW + worldSize / 8 && !isWhole
                || isDoubtful(finding)) {
            small.add(finding);
        } else if (isRare(finding)) {
            early.add(finding);
        } else {
            next.add(finding);
        }
    }

    @Override
    public void finish() {
        for (Finding finding : small) {
            Call call = callOf(finding);
            boolean isFluke =
                    call.excess > 0 || isDoubtful(finding) && sources.knowsLineOf(finding) && call.isErratic();
            pass(finding, isFluke || isChance(finding));
        }
        early.forEach(finding -> pass(finding, isChance(finding)));
        next.finish();
    }

    private void pass(Finding finding, boolean isFluke) {
        next.add(isFluke ? Finding.irregular(finding.messages()) : finding);
    }

    /** So far; and of so few senders that it could be chance. */
    private boolean isRare(Finding finding) {
        return callOf(finding).times.getInt(finding.formula()) < RECURRENT
                && IntStream.of(finding.messages())
                                .map(messages::sender)
                                .distinct()
                                .limit(FEW + worldSize / 8)
                                .count()
                        < FEW + worldSize / 8;
    }

    private boolean isChance(Finding finding) {
        Call call = callOf(finding);
        int step = steps.ofSend(finding.firstMessage());
        boolean isAmidIrregular = call.irregulars >= RECURRENT * call.times.getInt(finding.formula())
                && call.irregularSteps.getMin() < step
                && step < call.irregularSteps.getMax()
                && call.irregularTags.contains(sources.tagOf(finding, messages));
        boolean isFragment =
                isShift(finding) && sources.knowsLineOf(finding) && call.isErratic() && call.irregulars > 1;
        return (isAmidIrregular || isFragment) && isRare(finding);
    }

    private static boolean isShift(Finding finding) {
        return finding.formula().shift().isPresent() || finding.formula().kind() == Kind.WAVEFRONT;
    }

    private Call callOf(Finding finding) {
        return calls.computeIfAbsent(sources.pathOf(finding), any -> new Call());
    }

    private static boolean isDoubtful(Finding finding) {
        return finding.size() < MESSAGES_PER_EXCEPTION * finding.exceptions();
    }
}
