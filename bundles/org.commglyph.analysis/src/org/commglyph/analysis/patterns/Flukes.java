package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;

/**
 * Among many random messages a few always have the same stride. So a small shift loses its name if most of what its
 * call sends is irregular. So does a formula with many exceptions for its size, and also if its call does something
 * else on a few ranks every time: that call has no rule to which they could be exceptions.
 */
final class Flukes implements Stage {
    private static final int FEW = 16;

    /** A formula speaks for itself if it has so many messages for each exception. */
    private static final int MESSAGES_PER_EXCEPTION = 32;

    /** A call is erratic with so many different findings on a few ranks, if they are a third of its findings. */
    private static final int ERRATIC = 4;

    /** What is known of the findings from one path. */
    private static final class Call {
        /** By how many its irregular messages outnumber its named ones. */
        long excess;

        int findings;
        int irregulars;
        final Set<Formula> partial = new HashSet<>();

        boolean isErratic() {
            int variety = irregulars + partial.size();
            return variety >= ERRATIC && 3 * variety > findings;
        }
    }

    private final int worldSize;
    private final Sources sources;
    private final Stage next;
    private final List<Finding> small = new ArrayList<>();
    private final Int2ObjectOpenHashMap<Call> calls = new Int2ObjectOpenHashMap<>();

    Flukes(int worldSize, Sources sources, Stage next) {
        this.worldSize = worldSize;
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
        } else if (2 * size <= worldSize) {
            call.partial.add(finding.formula());
        }
        boolean isShift =
                finding.formula().shift().isPresent() || finding.formula().kind() == Kind.WAVEFRONT;
        boolean isWhole = finding.isExact()
                && 4L * size >= 3L * worldSize * finding.parts().size();
        if (isShift && size / finding.parts().size() < FEW + worldSize / 8 && !isWhole || isDoubtful(finding)) {
            small.add(finding);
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
            next.add(isFluke ? Finding.irregular(finding.messages()) : finding);
        }
        next.finish();
    }

    private Call callOf(Finding finding) {
        return calls.computeIfAbsent(sources.pathOf(finding), any -> new Call());
    }

    private static boolean isDoubtful(Finding finding) {
        return finding.size() < MESSAGES_PER_EXCEPTION * finding.exceptions();
    }
}
