package org.commglyph.analysis.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;

/**
 * Finds the same patterns in two lists, each in the order of first appearance: by their source, and else by sequence.
 */
final class Pairing {
    static final int NONE = -1;
    /** Aligning takes the product of two lists' lengths, so only so many of each are aligned. */
    private static final int LONGEST = 3000;

    private final List<Sighting> known;
    private final List<Sighting> others;
    private final List<String> knownShapes;
    private final List<String> otherShapes;
    /** For each of the others, its place among the known. */
    private final int[] partners;

    private final BitSet taken = new BitSet();
    private final BitSet bySequence = new BitSet();

    Pairing(List<Sighting> known, List<Sighting> others) {
        this.known = known;
        this.others = others;
        knownShapes = known.stream().map(Sighting::shape).toList();
        otherShapes = others.stream().map(Sighting::shape).toList();
        partners = new int[others.size()];
        Arrays.fill(partners, NONE);
        Map<String, List<Integer>> atPlace = new HashMap<>();
        IntStream.range(0, known.size())
                .forEach(at -> known.get(at)
                        .places()
                        .forEach(place -> atPlace.computeIfAbsent(place, any -> new ArrayList<>())
                                .add(at)));
        pairWithinPlaces();
        for (int least = 4; least > 0; least--) {
            pairBySource(atPlace, least);
        }
        pairBySequence();
    }

    /** From 0, for two that cannot be one, to 4. */
    private int likeness(int at, int other) {
        Formula one = known.get(at).formula();
        Formula two = others.get(other).formula();
        if (knownShapes.get(at).equals(otherShapes.get(other))) {
            return 4;
        }
        return one instanceof Collective || two instanceof Collective
                ? 0
                : one.kind() != two.kind() ? 1 : one.title().equals(two.title()) ? 3 : 2;
    }

    private void pair(int at, int other) {
        partners[other] = at;
        taken.set(at);
    }

    private int[] unpaired() {
        return IntStream.range(0, partners.length)
                .filter(other -> partners[other] == NONE)
                .toArray();
    }

    private static Map<Set<String>, List<Integer>> byPlaces(List<Sighting> all) {
        return IntStream.range(0, all.size())
                .boxed()
                .filter(at -> !all.get(at).places().isEmpty())
                .collect(Collectors.groupingBy(at -> all.get(at).places()));
    }

    /**
     * A line may have several patterns, such as one for each level of a grid. Their forms change with the scale, but
     * their order and counts less.
     */
    private void pairWithinPlaces() {
        Map<Set<String>, List<Integer>> ofKnown = byPlaces(known);
        byPlaces(others)
                .forEach((places, own) -> align(
                        ofKnown.getOrDefault(places, List.of()).stream().mapToInt(at -> at),
                        own.stream().mapToInt(at -> at),
                        (at, other) -> likeness(at, other) == 0
                                ? 0
                                : likeness(at, other)
                                        + (known.get(at).occurrences()
                                                        == others.get(other).occurrences()
                                                ? 4
                                                : 0)));
    }

    private void pairBySource(Map<String, List<Integer>> atPlace, int least) {
        for (int other : unpaired()) {
            Set<String> places = others.get(other).places();
            places.stream()
                    .flatMap(place -> atPlace.getOrDefault(place, List.of()).stream())
                    .filter(at -> !taken.get(at) && likeness(at, other) >= least)
                    .min(Comparator.<Integer, Boolean>comparing(
                                    at -> !known.get(at).places().equals(places))
                            .thenComparing(at -> at))
                    .ifPresent(at -> pair(at, other));
        }
    }

    /**
     * Two that have different places are one only if they are equal: an edit has moved the line, or tracers name it
     * differently.
     */
    private int score(int at, int other) {
        int likeness = likeness(at, other);
        boolean areShifts = known.get(at).formula().shift().isPresent()
                && others.get(other).formula().shift().isPresent();
        return likeness < 2 && !areShifts
                        || likeness < 4
                                && !known.get(at).places().isEmpty()
                                && !others.get(other).places().isEmpty()
                ? 0
                : likeness * likeness;
    }

    private void pairBySequence() {
        int[] rest = unpaired();
        int[] free =
                IntStream.range(0, known.size()).filter(at -> !taken.get(at)).toArray();
        IntStream.of(rest).forEach(bySequence::set);
        int equal = 0;
        for (; equal < Math.min(free.length, rest.length) && likeness(free[equal], rest[equal]) == 4; equal++) {
            pair(free[equal], rest[equal]);
        }
        align(IntStream.of(free).skip(equal), IntStream.of(rest).skip(equal), this::score);
    }

    /** Takes the pairs with the highest sum of scores that keep both orders. */
    private void align(IntStream ofKnown, IntStream ofOthers, IntBinaryOperator scoring) {
        int[] free = ofKnown.limit(LONGEST).toArray();
        int[] rest = ofOthers.limit(LONGEST).toArray();
        int[][] best = new int[free.length + 1][rest.length + 1];
        for (int row = free.length - 1; row >= 0; row--) {
            for (int column = rest.length - 1; column >= 0; column--) {
                best[row][column] = Math.max(
                        scoring.applyAsInt(free[row], rest[column]) + best[row + 1][column + 1],
                        Math.max(best[row + 1][column], best[row][column + 1]));
            }
        }
        for (int row = 0, column = 0; row < free.length && column < rest.length; ) {
            int score = scoring.applyAsInt(free[row], rest[column]);
            if (score > 0 && best[row][column] == score + best[row + 1][column + 1]) {
                pair(free[row++], rest[column++]);
            } else if (best[row][column] == best[row + 1][column]) {
                row++;
            } else {
                column++;
            }
        }
    }

    /** Matches the patterns of several runs. Those that the first lacks come last. */
    static List<PatternMatch> match(List<List<Sighting>> runs, List<Boolean> lackMessages) {
        List<Sighting> known = new ArrayList<>();
        List<List<Optional<Sighting>>> rows = new ArrayList<>();
        BitSet bySequence = new BitSet();
        for (int run = 0; run < runs.size(); run++) {
            Pairing pairing = new Pairing(List.copyOf(known), runs.get(run));
            for (int at = 0; at < pairing.partners.length; at++) {
                int row = pairing.partners[at];
                if (row == NONE) {
                    row = rows.size();
                    known.add(runs.get(run).get(at));
                    rows.add(new ArrayList<>(Collections.nCopies(runs.size(), Optional.empty())));
                } else if (pairing.bySequence.get(at)) {
                    bySequence.set(row);
                }
                // A series of sizes changes by degrees, so the next run is held against the latest.
                known.set(row, runs.get(run).get(at));
                rows.get(row).set(run, Optional.of(runs.get(run).get(at)));
            }
        }
        return IntStream.range(0, rows.size())
                .mapToObj(row -> new PatternMatch(
                        List.copyOf(rows.get(row)),
                        lackMessages.stream()
                                .map(lacks -> lacks && !(known.get(row).formula() instanceof Collective))
                                .toList(),
                        bySequence.get(row)))
                .toList();
    }
}
