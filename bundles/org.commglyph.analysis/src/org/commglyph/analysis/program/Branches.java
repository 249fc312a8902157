package org.commglyph.analysis.program;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Threshold;

/**
 * Tells a time step with rare branches from a solver within a step, which look alike. Molecular dynamics, for one,
 * reduces in every step, and sorts its atoms anew whenever they have moved far.
 */
final class Branches {

    /** Fewer are stages, even in a round number. */
    private static final int FEWEST_STEPS = 10;

    private final Score score;
    private final Definitions definitions;

    /** With different counts, the best first. */
    private final List<Beat> beats;

    private final List<Beat> functions;

    Branches(Score score, List<Beat> bestFirst) {
        this.score = score;
        definitions = score.run.trace().definitions();
        Map<Integer, Beat> byCount = new LinkedHashMap<>();
        bestFirst.forEach(beat -> byCount.putIfAbsent(beat.count(), beat));
        beats = List.copyOf(byCount.values());
        functions =
                beats.stream().filter(beat -> beat.path() != Definitions.NONE).toList();
    }

    /** The beat in whose turns the rarer ones are branches, where something shows that. */
    Optional<Beat> step() {
        // A model's layers are counted too.
        if (score.hasLayers()) {
            return Optional.empty();
        }
        return Stream.<Predicate<Beat>>of(this::isCounted, this::isDealtAnew, this::isCoupled)
                .flatMap(sign -> beats.stream().filter(sign))
                .filter(beat -> bestOfItsLevel(beat).noneMatch(this::mayBeStage))
                .findFirst();
    }

    /** It and the better ones that have a few more turns. One that misses some hides a fixed number. */
    private Stream<Beat> bestOfItsLevel(Beat beat) {
        return beats.stream()
                .limit(beats.indexOf(beat) + 1L)
                .filter(better -> better.count() >= beat.count() && Threshold.BULK * better.count() < beat.count());
    }

    /** What a step has a fixed number of times shows the same signs as the step. */
    private boolean mayBeStage(Beat beat) {
        return rarerThan(beat).stream().anyMatch(other -> {
            int count = beat.fixedTurnsIn(other);
            return count > 1
                    && count <= Periods.MOST_STAGES
                    && (count < FEWEST_STEPS || !Periods.isRound(count) || isInCallOf(beat, other));
        });
    }

    /**
     * Whether it lies within a function that has as many turns as a rarer beat; or within any, if it is none itself.
     */
    private boolean isInCallOf(Beat beat, Beat rarer) {
        return functions.stream()
                .anyMatch(function ->
                        (beat.path() == Definitions.NONE && function.count() < Beat.SAME_LEVEL * beat.count()
                                        || Math.abs(function.count() - rarer.count()) <= 1)
                                && score.isWithin(beat.firstAct(), function.path()));
    }

    /** Whether a rarer beat has no fixed pace, and lies in a call that is only a part of a beat's usual turn. */
    boolean isInCallee(Beat beat, Beat rarer) {
        return beat.fixedTurnsIn(rarer) == 0
                && callersOf(rarer.path() == Definitions.NONE ? score.path(rarer.usual()[0]) : rarer.path())
                        .mapToLong(caller -> beat.actsWithin(score, caller))
                        .anyMatch(acts -> acts > 0 && acts < beat.length());
    }

    /** As far as they are calls of the program's own. */
    private IntStream callersOf(int path) {
        return definitions.upFrom(path).skip(1).takeWhile(definitions::hasLine);
    }

    private List<Beat> rarerThan(Beat beat) {
        return beats.stream()
                .filter(other -> other.count() >= Threshold.SERIES && other.count() < beat.count())
                .toList();
    }

    /**
     * A solver counts its turns anew each time. So the program counts them if one thing comes after every so many,
     * wherever another falls between them. One act alone may be of any loop.
     */
    private boolean isCounted(Beat beat) {
        List<Beat> rarer = rarerThan(beat);
        int[] periods = rarer.stream()
                .filter(other -> beat.length() > 1
                        && other.count() >= Periods.PACED
                        && Periods.isPace(beat.fixedTurnsIn(other))
                        && !isInCallOf(beat, other))
                .mapToInt(beat::fixedTurnsIn)
                .distinct()
                .toArray();
        return periods.length > 0
                && rarer.stream()
                        .map(beat::turnsIn)
                        .anyMatch(apart -> IntStream.of(periods).anyMatch(period -> wanders(apart, period)));
    }

    /** Whether passes that are so many turns apart have more places in a period than one period holds, and a stray. */
    private static boolean wanders(int[] apart, int period) {
        BitSet places = new BitSet();
        long turn = 0;
        for (int turns : apart) {
            turn += turns;
            places.set((int) (turn % period));
        }
        return places.cardinality() > Math.ceil((double) apart.length * period / Math.max(1, turn)) + 1;
    }

    /** Whether it deals particles out anew, and not only with each call of a solver, as after refining a mesh. */
    private boolean isDealtAnew(Beat beat) {
        if (!beat.isExact()) {
            return false;
        }
        Deals deals = Deals.of(score, beat);
        return deals.areOfParticles()
                && callersOf(score.path(beat.usual()[0]))
                        .filter(caller -> goesOn(caller, beat.usual()[0], beat.usual()[1]))
                        .allMatch(caller -> IntStream.range(1, deals.firstActs().length)
                                .anyMatch(
                                        deal -> goesOn(caller, deals.firstActs()[deal - 1], deals.firstActs()[deal])));
    }

    /** Whether it is the innermost level, and hands over to another duty in each turn. A solver keeps to its own. */
    private boolean isCoupled(Beat beat) {
        return IntStream.range(beat.usual()[0], beat.usual()[1])
                        .anyMatch(act -> score.operation(act).kind() == OperationKind.HAND_OVER)
                && beats.stream().allMatch(other -> other.count() < 2 * beat.count());
    }

    /** Whether two acts are made in one call of a path. */
    private boolean goesOn(int path, int act, int later) {
        int call = score.callAround(act, path);
        return call != Calls.NONE && call == score.callAround(later, path);
    }
}
