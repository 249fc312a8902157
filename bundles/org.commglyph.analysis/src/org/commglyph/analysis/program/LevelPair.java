package org.commglyph.analysis.program;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Threshold;

/** Two nested beats. Either the inner one's turns are a part of the outer's, or that only adds something rare. */
final class LevelPair {
    private final Score score;
    private final Beat inner;
    private final Beat outer;

    /** Their usual turns. */
    private final int[] one;

    private final int[] all;

    /** The inner turns in the usual outer one; and in each, if that is fixed, else 0. */
    private final int within;

    private final int fixed;

    /** The inner turns in each outer one. */
    private final int[] turns;

    /** The acts of the usual outer turn whose symbols the inner one lacks. */
    private final int[] added;

    /** Those of an inner turn. */
    private final int reductions;

    /** After a round number of turns, a few figures more are a log, whatever else varies between them. */
    private final boolean isPaced;

    LevelPair(Score score, Beat inner, Beat outer) {
        this.score = score;
        this.inner = inner;
        this.outer = outer;
        one = inner.usual();
        all = outer.usual();
        within = (int) IntStream.of(inner.allPasses())
                .filter(act -> act >= all[0] && act < all[1])
                .count();
        fixed = inner.fixedTurnsIn(outer);
        turns = inner.turnsIn(outer);
        BitSet known = score.symbols(one[0], one[1]);
        added = IntStream.range(all[0], all[1])
                .filter(act -> !known.get(score.symbol(act)))
                .toArray();
        reductions = score.reductions(one[0], one[1]);
        isPaced = Periods.isPace(fixed) && !score.isWithin(one[0], outer.path());
    }

    /** Whether a user would rather call the outer one the step. */
    boolean isOuterTheStep() {
        if (outer.count() <= Threshold.SERIES) {
            return outer.count() == Threshold.SERIES && outer.isExact() && within > 1 && within < Periods.ROUND;
        }
        boolean mayBeStep = isRepeated() && !(isPaced && outer.count() < Periods.PACED);
        return areLayers()
                || areStages()
                || isCallee()
                || mayBeStep && (isPart() || isSolver() || isPlanned() || addsMuch());
    }

    /**
     * Whether most outer turns have several inner ones. Else the outer beat comes in bursts, as a log of each stage
     * does.
     */
    private boolean isRepeated() {
        return IntStream.of(turns).filter(count -> count > 1).count() >= Threshold.MOST * turns.length;
    }

    /** Layers and microbatches come in round numbers too. What such a program does rarely is to log a few figures. */
    private boolean areLayers() {
        return score.hasLayers() && score.large(all[0], all[1]) > within * score.large(one[0], one[1]);
    }

    /** Each stage may have a solver. */
    private boolean areStages() {
        boolean isFixed = outer.isExact() || fixed > 1 && !inner.isExact() && inner.path() == Definitions.NONE;
        return isFixed
                        && isSure()
                        && isMultiple()
                        && within > 1
                        && within <= Periods.MOST_STAGES
                        && !Periods.isRound(within)
                        && !isPaced
                || within < Threshold.SERIES && inner.length() == 1;
    }

    private boolean isCallee() {
        return score.isWithin(one[0], outer.path()) && !(outer.isExact() && Periods.isRound(within));
    }

    /** Turns that differ, but together are always the same. A function's may only take a branch in turn. */
    private boolean isPart() {
        return within > 1
                && outer.isExact()
                && isSure()
                && !inner.isExact()
                && (isMultiple() || inner.path() == Definitions.NONE);
    }

    private boolean isSolver() {
        boolean addsMessages = IntStream.of(added).anyMatch(act -> score.isExchange(act) && !isOutput(act));
        boolean addsEnough =
                isPaced || reductions > 1 && outer.isExact() && outer.steadiness() > Threshold.MOST && isSure()
                        ? addsMessages && addsCollective()
                        : addsCollective() || addsMessages && (reductions > 1 || inner.length() == 2);
        return (reductions > 1 || reductions > 0 && !outer.isExact())
                && addsEnough
                && IntStream.range(one[0], one[1])
                        .noneMatch(act -> score.operation(act).kind() == OperationKind.WAVEFRONT);
    }

    /** With no reduction in the inner turns, the ranks must have agreed on their varying number beforehand. */
    private boolean isPlanned() {
        return reductions == 0 && addsCollective() && Periods.vary(turns);
    }

    private boolean addsMuch() {
        int exchanges = score.exchanges(all[0], all[1]);
        long moreExchanges = exchanges
                - within * score.exchanges(one[0], one[1])
                - IntStream.of(added)
                        .filter(act -> score.isExchange(act) && isOutput(act))
                        .count();
        long moreActs = outer.length()
                - within * inner.length()
                - IntStream.of(added)
                        .filter(act -> score.operation(act).kind().isOfInputOrOutput())
                        .count();
        return within > 2
                && (moreExchanges > 1 && moreExchanges > Threshold.GOOD_PART * exchanges
                        || inner.isExact() && !isPaced && moreActs > Threshold.THIRD * outer.length());
    }

    /** At a round pace, what is collected or handed out is a snapshot. */
    private boolean isOutput(int act) {
        return isPaced && score.operation(act).kind().isOfInputOrOutput();
    }

    /** Whether the outer turns are not alike by chance. */
    private boolean isSure() {
        return outer.steadiness() == 1 || outer.count() >= Periods.FEW;
    }

    /** Whether hardly an inner turn is left over. */
    private boolean isMultiple() {
        return inner.count() - within * outer.count() < Math.max(within / 2 + 1, inner.count() / Threshold.VASTLY);
    }

    /** A gather or a broadcast by MPI is more likely output or input. */
    private boolean addsCollective() {
        return score.reductions(all[0], all[1]) > within * reductions
                || IntStream.of(added)
                        .anyMatch(act -> score.isExchange(act)
                                ? score.operation(act).kind().isRooted()
                                : inner.isExact() && score.reductions(act, act + 1) > 0);
    }
}
