package org.commglyph.chart.margin;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
import org.commglyph.chart.glyph.OperationGlyphs;
import org.commglyph.chart.messages.GlyphLayer;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Typeface;
import org.commglyph.order.steps.Collectives;

/** Explains the glyphs, each drawn as the chart draws it. */
public final class Legend {
    public static final int WIDTH = 250;

    private static final Typeface TITLE = new Typeface(11, true);
    private static final Typeface PLAIN = new Typeface(10, false);
    private static final int RANKS = 16;
    private static final int ROW = 76;
    private static final int MARGIN = 10;
    private static final int LINE = 13;

    private static final double GLYPH_WIDTH = 36;
    private static final double GLYPH_HEIGHT = ROW - 14;

    /** A glyph is laid out at its size in the chart, where its strokes have room, and then shrunk. */
    private static final double SHRINK = 0.6;

    private record Entry(Formula sample, String title, String meaning) {}

    private static final Grid TORUS = new Grid(List.of(4, 4), 3);

    private static final List<Entry> ENTRIES = List.of(
            new Entry(shift(Kind.OFFSET, 2, RANKS), "Offset", "To the rank a stride away.\nSteeper is farther."),
            new Entry(shift(Kind.RING, 1, RANKS), "Ring", "An offset whose ends wrap\naround, in blue."),
            new Entry(shift(Kind.OFFSET, 1, 4), "In groups", "The drawing repeats, whatever\nthe number of groups."),
            new Entry(shift(Kind.EXCHANGE, 1, 2), "Exchange", "Pairs of ranks swap."),
            new Entry(
                    new Stencil(TORUS, 5, List.of(shift(Kind.RING, 1, 4)), Optional.empty()),
                    "Stencil",
                    "To the neighbours on a grid: two\narms an axis, short for diagonals.\nBlue"
                            + " corners if it is periodic."),
            new Entry(new GridShift(TORUS, 8), "Torus shift", "To one diagonal neighbour."),
            new Entry(new Transpose(4, 4, 1, false), "Transpose", "From (x, y) to (y, x)."),
            new Entry(
                    new Chain(Kind.WAVEFRONT, List.of(shift(Kind.OFFSET, 1, 4), shift(Kind.OFFSET, 4, RANKS))),
                    "Wavefront",
                    "A pipeline: each rank sends\nafter it has received."),
            new Entry(
                    new Chain(Kind.BUTTERFLY, List.of(shift(Kind.EXCHANGE, 1, 2), shift(Kind.EXCHANGE, 2, 4))),
                    "Butterfly",
                    "Exchanges whose strides\ndouble or halve."),
            new Entry(new Tree(Tree.Branching.HEAP, 0, true, RANKS), "Tree", "Level by level, to or from a root."),
            new Entry(
                    new Fan(Kind.ONE_TO_ALL, 0, false, RANKS), "One to all, all to one", "The rays meet at the root."),
            new Entry(new Fan(Kind.ALL_TO_ALL, Direct.NOBODY, false, RANKS), "All to all", "Each rank to each other."),
            new Entry(collective("MPI_Bcast"), "Collective with a root", "Such as Bcast or Reduce."),
            new Entry(collective("MPI_Allreduce"), "Collective of all", "Such as Allreduce or Alltoall."),
            new Entry(collective("MPI_Barrier"), "Barrier", "All wait, and no data moves."),
            new Entry(shift(Kind.OFFSET, 0, RANKS), "To itself", "Each rank is its own partner."),
            new Entry(Formula.IRREGULAR, "Irregular", "No formula fits."));

    private Legend() {}

    private static Shift shift(Kind kind, int stride, int group) {
        return new Shift(kind, stride, group, 0, RANKS, RANKS);
    }

    private static Collective collective(String name) {
        return new Collective(name, Collectives.NO_ROOT, 1, RANKS, RANKS, RANKS);
    }

    /** A figure in a square. */
    private record Tile(Consumer<OperationGlyphs> drawing, String title, String meaning) {}

    private static final List<Tile> OPERATIONS = List.of(
            new Tile(
                    glyphs -> glyphs.halo(2, false, false),
                    "Halo exchange",
                    "With the neighbours on the grid;\nsmall ones are diagonal. Blue\ncorners if it is periodic."),
            new Tile(
                    OperationGlyphs::unstructuredHalo,
                    "Unstructured halo",
                    "With the same few partners,\nwhich lie on no grid."),
            new Tile(OperationGlyphs::sweep, "Sweep", "A front crosses the grid."),
            new Tile(OperationGlyphs::masterAndWorkers, "Master and workers", "One rank gives out the work."),
            new Tile(OperationGlyphs::handOver, "Hand-over", "To or from ranks with another duty."));

    public static int height() {
        return (OPERATIONS.size() + ENTRIES.size() + 2) * ROW;
    }

    public static List<Shape> shapes(Palette palette) {
        List<Shape> shapes = new ArrayList<>(List.of(new Shape.Box(0, 0, WIDTH, height(), palette.paper())));
        int row = 0;
        for (Tile tile : OPERATIONS) {
            shapes.addAll(GlyphLayer.tile(
                    palette,
                    MARGIN,
                    (row + 0.5) * ROW - GLYPH_WIDTH / 2,
                    GLYPH_WIDTH,
                    pen -> tile.drawing.accept(new OperationGlyphs(pen, GLYPH_WIDTH))));
            explain(row++, tile.title, tile.meaning, palette, shapes);
        }
        for (Entry entry : ENTRIES) {
            double top = row * ROW + (ROW - GLYPH_HEIGHT) / 2;
            Glyphs.draw(entry.sample, GLYPH_WIDTH / SHRINK, GLYPH_HEIGHT / SHRINK, (x1, y1, x2, y2, ink) -> {
                Shape.Line line = GlyphLayer.stroke(
                        palette,
                        MARGIN + x1 * GLYPH_WIDTH,
                        top + y1 * SHRINK,
                        MARGIN + x2 * GLYPH_WIDTH,
                        top + y2 * SHRINK,
                        ink,
                        1);
                shapes.add(line.drawn(line.width() * SHRINK, line.colour()));
            });
            explain(row++, entry.title, entry.meaning, palette, shapes);
        }
        double y = (row + 0.5) * ROW;
        shapes.addAll(GlyphLayer.mark(palette, MARGIN + GLYPH_WIDTH / 2, y - MARGIN, true));
        shapes.addAll(GlyphLayer.mark(palette, MARGIN + GLYPH_WIDTH / 2, y + MARGIN, false));
        explain(row, "Exceptions", "A message is missing (×) or\nextra (+). Click to go there.", palette, shapes);
        shapes.add(new Shape.Box(MARGIN, y + ROW - 1, GLYPH_WIDTH, 3, palette.late()));
        explain(row + 1, "A late rank", "It takes much longer than\nthe others to reach a step.", palette, shapes);
        return shapes;
    }

    private static void explain(int row, String title, String meaning, Palette palette, List<Shape> shapes) {
        List<String> lines = meaning.lines().toList();
        double x = GLYPH_WIDTH + 2 * MARGIN;
        double y = (row + 0.5) * ROW - lines.size() * LINE / 2.0 + 4;
        shapes.add(new Shape.Text(title, x, 0, y, TITLE, palette.ink()));
        for (int line = 0; line < lines.size(); line++) {
            shapes.add(new Shape.Text(lines.get(line), x, 0, y + (line + 1) * LINE, PLAIN, palette.muted()));
        }
    }
}
