package org.commglyph.ui.timeline;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.Item;
import org.commglyph.chart.Span;
import org.commglyph.chart.draw.Shape;
import org.commglyph.chart.explore.Explorer;
import org.commglyph.chart.explore.Strip;
import org.commglyph.ui.widgets.SwtSurface;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;

/** The overview strip. Its window is dragged by its middle or by an edge, and a click elsewhere brings it there. */
public final class StripCanvas extends Canvas {
    /** An edge is gripped within so many pixels. */
    private static final int GRIP = 4;

    private enum Part {
        FROM,
        MIDDLE,
        TO
    }

    /** {@code offset} is from the pointer to the window's middle. */
    private record Grip(Part part, double offset) {}

    private final Exploration exploration;
    private final ChartCanvas chart;
    private Optional<Strip> strip = Optional.empty();
    /** What the strip was made for. */
    private List<Object> madeFor = List.of();

    private Optional<Grip> grip = Optional.empty();

    StripCanvas(Composite parent, Exploration exploration, ChartCanvas chart) {
        super(parent, SWT.DOUBLE_BUFFERED | SWT.NO_FOCUS);
        this.exploration = exploration;
        this.chart = chart;
        exploration.addListener(this::redraw);
        chart.addListener(SWT.Paint, event -> {
            if (!madeFor.contains(chart.frame().columns()) && strip.isPresent()) {
                redraw();
            }
        });
        addListener(SWT.Paint, event -> SwtSurface.draw(shapes(), event.gc));
        addListener(SWT.MouseDown, this::press);
        addListener(SWT.MouseMove, this::drag);
        addListener(SWT.MouseUp, event -> grip = Optional.empty());
        addListener(SWT.MouseDoubleClick, event -> exploration.change(Explorer::showAll));
        setToolTipText("Messages over the whole run. Drag the window or its edges; double-click for all.");
    }

    private List<Shape> shapes() {
        return exploration
                .ask(explorer -> {
                    Optional<Pattern> pattern = explorer.item()
                            .filter(Item.Glyph.class::isInstance)
                            .map(item -> ((Item.Glyph) item).pattern());
                    List<Object> wanted = List.of(
                            exploration.chart(),
                            explorer.viewport().axis(),
                            chart.frame().columns(),
                            pattern.map(Pattern::index));
                    if (!wanted.equals(madeFor)) {
                        madeFor = wanted;
                        strip = Optional.of(new Strip(explorer.chart(), chart.frame(), pattern));
                    }
                    return strip.orElseThrow()
                            .shapes(explorer.viewport().time(), explorer.look().palette(), exploration.bookmarks());
                })
                .orElse(List.of());
    }

    private Part partAt(Strip shown, int x) {
        Span window = shown.pixels(chart.viewport().time());
        return window.length() < 3 * GRIP
                ? Part.MIDDLE
                : Math.abs(x - window.from()) <= GRIP
                        ? Part.FROM
                        : Math.abs(x - window.to()) <= GRIP ? Part.TO : Part.MIDDLE;
    }

    private void press(Event event) {
        Span window = chart.viewport().time();
        chart.setFocus();
        grip = strip.filter(any -> event.button == 1)
                .map(shown -> new Grip(
                        partAt(shown, event.x),
                        shown.pixels(window).contains(event.x) ? window.middle() - shown.position(event.x) : 0));
        drag(event);
    }

    private void drag(Event event) {
        strip.ifPresent(shown -> {
            setCursor(getDisplay()
                    .getSystemCursor(
                            grip.map(Grip::part).orElse(partAt(shown, event.x)) == Part.MIDDLE
                                    ? SWT.CURSOR_HAND
                                    : SWT.CURSOR_SIZEWE));
            double position = shown.position(chart.frame().columns().clamp(event.x));
            grip.ifPresent(held -> exploration.glide(viewport -> viewport.withTime(
                            switch (held.part) {
                                case FROM ->
                                    new Span(
                                            Math.min(position, viewport.time().to()),
                                            viewport.time().to());
                                case TO ->
                                    new Span(
                                            viewport.time().from(),
                                            Math.max(position, viewport.time().from()));
                                case MIDDLE ->
                                    Span.around(
                                            shown.position(event.x) + held.offset,
                                            viewport.time().length());
                            })
                    .zoomTime(1, held.part == Part.FROM ? 1 : 0)));
        });
    }
}
