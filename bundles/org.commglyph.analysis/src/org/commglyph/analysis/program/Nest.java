package org.commglyph.analysis.program;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Scratch;

/**
 * The beats of some acts, one for each level, and which of them a user would call the time step.
 *
 * @param levels the innermost first
 * @param isShown whether {@link Branches} has a sign of the step, which counts for more than the rules for nested loops
 */
record Nest(Score score, List<Beat> levels, int main, boolean isShown) {

    /** Among the acts from one up to another, of the beats that take at least some nanoseconds. */
    static Optional<Nest> of(Score score, int from, int to, double least, Scratch scratch) {
        List<Beat> beats = new Beats(score, from, to, scratch).bestFirst(least);
        Branches branches = new Branches(score, beats);
        Optional<Beat> step = branches.step();
        List<Beat> levels = new ArrayList<>();
        Stream.concat(step.stream(), beats.stream()).forEach(beat -> {
            if (levels.stream().allMatch(level -> areNested(level, beat) || areNested(beat, level))) {
                levels.add(beat);
            }
        });
        levels.sort(Comparator.comparingInt(beat -> -beat.count()));
        int main = step.map(levels::indexOf).orElse(0);
        for (int outer = main + 1; outer < levels.size() && step.isEmpty(); outer++) {
            Beat inner = levels.get(main);
            main = new LevelPair(score, inner, levels.get(outer)).isOuterTheStep()
                            && !branches.isInCallee(inner, levels.get(outer))
                    ? outer
                    : main;
        }
        return levels.isEmpty() ? Optional.empty() : Optional.of(new Nest(score, levels, main, step.isPresent()));
    }

    private static boolean areNested(Beat inner, Beat outer) {
        if (outer.count() > Beat.SAME_LEVEL * inner.count()) {
            return false;
        }
        int[] turns =
                IntStream.of(inner.turnsIn(outer)).filter(count -> count > 0).toArray();
        return IntStream.of(turns).filter(count -> count > 1).count()
                        >= Math.max(Math.min(2, outer.count() - 1), turns.length / Periods.FEW)
                && 2 * IntStream.of(turns).asLongStream().sum()
                        >= (long) inner.count() * (outer.count() - 1) / outer.count();
    }

    /** A beat that is passed once or twice in a turn is no loop of its own. */
    boolean isWorthSaying(int level) {
        Beat beat = levels.get(level);
        return level > main
                ? beat.count() > 2
                : beat.whole(score).count() >= Threshold.CLEARLY * mainBeat().count()
                        && (beat.steadiness() > Threshold.BULK || beat.path() != Definitions.NONE);
    }

    /** A few uneven turns before a long and regular loop are its set-up, as when a multigrid builds its levels. */
    boolean isSetUpOf(Nest later) {
        Beat own = mainBeat();
        Beat next = later.mainBeat();
        boolean isOutweighed = next.count() > Threshold.VASTLY * own.count()
                && next.acts(later.score) > own.acts(score)
                && next.time(later.score) > Threshold.GOOD_PART * own.time(score);
        return !own.isExact()
                && next.isExact()
                && next.count() >= Periods.FEW
                && (own.count() < Periods.FEW || isOutweighed);
    }

    Beat mainBeat() {
        return levels.get(main);
    }
}
