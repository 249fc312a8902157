package org.commglyph.chart.glyph;

import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Chain;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Fan;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.GridShift;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Reduction;
import org.commglyph.analysis.formulas.Rooted;
import org.commglyph.analysis.formulas.Stencil;
import org.commglyph.analysis.formulas.Tree;
import org.commglyph.trace.MpiCall;

/** The glyphs that are one figure, which fills its box. Like the shifts', they do not depend on the number of ranks. */
final class Emblems {
    private static final int MOST_RAYS = 9;
    private static final double RAY_PITCH = 24;
    private static final int TREE_LEVELS = 4;

    private final Pen pen;
    private final int rayCount;

    /** From here on both coordinates run from 0 to 1. */
    private Emblems(Pen pen, double height) {
        this.pen = pen.moved(0, height);
        rayCount = (int) Math.max(4, Math.min(MOST_RAYS, height / RAY_PITCH));
    }

    /** Whether the figure is drawn once over all its ranks, or as a tile that repeats. */
    static boolean spansItsRanks(Formula formula) {
        return formula instanceof Collective || formula instanceof Rooted && formula.kind() != Kind.ALL_TO_ALL;
    }

    static void draw(Formula formula, double height, Pen pen) {
        boolean backwards = formula.kind() == Kind.ALL_TO_ONE || formula instanceof Tree tree && tree.towardsRoot();
        Emblems emblem = new Emblems(backwards ? pen.mirrored() : pen, height);
        if (formula instanceof Stencil stencil) {
            emblem.star(stencil);
        } else if (formula instanceof GridShift shift) {
            emblem.diagonal(shift);
        } else if (formula instanceof Tree) {
            emblem.branch(0, 0.5, 0.25);
        } else if (formula instanceof Fan fan && fan.root() != Direct.NOBODY) {
            emblem.rays((double) fan.root() / (fan.worldSize() - 1), emblem.rayCount);
        } else if (formula instanceof Reduction) {
            emblem.rays(0, emblem.rayCount);
        } else if (formula instanceof Collective collective) {
            emblem.collective(collective);
        } else if (formula.kind() == Kind.OFFSET) {
            emblem.loop();
        } else if (formula instanceof Chain staged && staged.kind() == Kind.WAVEFRONT) {
            emblem.stairs(staged.parts().size(), staged.stride(0) > 0);
        } else if (formula instanceof Chain staged) {
            emblem.butterfly(staged.stride(0) < staged.stride(1));
        } else if (formula.kind() == Kind.TRANSPOSE) {
            emblem.reflection();
        } else {
            IntStream.range(0, 4).forEach(sender -> emblem.rays(sender / 3.0, 4));
        }
    }

    /** Arms to the faces, in projection beyond two axes, and short ones if there are diagonals. */
    private void star(Stencil stencil) {
        int arms = 2 * stencil.grid().axes();
        boolean diagonals = stencil.parts().stream().anyMatch(GridShift.class::isInstance);
        boolean half = stencil.parts().stream()
                                .flatMap(part -> part.shift().stream())
                                .filter(shift -> shift.kind() != Kind.EXCHANGE)
                                .distinct()
                                .count()
                        == stencil.grid().axes()
                && stencil.grid().periodicAxes() == 0;
        for (int arm = 0; arm < (half ? arms : 2 * arms); arm += diagonals ? 1 : 2) {
            double x = Math.sin(Math.PI * arm / arms);
            double y = Math.cos(Math.PI * arm / arms);
            double from = arm % 2 == 0 ? 0.07 : 0.19;
            double to = arm % 2 == 0 ? 0.42 : 0.33;
            pen.line(0.5 + from * x, 0.5 + from * y, 0.5 + to * x, 0.5 + to * y);
        }
        if (stencil.grid().periodicAxes() != 0) {
            corners(pen, Pen.Ink.WRAP_AROUND);
        }
    }

    static void corners(Pen pen, Pen.Ink ink) {
        for (int corner = 0; corner < 4; corner++) {
            double x = corner % 2;
            double y = corner >> 1;
            pen.line(x, y, Math.abs(x - 0.18), y, ink);
            pen.line(x, y, x, Math.abs(y - 0.18), ink);
        }
    }

    /** An arrow across the grid, in the direction of the first two axes that it moves along. */
    private void diagonal(GridShift shift) {
        int[] steps = shift.steps().stream()
                .mapToInt(step -> step)
                .filter(step -> step != 0)
                .toArray();
        double x = 0.3 * steps[0];
        double y = 0.3 * steps[1];
        pen.line(0.5 - x, 0.5 - y, 0.5 + x, 0.5 + y);
        pen.line(0.5 + x, 0.5 + y, 0.5, 0.5 + y);
        pen.line(0.5 + x, 0.5 + y, 0.5 + x, 0.5);
        corners(pen, Pen.Ink.WRAP_AROUND);
    }

    /** A square's diagonal, and what crosses it. */
    private void reflection() {
        corners(pen, Pen.Ink.TEXTURE);
        pen.line(0, 0, 1, 1, Pen.Ink.TEXTURE);
        for (double middle : new double[] {0.3, 0.5, 0.7}) {
            double half = 0.35 - Math.abs(middle - 0.5);
            pen.line(middle - half, middle + half, middle + half, middle - half);
        }
    }

    /**
     * A bar on each side where all ranks meet, and between the bars what flows: rays, crosses or, in a barrier,
     * nothing.
     */
    private void collective(Collective collective) {
        if (collective.kind() == Kind.ONE_TO_ALL || collective.kind() == Kind.ALL_TO_ONE) {
            double root =
                    collective.root() < 0 || collective.ranks() < collective.worldSize() || collective.groups() > 1
                            ? 0.5
                            : collective.root() / Math.max(1.0, collective.worldSize() - 1);
            pen.line(0.85, 0, 0.85, 1);
            IntStream.range(0, 5).forEach(ray -> pen.line(0.15, root, 0.85, ray / 4.0));
            return;
        }
        boolean isBarrier = MpiCall.of(collective.name()).flow() == MpiCall.Flow.BARRIER;
        double left = isBarrier ? 0.44 : 0.3;
        pen.line(left, 0, left, 1);
        pen.line(1 - left, 0, 1 - left, 1);
        for (int rung = 0; rung < rayCount && !isBarrier; rung++) {
            pen.line(left, (double) rung / rayCount, 1 - left, (rung + 1.0) / rayCount);
            pen.line(1 - left, (double) rung / rayCount, left, (rung + 1.0) / rayCount);
        }
    }

    /** A message that comes back to its sender. */
    private void loop() {
        pen.line(0.2, 0.35, 0.8, 0.35);
        pen.line(0.8, 0.35, 0.8, 0.65);
        pen.line(0.8, 0.65, 0.2, 0.65);
        pen.line(0.2, 0.65, 0.35, 0.55);
        pen.line(0.2, 0.65, 0.35, 0.75);
    }

    private void rays(double from, int count) {
        IntStream.range(0, count).forEach(ray -> pen.line(0, from, 1, ray / (count - 1.0)));
    }

    private void branch(int level, double y, double spread) {
        for (int side = -1; side <= 1 && level < TREE_LEVELS; side += 2) {
            pen.line((double) level / TREE_LEVELS, y, (level + 1.0) / TREE_LEVELS, y + side * spread);
            branch(level + 1, y + side * spread, spread / 2);
        }
    }

    /** A flight for each direction of the sweep. */
    private void stairs(int flights, boolean falling) {
        Pen oriented = falling ? pen : pen.mirrored();
        int treads = 4;
        for (int flight = 0; flight < flights; flight++) {
            double rise = 1.0 / (treads + 1.5 * (flights - 1));
            for (int tread = 0; tread < treads; tread++) {
                double y = (tread + 1.5 * flight) * rise;
                double right = (tread + 1.0) / treads;
                oriented.line((double) tread / treads, y, right, y);
                oriented.line(right, y, right, y + rise);
            }
        }
    }

    /** Two stages of crossings on four rows. */
    private void butterfly(boolean doubling) {
        for (int cell = 0; cell < 8; cell++) {
            int row = cell % 4;
            int stage = cell / 4;
            int stride = doubling == (stage == 0) ? 1 : 2;
            pen.line(stage / 2.0, row / 3.0, (stage + 1) / 2.0, (row ^ stride) / 3.0);
        }
    }
}
