package org.commglyph.chart;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Chain;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Fan;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Grid;
import org.commglyph.analysis.formulas.GridShift;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Shift;
import org.commglyph.analysis.formulas.Stencil;
import org.commglyph.analysis.formulas.Transpose;
import org.commglyph.analysis.formulas.Tree;
import org.commglyph.chart.glyph.Glyphs;
import org.commglyph.chart.glyph.Pen;
import org.commglyph.order.steps.Collectives;
import org.junit.jupiter.api.Test;

class GlyphsTest {
    private static final double WIDTH = 72;

    private record Stroke(Line2D line, Pen.Ink ink) {}

    private static List<Stroke> strokes(Formula formula, double height) {
        List<Stroke> strokes = new ArrayList<>();
        Glyphs.draw(
                formula,
                WIDTH,
                height,
                (x1, y1, x2, y2, ink) ->
                        strokes.add(new Stroke(new Line2D.Double(x1 * WIDTH, y1, x2 * WIDTH, y2), ink)));
        return strokes;
    }

    private static Shift shift(Kind kind, int stride, int group, int size) {
        return new Shift(kind, stride, group, 0, size, size);
    }

    private static List<String> picture(Formula formula) {
        return strokes(formula, 500).stream()
                .map(stroke -> stroke.line.getP1() + " " + stroke.line.getP2() + stroke.ink)
                .toList();
    }

    private static double slope(Formula formula) {
        Line2D line = strokes(formula, 500).get(0).line;
        return Math.toDegrees(Math.atan((line.getY2() - line.getY1()) / (line.getX2() - line.getX1())));
    }

    @Test
    void aGlyphIsTheSameAtSixteenRanksAndAMillion() {
        assertEquals(picture(shift(Kind.RING, 3, 16, 16)), picture(shift(Kind.RING, 3, 1 << 20, 1 << 20)));
        assertEquals(picture(shift(Kind.OFFSET, 2, 8, 16)), picture(shift(Kind.OFFSET, 2, 1024, 1 << 20)));
    }

    private static List<Formula> oneOfEachKind(int side) {
        int size = side * side;
        Grid torus = new Grid(List.of(side, side), 3);
        Shift offset = shift(Kind.OFFSET, 1, side, size);
        return List.of(
                offset,
                new Stencil(torus, 5, List.of(shift(Kind.RING, 1, side, size)), Optional.empty()),
                new GridShift(torus, 0),
                new Transpose(side, side, 1, false),
                new Chain(Kind.WAVEFRONT, List.of(offset)),
                new Chain(Kind.BUTTERFLY, List.of(shift(Kind.EXCHANGE, 1, 2, size), shift(Kind.EXCHANGE, 2, 4, size))),
                new Tree(Tree.Branching.HEAP, 0, true, size),
                new Fan(Kind.ONE_TO_ALL, 0, false, size),
                new Fan(Kind.ALL_TO_ONE, 0, false, size),
                new Fan(Kind.ALL_TO_ALL, Direct.NOBODY, false, size),
                new Collective("MPI_Bcast", 0, 1, size, size, size),
                new Collective("MPI_Reduce", 0, 1, size, size, size),
                new Collective("MPI_Allreduce", Collectives.NO_ROOT, 1, size, size, size),
                new Collective("MPI_Allreduce", Collectives.NO_ROOT, side, side, size, size),
                new Collective("MPI_Barrier", Collectives.NO_ROOT, 1, size, size, size),
                shift(Kind.OFFSET, 0, size, size),
                Formula.IRREGULAR);
    }

    @Test
    void eachKindHasAGlyphOfItsOwnAtAnySize() {
        List<List<String>> small =
                oneOfEachKind(4).stream().map(GlyphsTest::picture).toList();
        assertEquals(
                small, oneOfEachKind(1024).stream().map(GlyphsTest::picture).toList());
        assertEquals(small.size(), small.stream().distinct().count());
    }

    @Test
    void strideSetsTheSlopeAndItsSignMirrorsIt() {
        assertArrayEquals(
                new double[] {11.0, 20.6, 27.9, 27.9, 33.0, -33.0},
                IntStream.of(1, 2, 3, 4, 5, -9)
                        .mapToDouble(stride -> slope(shift(Kind.OFFSET, stride, 64, 64)))
                        .toArray(),
                0.05);
    }

    @Test
    void aRingHasMoreStubsForALongerStride() {
        int[] stubs = IntStream.of(1, 2, 3, 5)
                .map(stride -> (int) strokes(shift(Kind.RING, stride, 64, 64), 500).stream()
                        .filter(each -> each.ink == Pen.Ink.WRAP_AROUND)
                        .count())
                .toArray();
        assertArrayEquals(new int[] {2, 4, 6, 8}, stubs);
    }

    @Test
    void nothingCrossesOrLeavesTheBox() {
        for (int variant = 0; variant < 3 * 6 * 2 * 3; variant++) {
            int stride = 1 + variant / 3 % 6;
            Shift shift = shift(
                    List.of(Kind.OFFSET, Kind.RING, Kind.EXCHANGE).get(variant % 3),
                    stride,
                    variant / 18 % 2 == 0 ? 2 * stride : 120,
                    120);
            double height = new double[] {40, 230, 800}[variant / 36];
            List<Stroke> strokes = strokes(shift, height);
            for (Stroke one : strokes) {
                assertTrue(
                        one.line.getBounds2D().getMinY() > -0.01
                                && one.line.getBounds2D().getMaxY() < height + 0.01,
                        shift + " at " + height);
                assertTrue(
                        strokes.stream().noneMatch(other -> other != one && other.line.intersectsLine(one.line)),
                        shift + " at " + height);
            }
        }
    }
}
