package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Grid;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.analysis.formulas.Stencil;
import org.commglyph.trace.Ends;
import org.commglyph.trace.Threshold;

/**
 * Finds the grid on which a round's messages go to neighbours. A sample of the messages picks a few of the ways to
 * factor the number of ranks, and each of those is checked against every message.
 */
final class GridFinder {
    private static final int MOST_AXES = 4;
    private static final int SAMPLE = 256;
    private static final int CANDIDATES = 6;
    private static final int FEWEST_MESSAGES = 8;
    private static final int FEW_EXCEPTIONS = 3;

    /** A shape, and how many directions the sample takes on it. */
    private record Guess(Grid torus, int strays, int directions) {}

    private final int worldSize;
    /** Every shape, with all its axes periodic. */
    private final List<Grid> shapes = new ArrayList<>();

    GridFinder(int worldSize) {
        this.worldSize = worldSize;
        factor(
                List.of(),
                worldSize,
                IntStream.rangeClosed(2, worldSize)
                        .filter(each -> worldSize % each == 0)
                        .toArray());
    }

    private void factor(List<Integer> lengths, int rest, int[] divisors) {
        if (rest == 1 && lengths.size() > 1) {
            shapes.add(new Grid(lengths, (1 << lengths.size()) - 1));
        }
        for (int length : divisors) {
            if (lengths.size() == MOST_AXES - 1 ? length == rest : rest % length == 0 && lengths.size() < MOST_AXES) {
                factor(Stream.concat(lengths.stream(), Stream.of(length)).toList(), rest / length, divisors);
            }
        }
    }

    /** A stencil, or a torus shift. */
    Optional<Candidate> find(int[] ids, Ends ends) {
        if (ids.length < Math.max(FEWEST_MESSAGES, (int) (Threshold.BULK * worldSize))) {
            return Optional.empty();
        }
        Random random = new Random(1);
        int[] sample = ids.length <= SAMPLE
                ? ids
                : random.ints(SAMPLE, 0, ids.length).map(at -> ids[at]).toArray();
        return shapes.stream()
                .flatMap(shape -> screen(shape, sample, ends).stream())
                .sorted(Comparator.comparingInt(Guess::directions).thenComparingInt(Guess::strays))
                .limit(CANDIDATES)
                .flatMap(guess -> fit(withItsEdges(guess.torus, ids, ends), ids, ends).stream())
                .min(Comparator.comparingInt(Candidate::exceptions)
                        .thenComparingInt(candidate -> candidate.formula() instanceof Stencil stencil
                                ? stencil.grid().axes()
                                : 0));
    }

    /** Most of the sample must go to neighbours, and along every axis: otherwise the messages do not show that axis. */
    private static Optional<Guess> screen(Grid torus, int[] sample, Ends ends) {
        BitSet directions = new BitSet();
        int strays = 0;
        for (int message : sample) {
            int direction = torus.direction(ends.sender(message), ends.receiver(message));
            if (direction != Grid.NO_DIRECTION) {
                directions.set(direction);
            } else if (!Fit.tolerates(++strays / 2, sample.length)) {
                return Optional.empty();
            }
        }
        return directions.stream().flatMap(torus::axesMoved).distinct().count() == torus.axes()
                ? Optional.of(new Guess(torus, strays, directions.cardinality()))
                : Optional.empty();
    }

    /**
     * An axis is periodic if most of its end ranks send around. One of two ranks cannot tell, and follows the others.
     */
    private static Grid withItsEdges(Grid torus, int[] ids, Ends ends) {
        int periodic = 0;
        int pairsOfRanks = 0;
        for (int axis = 0; axis < torus.axes(); axis++) {
            int length = torus.lengths().get(axis);
            int stride = torus.stride(axis);
            long[] byDistance = new long[2];
            for (int message : ids) {
                int distance =
                        Math.abs(ends.sender(message) / stride % length - ends.receiver(message) / stride % length);
                byDistance[0] += distance == 1 ? 1 : 0;
                byDistance[1] += distance == length - 1 ? 1 : 0;
            }
            pairsOfRanks |= length == 2 ? 1 << axis : 0;
            periodic |= length > 2 && 2 * byDistance[1] * (length - 1) > byDistance[0] ? 1 << axis : 0;
        }
        boolean allWrap = (periodic | pairsOfRanks) == torus.periodicAxes()
                && (periodic != 0 || Pairs.of(ids, ends).repeats(1));
        return allWrap ? torus : new Grid(torus.lengths(), periodic);
    }

    private static Optional<Candidate> fit(Grid grid, int[] ids, Ends ends) {
        Map<Integer, IntArrayList> byDirection = new TreeMap<>();
        for (int message : ids) {
            byDirection
                    .computeIfAbsent(
                            grid.direction(ends.sender(message), ends.receiver(message)), any -> new IntArrayList())
                    .add(message);
        }
        List<Direct> formulas = new ArrayList<>();
        List<IntArrayList> members = new ArrayList<>();
        IntArrayList strays = new IntArrayList();
        BitSet faces = new BitSet();
        int points = 1;
        for (Map.Entry<Integer, IntArrayList> entry : byDirection.entrySet()) {
            int direction = entry.getKey();
            int copies = direction == Grid.NO_DIRECTION
                    ? 0
                    : (int) Math.round((entry.getValue().size() - 0.1)
                            / grid.formulaOf(direction).messages());
            if (copies == 0) {
                strays.addAll(entry.getValue());
                continue;
            }
            formulas.addAll(Collections.nCopies(copies, grid.formulaOf(direction)));
            members.addAll(deal(entry.getValue(), copies, ends));
            points += Math.min(
                    copies,
                    1
                            << grid.axesMoved(direction)
                                    .filter(axis ->
                                            grid.wraps(axis) && grid.lengths().get(axis) == 2)
                                    .count());
            if (grid.axesMoved(direction).count() == 1) {
                grid.axesMoved(direction).forEach(faces::set);
            }
        }
        boolean isShift = points == 2 && formulas.size() == 1 && formulas.get(0).kind() == Kind.TORUS_SHIFT;
        // A stencil that is about as long as the list of its messages explains nothing.
        if (!isShift && (faces.cardinality() < grid.axes() || ids.length < 2 * formulas.size())
                || members.stream().anyMatch(IntArrayList::isEmpty)) {
            return Optional.empty();
        }
        members.get(0).addAll(strays);
        List<Part> parts = IntStream.range(0, formulas.size())
                .mapToObj(part -> Part.of(formulas.get(part), members.get(part).toIntArray(), ends))
                .toList();
        Candidate candidate = new Candidate(
                isShift ? formulas.get(0) : new Stencil(grid, points, List.copyOf(formulas), Optional.empty()), parts);
        // On a small grid most ranks are neighbours, so many directions with many exceptions fit anything.
        int exceptions = candidate.exceptions();
        boolean isShort = exceptions <= FEW_EXCEPTIONS || Fit.tolerates(exceptions + formulas.size(), ids.length);
        return Optional.of(candidate).filter(found -> isShort && Fit.tolerates(exceptions, ids.length));
    }

    /** Each sender's first message goes to the first hand, its second to the next, and any surplus to the last. */
    private static List<IntArrayList> deal(IntArrayList ids, int hands, Ends ends) {
        if (hands == 1) {
            return List.of(ids);
        }
        List<IntArrayList> dealt =
                Stream.generate(IntArrayList::new).limit(hands).toList();
        Int2IntOpenHashMap sent = new Int2IntOpenHashMap();
        ids.intStream()
                .sorted()
                .forEach(message -> dealt.get(Math.min(hands - 1, sent.addTo(ends.sender(message), 1)))
                        .add(message));
        return dealt;
    }
}
