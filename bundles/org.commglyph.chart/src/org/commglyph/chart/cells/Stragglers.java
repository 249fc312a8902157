package org.commglyph.chart.cells;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Straggler;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Scene;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;

/** Marks the ranks that come late, where their own rows are too thin to show it. */
public record Stragglers(Scene scene) {
    private static final double THICKNESS = 3;
    private static final double SHORTEST = 10;

    /** Where an abridged trace has them. */
    public static final String SECTION = "steps.stragglers";

    private Stream<Straggler> inView() {
        Frame frame = scene.frame();
        List<Straggler> all = scene.look()
                .delays()
                .map(Delays::stragglers)
                .orElseGet(() -> scene.trace().stored().list(SECTION, Straggler.class));
        return all.stream()
                .filter(each -> frame.rowHeight() < THICKNESS && frame.rows().contains(scene.yOf(each.rank())))
                .filter(each -> time(each).overlaps(frame.viewport().time()));
    }

    private Span time(Straggler straggler) {
        return scene.frame().isLogical()
                ? new Span(straggler.step(), straggler.step() + 1)
                : new Span(straggler.from(), straggler.to());
    }

    private Shape.Box bar(Straggler straggler) {
        Span columns = scene.frame().columns();
        Span own = columns.clamp(scene.frame().x(time(straggler)));
        Span across = new Span(own.from(), Math.max(own.from() + SHORTEST, own.to())).within(columns);
        return new Shape.Box(
                across.from(),
                Math.round(scene.yOf(straggler.rank()) - THICKNESS / 2),
                across.length(),
                THICKNESS,
                scene.palette().late());
    }

    public List<Shape.Box> bars() {
        return inView().map(this::bar).toList();
    }

    public Optional<Straggler> at(double x, double y) {
        return inView().filter(each -> {
                    Shape.Box bar = bar(each);
                    return x >= bar.x()
                            && x <= bar.x() + bar.width()
                            && Math.abs(y - bar.y() - THICKNESS / 2) <= 2 * THICKNESS;
                })
                .findFirst();
    }
}
