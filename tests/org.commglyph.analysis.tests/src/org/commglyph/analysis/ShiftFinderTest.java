package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.analysis.formulas.Shift;
import org.commglyph.analysis.patterns.Fit;
import org.commglyph.analysis.patterns.ShiftFinder;
import org.commglyph.testing.Mpi;

class ShiftFinderTest {
    private static Pairs pairs(List<List<Integer>> messages) {
        return new Pairs(
                messages.size(),
                index -> messages.get(index).get(0),
                index -> messages.get(index).get(1));
    }

    private static List<List<Integer>> messages(int size, IntUnaryOperator target) {
        return IntStream.range(0, size)
                .filter(rank -> target.applyAsInt(rank) >= 0)
                .mapToObj(rank -> List.of(rank, target.applyAsInt(rank)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static String label(int size, IntUnaryOperator target) {
        Fit fit = ShiftFinder.find(pairs(messages(size, target)), size);
        return fit.formula().label() + " -" + fit.missing() + " +" + fit.extra();
    }

    @Property(tries = 3000, seed = "1", shrinking = ShrinkingMode.OFF)
    void formulaPlusExceptionsGivesBackTheMessages(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 4 + random.nextInt(random.nextBoolean() ? 30 : 3000);
        int group = random.nextBoolean() ? size : 2 + random.nextInt(size / 2 - 1);
        int stride = (random.nextBoolean() ? 1 : -1) * (1 + random.nextInt(Math.min(group - 1, size - 2)));
        List<List<Integer>> sent = messages(size, Mpi.shift(size, stride, group, random.nextBoolean()));
        int changes = Math.min(random.nextInt(4), sent.size() / 40);
        for (int change = 0; change < changes; change++) {
            if (random.nextBoolean()) {
                sent.remove(random.nextInt(sent.size()));
            } else {
                sent.add(List.of(random.nextInt(size), random.nextInt(size)));
            }
        }
        Fit fit = ShiftFinder.find(pairs(sent), size);
        Shift shift = assertInstanceOf(
                Shift.class, fit.formula(), size + " ranks, stride " + stride + ", groups of " + group);
        List<Deviation> deviations = Deviation.between(shift, pairs(sent));
        List<List<Integer>> rebuilt = messages(size, shift::target);
        for (Deviation deviation : deviations) {
            List<Integer> pair = List.of(deviation.sender(), deviation.receiver());
            assertTrue(deviation.isMissing() ? rebuilt.remove(pair) : rebuilt.add(pair));
        }
        Comparator<List<Integer>> order = Comparator.comparing(pair -> (long) pair.get(0) * size + pair.get(1));
        assertEquals(
                sent.stream().sorted(order).toList(),
                rebuilt.stream().sorted(order).toList());
        assertEquals(
                fit.missing(), deviations.stream().filter(Deviation::isMissing).count());
        assertEquals(fit.missing() + fit.extra(), deviations.size());
        assertTrue(deviations.size() <= changes + (size % group == 0 ? 0 : 1), shift + " has " + deviations);
    }

    @Property(tries = 2000, seed = "2", shrinking = ShrinkingMode.OFF)
    void randomPartnersAreIrregular(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 12 + random.nextInt(100);
        List<Integer> targets = IntStream.range(0, size).boxed().collect(Collectors.toList());
        Collections.shuffle(targets, random);
        assertEquals(
                "Irregular -0 +0",
                label(
                        size,
                        random.nextBoolean()
                                ? targets::get
                                : rank -> Math.floorMod(
                                        rank + targets.get(rank) % 5 - 2 + 9 * (targets.get(rank) % 2), size)));
    }

    @Example
    void theShortestDescriptionWins() {
        assertEquals("Ring +1 -1 +0", label(1280, rank -> rank == 812 ? -1 : (rank + 1) % 1280));
        assertEquals("Offset +1 -1 +0", label(1280, rank -> rank == 812 || rank == 1279 ? -1 : rank + 1));
        assertEquals("Offset +1, groups of 8 -0 +0", label(16, rank -> rank % 8 == 7 ? -1 : rank + 1));
        assertEquals("Ring -3, groups of 8 -0 +0", label(32, Mpi.shift(32, 5, 8, true)));
        assertEquals("Exchange 8 -0 +0", label(16, rank -> rank ^ 8));
        assertEquals(
                "Exchange 1, ranks 1-14 -0 +0", label(16, rank -> rank == 0 || rank == 15 ? -1 : (rank - 1 ^ 1) + 1));
        assertEquals("Ring +1, ranks 8-15 -0 +0", label(32, rank -> rank / 8 == 1 ? 8 + (rank + 1) % 8 : -1));
    }

    @Example
    void tooFewMessagesOrTooManyExceptionsGetNoName() {
        assertEquals("Irregular -0 +0", label(16, rank -> rank == 0 ? 15 : -1));
        assertEquals("Irregular -0 +0", label(16, rank -> rank % 15 == 0 ? 15 - rank : -1));
        assertEquals("Irregular -0 +0", label(100, rank -> rank * rank % 7 == 1 ? -1 : (rank + 3) % 100));
    }
}
