package org.commglyph.chart.cells;

import java.util.ArrayList;
import java.util.List;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.ThreadRows;
import org.commglyph.display.draw.Abbreviations;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Typeface;
import org.commglyph.trace.Definitions;

/** Writes a function's name on its interval, where there is room: in lanes, and in physical time on ranks' own rows. */
public record CallNames(Scene scene, List<Key> keys) {
    private static final Typeface SMALL = new Typeface(10, false);
    private static final double LOWEST_ROW = 13;
    private static final double NARROWEST = 44;
    /** A row is looked at every so many pixels. */
    private static final int PITCH = 2;

    public List<Shape> shapes() {
        Frame frame = scene.frame();
        List<Shape> shapes = new ArrayList<>();
        if (frame.rowHeight() >= LOWEST_ROW) {
            scene.rowsInView()
                    .filter(row -> scene.rows().lane(row).isPresent()
                            || !frame.isLogical() && new ThreadRows(scene).count(row) == 1)
                    .filter(row -> frame.rows().contains(frame.y(row + 0.5) - 5)
                            && frame.rows().contains(frame.y(row + 0.5) + 5))
                    .forEach(row -> name(row, shapes));
        }
        return shapes;
    }

    private void name(int row, List<Shape> shapes) {
        Frame frame = scene.frame();
        Definitions definitions = scene.trace().definitions();
        for (double from = frame.left(), to = from; from < frame.columns().to(); from = to) {
            Spot spot = Spot.at(scene, row, frame.position(from + 0.5));
            while (to < frame.columns().to() && isLike(spot, Spot.at(scene, row, frame.position(to + 0.5)))) {
                to += PITCH;
            }
            if (to - from >= NARROWEST && spot.path() != Definitions.NONE) {
                String name = definitions
                        .function(definitions.functionOf(spot.path()))
                        .name();
                shapes.add(new Shape.Text(
                        Abbreviations.of(keys).fit(name, SMALL, to - from - 8),
                        from + 3,
                        0,
                        frame.y(row + 0.5) + 4,
                        SMALL,
                        scene.palette().ink()));
            }
        }
    }

    private static boolean isLike(Spot one, Spot other) {
        return one.call() == other.call() && one.path() == other.path();
    }
}
