package org.commglyph.chart.cells;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.commglyph.analysis.delays.CriticalPath;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.ThreadRows;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;

/** The critical path: a band along each of its stretches, and a thin line where it changes rank. */
public record PathLine(Scene scene, CriticalPath path) {
    private static final double BAND = 4;

    public List<Shape> shapes() {
        Frame frame = scene.frame();
        long zero = scene.zero();
        int colour = scene.palette().path();
        // Stretches that fall on the same pixels are drawn once.
        Set<Shape> shapes = new LinkedHashSet<>();
        double[] last = {Double.NaN, Double.NaN};
        for (CriticalPath.Segment each : path.segments()) {
            Span across = frame.isLogical()
                    ? new Span(frame.x(each.firstStep() + 0.5), frame.x(each.lastStep() + 0.5))
                    : new Span(frame.x(each.from() - zero), frame.x(each.to() - zero));
            int call = scene.trace().calls().first(each.location());
            double y = frame.y(new ThreadRows(scene).middleOf(each.rank(), call));
            add(new Span(last[0], across.from()), new Span(last[1], y), 1.5, Colours.faded(colour, 0.8), shapes);
            add(across, new Span(y, y), BAND, colour, shapes);
            last[0] = across.to();
            last[1] = y;
        }
        return List.copyOf(shapes);
    }

    private void add(Span across, Span down, double width, int colour, Set<Shape> shapes) {
        if (!Double.isNaN(across.length() + down.length())) {
            Span shares = scene.frame().clip(across, down);
            if (shares.length() > 0) {
                shapes.add(new Shape.Line(
                        Math.round(across.at(shares.from())),
                        Math.round(down.at(shares.from())),
                        Math.round(across.at(shares.to())),
                        Math.round(down.at(shares.to())),
                        width,
                        colour));
            }
        }
    }
}
