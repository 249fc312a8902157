package org.commglyph.ui.widgets;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.commglyph.chart.Chart;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.table.Link;
import org.commglyph.tmf.Shared;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;

/** Shows a figure. A block has a tooltip, and a click follows its link. */
public final class PlotCanvas extends Canvas {
    private Optional<FigureLayout> shown = Optional.empty();
    private Optional<Shared<Chart>> chart = Optional.empty();

    public PlotCanvas(Composite parent, Consumer<Link> select, Consumer<Link> open) {
        super(parent, SWT.DOUBLE_BUFFERED);
        addListener(SWT.Paint, event -> figure().ifPresent(layout -> SwtSurface.draw(layout.shapes(), event.gc)));
        addListener(SWT.MouseMove, event -> {
            String tip = at(event, block -> block.tip().get()).orElse("");
            setToolTipText(tip.lines().map(ViewActions::plain).collect(Collectors.joining("\n")));
        });
        addListener(SWT.MouseDown, event -> {
            setFocus();
            at(event, block -> block.link().get())
                    .filter(any -> event.button == 1 && event.count < 2)
                    .ifPresent(select);
        });
        addListener(
                SWT.MouseDoubleClick,
                event -> at(event, block -> block.link().get()).ifPresent(open));
    }

    public Optional<FigureLayout> figure() {
        return shown;
    }

    /** How far across the plot a pixel lies, from 0 to 1; the middle while there is no figure. */
    public double shareOfX(int x) {
        return shown.map(layout -> layout.shareOfX(x)).orElse(0.5);
    }

    public double shareOfY(int y) {
        return shown.map(layout -> layout.shareOfY(y)).orElse(0.5);
    }

    private <T> Optional<T> at(Event event, Function<Figure.Block, T> question) {
        return shown.flatMap(layout -> layout.blockAt(event.x, event.y))
                .flatMap(block -> chart.isEmpty()
                        ? Optional.of(question.apply(block))
                        : chart.get().use(any -> question.apply(block)));
    }

    /** For a figure whose tips and links read no chart. */
    public void show(Optional<Figure> figure, Point size, Palette palette) {
        show(figure.map(known -> new FigureLayout(known, size.x, 0, size.y, palette)), Optional.empty());
    }

    /** {@code source} is the chart that the figure's tips and links read, if they read any. */
    public void show(Optional<FigureLayout> figure, Optional<Shared<Chart>> source) {
        shown = figure;
        chart = source;
        redraw();
    }
}
