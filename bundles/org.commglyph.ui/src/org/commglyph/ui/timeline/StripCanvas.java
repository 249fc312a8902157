package org.commglyph.ui.timeline;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Navigator;
import org.commglyph.explore.Strip;
import org.commglyph.ui.widgets.SwtSurface;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;

/**
 * The strip of the whole run. A click goes to an iteration, a phase or the first finding. The window is dragged by its
 * middle or by an edge; one of a single iteration goes from iteration to iteration.
 */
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
    private Optional<Event> press = Optional.empty();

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
        addListener(SWT.MouseUp, this::release);
        addListener(SWT.MouseDoubleClick, event -> exploration.change(Explorer::showAll));
        addListener(
                SWT.MouseHover,
                event -> setToolTipText(ViewActions.plain(
                        ask(shown -> shown.describe(event.x, event.y)).orElse(""))));
    }

    /** While the run is open, and the strip is of it. */
    private <T> Optional<T> ask(Function<Strip, T> question) {
        return exploration.ask(explorer -> question.apply(stripOf(explorer)));
    }

    private Strip stripOf(Explorer explorer) {
        List<Object> wanted = List.of(
                exploration.chart(),
                explorer.chart().delays().isPresent(),
                explorer.axis(),
                chart.frame().columns(),
                explorer.glyph());
        if (!wanted.equals(madeFor)) {
            madeFor = wanted;
            strip = Optional.of(new Strip(explorer.chart(), chart.frame(), explorer.glyph()));
        }
        return strip.orElseThrow();
    }

    private List<Shape> shapes() {
        return exploration
                .ask(explorer -> stripOf(explorer)
                        .shapes(explorer.viewport().time(), explorer.look().palette(), exploration.bookmarks()))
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
        press = Optional.of(event).filter(any -> event.button == 1 && event.count < 2);
        grip = press.flatMap(any -> ask(shown -> new Grip(
                partAt(shown, event.x),
                shown.pixels(window).contains(event.x) ? window.middle() - shown.position(event.x) : 0)));
    }

    private void release(Event event) {
        press.filter(start -> !Pointing.isDrag(start, event))
                .ifPresent(start -> exploration.change(
                        explorer -> stripOf(explorer).click(event.x, event.y, new Navigator(explorer))));
        press = Optional.empty();
        grip = Optional.empty();
    }

    private void drag(Event event) {
        setToolTipText(null);
        ask(shown -> grip.map(Grip::part).orElse(partAt(shown, event.x)))
                .ifPresent(part -> setCursor(
                        getDisplay().getSystemCursor(part == Part.MIDDLE ? SWT.CURSOR_HAND : SWT.CURSOR_SIZEWE)));
        press = press.filter(start -> !Pointing.isDrag(start, event));
        grip.filter(any -> press.isEmpty())
                .flatMap(held -> ask(shown -> dragged(shown, held, event.x)))
                .ifPresent(time -> exploration.glide(viewport ->
                        viewport.withTime(time).zoomTime(1, grip.orElseThrow().part == Part.FROM ? 1 : 0)));
    }

    private Span dragged(Strip shown, Grip held, int x) {
        Span window = chart.viewport().time();
        double position = shown.position(chart.frame().columns().clamp(x));
        return switch (held.part) {
            case FROM -> new Span(Math.min(position, window.to()), window.to());
            case TO -> new Span(window.from(), Math.max(position, window.from()));
            case MIDDLE -> shown.moved(window, x, held.offset);
        };
    }
}
