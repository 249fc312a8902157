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

    /** With different counts, the best first. */
    private final List<Beat> beats;

    Branches(Score score, List<Beat> bestFirst) {
        this.score = score;
        Map<Integer, Beat> byCount = new LinkedHashMap<>();
        bestFirst.forEach(beat -> byCount.putIfAbsent(beat.count(), beat));
        beats = List.copyOf(byCount.values());
    }

    /** The beat in whose turns the rarer ones are branches, where something shows that. */
    Optional<Beat> step() {
        return Stream.<Predicate<Beat>>of(this::isCounted, this::forks, this::isChosen)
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

    /** Whether a rarer beat lies in a call that each usual turn of a beat makes, and that is only a part of it. */
    boolean isInCallee(Beat beat, Beat rarer) {
        Definitions definitions = score.run.trace().definitions();
        int path = rarer.path() == Definitions.NONE
                ? score.run.trace().actions().path(score.action(rarer.usual()[0]))
                : rarer.path();
        return IntStream.iterate(definitions.parent(path), definitions::hasLine, definitions::parent)
                .mapToLong(caller -> IntStream.range(beat.usual()[0], beat.usual()[1])
                        .filter(act -> score.isWithin(act, caller))
                        .count())
                .anyMatch(acts -> acts > 0 && acts < beat.length());
    }

    private List<Beat> rarerThan(Beat beat) {
        return beats.stream()
                .filter(other -> other.count() >= Threshold.SERIES && other.count() < beat.count())
                .toList();
    }

    /**
     * A solver counts its turns anew each time. So where one thing comes after every so many, whenever another comes
     * between them, the program counts them.
     */
    private boolean isCounted(Beat beat) {
        List<Beat> rarer = rarerThan(beat);
        return rarer.stream()
                .mapToInt(beat::fixedTurnsIn)
                .filter(period -> period > 0 && Periods.isRound(period))
                .anyMatch(period -> rarer.stream().anyMatch(other -> wanders(beat.turnsIn(other), period)));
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
                && rarer.stream()
                        .allMatch(other -> other.count() % TEN != 0
                                && !score.isWithin(beat.firstAct(), other.path())
                                && (2 * other.count() > beat.count() || beat.fixedTurnsIn(other) == 0));
    }

    /** Whether each turn has either a function or something else, and the function's caller goes on through both. */
    private boolean forks(Beat beat) {
        List<Beat> rarer = rarerThan(beat);
        return rarer.stream()
                .filter(one -> one.path() != Definitions.NONE)
                .anyMatch(one -> rarer.stream()
                        .anyMatch(other -> other.count() < one.count()
                                && Math.abs(one.count() + other.count() - beat.count()) <= 1
                                && goesOn(score.run.trace().definitions().parent(one.path()), other)
                                && exclude(one.turnsIn(beat), other.turnsIn(beat))));
    }

    /** Whether one call of a path has a whole turn, and the beginning of the next. */
    private boolean goesOn(int path, Beat beat) {
        int call = score.callAround(beat.usual()[0], path);
        return call != Calls.NONE && call == score.callAround(beat.usual()[1], path);
    }

    private static boolean exclude(int[] some, int[] others) {
        return IntStream.range(0, some.length)
                        .filter(turn -> some[turn] + others[turn] != 1)
                        .count()
                <= 1;
    }
}
