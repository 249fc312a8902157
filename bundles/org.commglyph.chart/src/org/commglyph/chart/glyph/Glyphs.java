package org.commglyph.chart.glyph;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Shift;

/** Draws the glyph of a formula in a box of pixels. Type shows first, then grouping, then stride. */
public final class Glyphs {
    /** The distance between parallel lines, and between the stubs of a ring. */
    private static final double PITCH = 14;

    private static final double STUB_PITCH = 8;
    private static final double STUB_WIDTH = 0.2;
    private static final double GROUP_GAP = 30;
    private static final int LINES_IN_A_GROUP = 4;
    private static final double TILE = 72;

    private Glyphs() {}

    public static void draw(Formula formula, double width, double height, Pen pen) {
        Formula own = formula.local();
        boolean inTeams = formula.teams().filter(teams -> teams.count() > 1).isPresent()
                || own instanceof Collective collective && collective.groups() > 1;
        Optional<Shift> shift = formula.shift().filter(each -> each.stride() != 0);
        if (shift.isPresent()) {
            drawShift(shift.get(), inTeams, width, height, pen);
        } else if (own.kind() == Kind.IRREGULAR) {
            texture(width, height, pen);
        } else if (!Emblems.spansItsRanks(own)) {
            stack(width, height, pen, tile -> Emblems.draw(own, width, tile));
        } else if (inTeams) {
            stack(2 * width, height, pen, team -> Emblems.draw(own, 2 * width, team));
        } else {
            Emblems.draw(own, height, pen);
        }
    }

    /** In a small square. Parallel lines are laid out at their size in the chart, and then shrunk. */
    public static void drawTile(Formula formula, double size, Pen pen) {
        if (formula.shift().filter(each -> each.stride() != 0).isPresent()
                || formula.local().kind() == Kind.IRREGULAR) {
            draw(formula, TILE, TILE, pen.moved(0, size / TILE));
        } else {
            Emblems.draw(formula.local(), size, pen);
        }
    }

    private static void drawShift(Shift shift, boolean inTeams, double width, double height, Pen pen) {
        int level = level(Math.abs(shift.stride()));
        double fall = 0.75 * width * Math.sin(Math.toRadians(15 * level));
        Pen oriented = shift.stride() < 0 ? pen.mirrored() : pen;
        boolean grouped = inTeams || shift.groupSize() < shift.end() - shift.first();
        int stubs = shift.kind() != Kind.RING ? 0 : grouped ? (level + 1) / 2 : level;
        if (shift.kind() == Kind.EXCHANGE) {
            double half = level * PITCH * 0.7 + fall / 2 + 2;
            stack(2 * half, height, pen, group -> exchange(level + 1, half, fall / 2, group));
        } else if (grouped) {
            double box = (LINES_IN_A_GROUP - 1) * PITCH + fall + 2 * headroom(stubs, fall);
            stack(box, height, oriented, group -> parallels(box, fall, stubs, group));
        } else {
            double box = Math.max(height, PITCH + fall + 2 * headroom(stubs, fall));
            parallels(box, fall, stubs, oriented.moved(0, height / box));
        }
    }

    /** Strides 1, 2, 3 to 4 and from 5 up get the angles 15, 30, 45 and 60 degrees. */
    private static int level(int stride) {
        return stride <= 2 ? stride : stride <= 4 ? 3 : 4;
    }

    /** Repeats a drawing of height {@code box} as often as there is room, and at least twice. */
    private static void stack(double box, double height, Pen pen, Consumer<Pen> drawing) {
        int count = (int) Math.max(2, (height + GROUP_GAP / 2) / (box + GROUP_GAP));
        double stretch = Math.min(1, height / (count * box + (count - 1) * GROUP_GAP));
        double spare = height - count * box * stretch;
        double gap = Math.max(GROUP_GAP * stretch, spare / count);
        for (int group = 0; group < count; group++) {
            drawing.accept(pen.moved((spare - (count - 1) * gap) / 2 + group * (box * stretch + gap), stretch));
        }
    }

    /** What the stubs need beyond the corner that the slope leaves free. */
    private static double headroom(int stubs, double fall) {
        return stubs == 0 ? 0 : Math.max(0, (stubs + 1) * STUB_PITCH + 2 - fall * (1 - STUB_WIDTH));
    }

    /** Falling lines, and a ring's stubs in the corners at the top right and the bottom left. Nothing crosses. */
    private static void parallels(double height, double fall, int stubs, Pen pen) {
        double top = headroom(stubs, fall);
        double stretch = height - fall - 2 * top;
        int gaps = (int) Math.max(1, Math.round(stretch / PITCH));
        for (int line = 0; line <= gaps; line++) {
            double y = top + stretch * line / gaps;
            pen.line(0, y, 1, y + fall);
        }
        for (int stub = 0; stub < stubs; stub++) {
            double y = top + fall * (1 - STUB_WIDTH) - (stub + 1) * STUB_PITCH;
            pen.line(1 - STUB_WIDTH, y, 1, y - STUB_PITCH - 2, Pen.Ink.WRAP_AROUND);
            pen.line(STUB_WIDTH, height - y, 0, height - y + STUB_PITCH + 2, Pen.Ink.WRAP_AROUND);
        }
    }

    /** An X whose arms stop short of the middle. */
    private static void exchange(int lines, double half, double fall, Pen pen) {
        for (Pen side : List.of(pen, pen.mirrored())) {
            for (int line = 0; line < lines; line++) {
                double inner = 2 + (half - fall - 2) * line / (lines - 1);
                side.line(0, half - inner - fall, 0.42, half - inner);
                side.line(0, half + inner + fall, 0.42, half + inner);
            }
        }
    }

    /** Short dashes that point nowhere in particular. */
    private static void texture(double width, double height, Pen pen) {
        Random random = new Random(1);
        int columns = 3;
        int rows = (int) Math.max(1, height / (1.3 * PITCH));
        double radius = Math.min(4, height / 2);
        for (int cell = 0; cell < rows * columns; cell++) {
            double x = (cell % columns + 0.35 + 0.3 * random.nextDouble()) / columns;
            double y = (cell / columns + 0.35 + 0.3 * random.nextDouble()) * height / rows;
            double angle = Math.PI * random.nextDouble();
            double across = radius * Math.cos(angle) / width;
            double down = radius * Math.sin(angle);
            pen.line(x - across, y - down, x + across, y + down, Pen.Ink.TEXTURE);
        }
    }
}
