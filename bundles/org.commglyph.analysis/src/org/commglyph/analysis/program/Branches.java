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

    /** Stages are fewer, and a user's counts are multiples of it. */
    private static final int TEN = 10;

    private final Score score;
    private final Definitions definitions;

    /** With different counts, the best first. */
    private final List<Beat> beats;

    Branches(Score score, List<Beat> bestFirst) {
        this.score = score;
        definitions = score.run.trace().definitions();
        Map<Integer, Beat> byCount = new LinkedHashMap<>();
        bestFirst.forEach(beat -> byCount.putIfAbsent(beat.count(), beat));
        beats = List.copyOf(byCount.values());
    }

    /** The beat in whose turns the rarer ones are branches, where something shows that. */
    Optional<Beat> step() {
        return Stream.<Predicate<Beat>>of(this::isCounted, this::forks, this::isChosen, this::isCoupled)
                .flatMap(sign -> beats.stream().filter(sign))
                .filter(beat -> !mayBeStage(beat))
                .findFirst();
    }

    /** What a step has a fixed number of times shows the same signs as the step. */
    private boolean mayBeStage(Beat beat) {
        return rarerThan(beat).stream().anyMatch(other -> {
            int count = beat.fixedTurnsIn(other);
            return count > 1
                    && (count < TEN || !Periods.isRound(count) || score.isWithin(beat.firstAct(), other.path()));
        });
    }

    /** Whether a rarer beat has no fixed pace, and lies in a call that is only a part of a beat's usual turn. */
    boolean isInCallee(Beat beat, Beat rarer) {
        return beat.fixedTurnsIn(rarer) == 0
                && definitions
                        .upFrom(rarer.path() == Definitions.NONE ? score.path(rarer.usual()[0]) : rarer.path())
                        .skip(1)
                        .takeWhile(definitions::hasLine)
                        .mapToLong(caller -> beat.actsWithin(score, caller))
                        .anyMatch(acts -> acts > 0 && acts < beat.length());
    }

    private List<Beat> rarerThan(Beat beat) {
        return beats.stream()
                .filter(other -> other.count() >= Threshold.SERIES && other.count() < beat.count())
                .toList();
    }

    /**
     * A solver counts its turns anew each time. So the program counts them if one thing comes after every so many,
     * wherever another falls between them.
     */
    private boolean isCounted(Beat beat) {
        List<Beat> rarer = rarerThan(beat);
        int[] periods = rarer.stream()
                .mapToInt(beat::fixedTurnsIn)
                .filter(period -> period > 0 && Periods.isRound(period))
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

    /** Whether only its count is one that a user would have typed, and the rarer beats come at no fixed pace. */
    private boolean isChosen(Beat beat) {
        List<Beat> rarer = rarerThan(beat);
        return beat.isExact()
                && Periods.isHundreds(beat.count())
                && !rarer.isEmpty()
                && !beginsAnew(beat)
                && rarer.stream()
                        .allMatch(other -> other.count() % TEN != 0
                                && (2 * other.count() > beat.count() || beat.fixedTurnsIn(other) == 0));
    }

    /** Whether it is the innermost level, and hands over to another duty in each turn. A solver keeps to its own. */
    private boolean isCoupled(Beat beat) {
        return IntStream.range(beat.usual()[0], beat.usual()[1])
                        .anyMatch(act -> score.operation(act).kind() == OperationKind.HAND_OVER)
                && beats.stream().allMatch(other -> other.count() < 2 * beat.count());
    }

    /** Whether some call has a whole turn of it, but not all turns. */
    private boolean beginsAnew(Beat beat) {
        return definitions
                .upFrom(score.path(beat.usual()[0]))
                .skip(1)
                .anyMatch(caller -> goesOn(caller, beat.usual()[0], beat.usual()[1])
                        && !goesOn(caller, beat.firstAct(), beat.lastAct()));
    }

    /**
     * Whether each turn has either a function or something else, and the function's caller goes on through both.
     * Newton's method does that too as it converges, but has a solver within its turns.
     */
    private boolean forks(Beat beat) {
        List<Beat> rarer = rarerThan(beat);
        return beat.isExact()
                && rarer.stream()
                        .filter(one -> one.path() != Definitions.NONE)
                        .anyMatch(one -> rarer.stream().anyMatch(other -> share(beat, one, other)));
    }

    /** Whether all of a beat's turns but one have either a function or a rarer beat. */
    private boolean share(Beat beat, Beat function, Beat rarer) {
        if (rarer.count() >= function.count()
                || Math.abs(function.count() + rarer.count() - beat.count()) > 1
                || rarer.count() % TEN == 0 && beat.fixedTurnsIn(rarer) == 0
                || !goesOn(definitions.parent(function.path()), rarer.usual()[0], rarer.usual()[1])) {
            return false;
        }
        int[] some = function.turnsIn(beat);
        int[] others = rarer.turnsIn(beat);
        return IntStream.range(0, some.length)
                        .filter(turn -> some[turn] + others[turn] != 1)
                        .count()
                <= 1;
    }

    /** Whether two acts are made in one call of a path. */
    private boolean goesOn(int path, int act, int later) {
        int call = score.callAround(act, path);
        return call != Calls.NONE && call == score.callAround(later, path);
    }
}
