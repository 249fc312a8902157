package org.commglyph.ui.timeline;

import java.util.List;
import java.util.Optional;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Lens;
import org.commglyph.ui.widgets.Grids;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;

/**
 * The lens beside the chart. It follows the pointer over the chart, and else rests on the last click or the selection.
 */
public final class LensPanel {
    private static final int WIDTH = 280;

    private final Exploration exploration;
    private final ChartCanvas chart;
    private final ChartCanvas lens;
    private Optional<Event> pointer = Optional.empty();
    private Optional<Viewport> pinned = Optional.empty();
    /** The place and the selection that the pin holds for. */
    private List<Object> pinnedFor = List.of();

    private List<Object> shown = List.of();

    /** The parent has a grid layout. */
    LensPanel(Composite parent, Exploration exploration, ChartCanvas chart) {
        this.exploration = exploration;
        this.chart = chart;
        lens = new ChartCanvas(parent, exploration);
        GridDataFactory.fillDefaults().hint(WIDTH, 0).applyTo(lens);
        exploration.addListener(this::update);
        exploration.addListener(lens::redraw);
        chart.addListener(SWT.MouseMove, event -> point(Optional.of(event)));
        chart.addListener(SWT.MouseExit, event -> point(Optional.empty()));
        chart.addListener(SWT.KeyDown, event -> point(Optional.empty()));
        chart.addListener(SWT.Paint, event -> update());
        chart.addListener(
                SWT.MouseUp,
                event -> chart.getDisplay().asyncExec(() -> pin(chart.isDisposed() ? Optional.empty() : at(event))));
        lens.addListener(SWT.MouseDown, event -> pin(Optional.of(lens.viewport())));
        show(false);
    }

    public ChartCanvas canvas() {
        return lens;
    }

    void show(boolean isShown) {
        Grids.reveal(lens, isShown);
        update();
    }

    private Optional<Viewport> at(Event event) {
        return chart.picture()
                .filter(picture ->
                        lens.getVisible() && picture.frame().viewport().equals(chart.viewport()))
                .flatMap(picture -> exploration.ask(explorer -> Lens.at(explorer, picture, event.x, event.y)));
    }

    private void point(Optional<Event> event) {
        pointer = event;
        update();
    }

    private void pin(Optional<Viewport> place) {
        pinned = place;
        pinnedFor = state();
    }

    private List<Object> state() {
        return List.of(exploration.chart(), chart.viewport(), exploration.item());
    }

    private void update() {
        boolean isInUse = lens.isFocusControl()
                && !pinnedFor.isEmpty()
                && pinnedFor.subList(0, 2).equals(state().subList(0, 2));
        Optional<Viewport> place = !lens.getVisible()
                ? Optional.empty()
                : pointer.flatMap(this::at)
                        .or(() -> pointer.map(any -> lens.viewport()))
                        .or(() -> pinned.filter(any -> isInUse || pinnedFor.equals(state())))
                        .or(() -> exploration.ask(Lens::atSelection));
        List<Object> wanted = List.of(place, exploration.ask(Explorer::look));
        if (!wanted.equals(shown)) {
            shown = wanted;
            place.ifPresent(close ->
                    exploration.ask(Explorer::look).ifPresent(look -> lens.show(close, look.with(MessageStyle.LINES))));
            chart.outline(this, place);
        }
    }
}
