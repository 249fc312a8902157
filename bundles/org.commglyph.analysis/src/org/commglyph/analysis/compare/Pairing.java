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

/**
 * Finds the same patterns or operations in two lists, each in the order of first appearance: by their source, and else
 * by sequence.
 */
final class Pairing<T extends Pairing.Candidate<T>> {
    /** The highest likeness, and that of two with the same name. */
    static final int EQUAL = 4;

    static final int NAMESAKES = 3;

    private static final int NONE = -1;
    /** Aligning takes the product of two lists' lengths, so only so many of each are aligned. */
    private static final int LONGEST = 3000;

    private final List<T> known;
    private final List<T> others;
    /** For each of the others, its place among the known. */
    private final int[] partners;

    private final BitSet taken = new BitSet();
    private final BitSet bySequence = new BitSet();

    /** What can be paired. */
    interface Candidate<T> {
        /** Its calls, in the terms that all runs know them by. */
        Set<String> places();

        /** From 0, for two that cannot be one, to {@link #EQUAL}. */
        int likeness(T other);

        boolean isAsFrequent(T other);

        /** Whether two that share no place can be one. */
        boolean mayBe(T other);
    }

    /** One thing in each run that has it, and whether some run's was found by sequence. */
    record Row<T>(List<Optional<T>> runs, boolean isBySequence) {}

    private Pairing(List<T> known, List<T> others) {
        this.known = known;
        this.others = others;
        partners = new int[others.size()];
        Arrays.fill(partners, NONE);
        Map<String, List<Integer>> atPlace = new HashMap<>();
        IntStream.range(0, known.size())
                .forEach(at -> known.get(at)
                        .places()
                        .forEach(place -> atPlace.computeIfAbsent(place, any -> new ArrayList<>())
                                .add(at)));
        pairWithinPlaces();
        for (int least = EQUAL; least > 0; least--) {
            pairBySource(atPlace, least);
        }
        pairBySequence();
    }

    private int likeness(int at, int other) {
        return known.get(at).likeness(others.get(other));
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

    private Map<Set<String>, List<Integer>> byPlaces(List<T> all) {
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
                                : likeness(at, other) + (known.get(at).isAsFrequent(others.get(other)) ? EQUAL : 0)));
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

    private int score(int at, int other) {
        int likeness = likeness(at, other);
        return known.get(at).mayBe(others.get(other)) ? likeness * likeness : 0;
    }

    private void pairBySequence() {
        int[] rest = unpaired();
        int[] free =
                IntStream.range(0, known.size()).filter(at -> !taken.get(at)).toArray();
        IntStream.of(rest).forEach(bySequence::set);
        int equal = 0;
        for (; equal < Math.min(free.length, rest.length) && likeness(free[equal], rest[equal]) == EQUAL; equal++) {
            pair(free[equal], rest[equal]);
        }
        align(IntStream.of(free).skip(equal), IntStream.of(rest).skip(equal), this::score);
        // A loop may begin elsewhere in its body, which changes the order.
        IntStream.of(unpaired())
                .limit(LONGEST)
                .forEach(other -> IntStream.of(free)
                        .limit(LONGEST)
                        .filter(at -> !taken.get(at) && score(at, other) >= NAMESAKES * NAMESAKES)
                        .boxed()
                        .max(Comparator.comparingInt(at -> score(at, other)))
                        .ifPresent(at -> pair(at, other)));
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

    /** Matches those of several runs. Those that the first lacks come last. */
    static <T extends Candidate<T>> List<Row<T>> match(List<List<T>> runs) {
        List<T> known = new ArrayList<>();
        List<List<Optional<T>>> rows = new ArrayList<>();
        BitSet bySequence = new BitSet();
        for (int run = 0; run < runs.size(); run++) {
            Pairing<T> pairing = new Pairing<>(List.copyOf(known), runs.get(run));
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
                .mapToObj(row -> new Row<>(List.copyOf(rows.get(row)), bySequence.get(row)))
                .toList();
    }
}
