package org.commglyph.chart.glyph;

import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Fan;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Transpose;
import org.commglyph.analysis.formulas.Tree;
import org.commglyph.analysis.program.Operation;

/** The glyphs of operations. Each is one figure in a square, whatever the number of ranks. */
public final class OperationGlyphs {
    /** From a square of so many pixels on, arrows have heads. */
    private static final double WITH_HEADS = 80;

    private static final double HEAD = 0.035;

    private final Pen pen;
    private final double size;

    /** Both coordinates run from 0 to 1. */
    public OperationGlyphs(Pen pen, double size) {
        this.pen = pen.moved(0, size);
        this.size = size;
    }

    /** One that has no glyph of its own has that of its main pattern, or of the collective that it stands in for. */
    public static void draw(Operation operation, Formula main, double size, Pen pen) {
        OperationGlyphs glyphs = new OperationGlyphs(pen, size);
        boolean isStaged = main.local() instanceof Tree || main.kind() == Kind.BUTTERFLY;
        switch (operation.kind()) {
            case HALO ->
                operation
                        .reach()
                        .ifPresentOrElse(
                                reach -> glyphs.halo(reach.axes(), reach.hasDiagonals(), reach.wraps()),
                                glyphs::unstructuredHalo);
            case UNSTRUCTURED_HALO -> glyphs.unstructuredHalo();
            case WAVEFRONT -> glyphs.sweep();
            case MASTER_WORKER -> glyphs.masterAndWorkers();
            case HAND_OVER -> glyphs.handOver();
            case TRANSPOSE -> Emblems.draw(new Transpose(2, 2, 1, false), size, pen);
            case ALL_TO_ALL -> Emblems.draw(new Fan(Kind.ALL_TO_ALL, Direct.NOBODY, false, 3), size, pen);
            case REDUCTION, GATHER ->
                Emblems.draw(isStaged ? main.local() : new Fan(Kind.ALL_TO_ONE, 1, false, 3), size, pen);
            case BROADCAST, SCATTER ->
                Emblems.draw(isStaged ? main.local() : new Fan(Kind.ONE_TO_ALL, 1, false, 3), size, pen);
            default -> Glyphs.drawTile(main, size, pen);
        }
    }

    /** A block and its neighbours across the faces, the third axis in projection; small ones across edges. */
    public void halo(int axes, boolean hasDiagonals, boolean wraps) {
        polygon(0.5, 0.5, 0.12, 4, 0.5);
        for (int side = -1; side <= 1; side += 2) {
            neighbour(0.42 * side, 0, 0.07);
            if (axes > 1) {
                neighbour(0, 0.42 * side, 0.07);
            }
            if (axes > 2 || hasDiagonals) {
                neighbour(0.32 * side, -0.32 * side, axes > 2 ? 0.07 : 0.03);
            }
            if (hasDiagonals) {
                neighbour(0.32 * side, 0.32 * side, 0.03);
            }
        }
        if (wraps) {
            Emblems.corners(pen, Pen.Ink.WRAP_AROUND);
        }
    }

    private void neighbour(double x, double y, double half) {
        double reach = Math.max(Math.abs(x), Math.abs(y));
        double from = 0.15 / reach;
        double to = 1 - (half + 0.025) / reach;
        polygon(0.5 + x, 0.5 + y, half, 4, 0.5);
        exchange(0.5 + from * x, 0.5 + from * y, 0.5 + to * x, 0.5 + to * y);
    }

    /** A cell and neighbours of any shape, at any angle and distance. */
    public void unstructuredHalo() {
        double[][] cells = {
            {0.11, 0.33, 3}, {0.45, 0.08, 5}, {0.89, 0.2, 3}, {0.87, 0.72, 6}, {0.5, 0.91, 3}, {0.14, 0.8, 5}
        };
        polygon(0.5, 0.5, 0.1, 5, 0.2);
        for (double[] cell : cells) {
            double x = cell[0] - 0.5;
            double y = cell[1] - 0.5;
            double from = 0.15 / Math.hypot(x, y);
            double to = 1 - 0.11 / Math.hypot(x, y);
            polygon(cell[0], cell[1], cell[2] == 3 ? 0.04 : 0.06, (int) cell[2], cell[0]);
            exchange(0.5 + from * x, 0.5 + from * y, 0.5 + to * x, 0.5 + to * y);
        }
    }

    /** Fronts that spread over the grid from a corner. */
    public void sweep() {
        int segments = 8;
        for (int edge = 0; edge <= 1; edge++) {
            pen.line(edge, 0, edge, 1, Pen.Ink.TEXTURE);
            pen.line(0, edge, 1, edge, Pen.Ink.TEXTURE);
        }
        for (double radius : new double[] {0.3, 0.55, 0.8}) {
            for (int at = 0; at < segments; at++) {
                double from = Math.PI / 2 * at / segments;
                double to = Math.PI / 2 * (at + 1) / segments;
                pen.line(
                        radius * Math.cos(from), radius * Math.sin(from), radius * Math.cos(to), radius * Math.sin(to));
            }
        }
        pen.line(0, 0, 0.85, 0.85);
        head(0, 0, 0.85, 0.85, 0.1);
    }

    /** One rank that gives out work and takes it back. */
    public void masterAndWorkers() {
        polygon(0.5, 0.14, 0.13, 4, 0.5);
        for (double x : new double[] {0.08, 0.36, 0.64, 0.92}) {
            polygon(x, 0.92, 0.07, 4, 0.5);
            exchange(0.5 + (x - 0.5) / 3, 0.33, x, 0.8);
        }
    }

    /** A row of ranks that gives to a row of another sort. */
    public void handOver() {
        for (double x : new double[] {0.14, 0.5, 0.86}) {
            polygon(x, 0.12, 0.09, 4, 0.5);
            polygon(x, 0.88, 0.09, 4, 0);
            pen.line(x, 0.28, x, 0.68);
            head(x, 0.28, x, 0.68, 0.1);
        }
    }

    /** Its sides are {@code half} from its middle. It is turned by a share of the angle between two corners. */
    private void polygon(double x, double y, double half, int corners, double turn) {
        double radius = half / Math.cos(Math.PI / corners);
        for (int corner = 0; corner < corners; corner++) {
            double from = 2 * Math.PI * (corner + turn) / corners;
            double to = from + 2 * Math.PI / corners;
            pen.line(
                    x + radius * Math.cos(from),
                    y + radius * Math.sin(from),
                    x + radius * Math.cos(to),
                    y + radius * Math.sin(to));
        }
    }

    private void exchange(double x1, double y1, double x2, double y2) {
        pen.line(x1, y1, x2, y2);
        if (size >= WITH_HEADS) {
            head(x1, y1, x2, y2, HEAD);
            head(x2, y2, x1, y1, HEAD);
        }
    }

    /** At the second point. */
    private void head(double x1, double y1, double x2, double y2, double length) {
        double x = length * (x2 - x1) / Math.hypot(x2 - x1, y2 - y1);
        double y = length * (y2 - y1) / Math.hypot(x2 - x1, y2 - y1);
        pen.line(x2, y2, x2 - x - 0.7 * y, y2 - y + 0.7 * x);
        pen.line(x2, y2, x2 - x + 0.7 * y, y2 - y - 0.7 * x);
    }
}
