package org.commglyph.ui.jobs;

import java.util.Optional;
import java.util.function.Consumer;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.jobs.Selection;
import org.commglyph.jobs.show.TimeGraph;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.PlotCanvas;
import org.commglyph.ui.widgets.Themes;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Slider;

/**
 * The time graph of a log's users, with the gestures of Trace Compass's other views. A click on a name selects that
 * user.
 */
public final class UsersCanvas extends Composite {
    private static final double ZOOM = 1.5;
    private static final double PAN = 0.15;
    /** In nanoseconds. Logs give their times in whole seconds. */
    private static final double SHORTEST = 10e9;

    /** A press that moves no more pixels than this is a click. */
    private static final int CLICK = 3;

    private final Composite themed;
    private final Consumer<Span> moved;
    private final Consumer<Selection> selected;
    private final PlotCanvas canvas = new PlotCanvas(this, link -> {}, link -> {});
    private final Slider scroller = new Slider(this, SWT.VERTICAL);
    private Optional<TimeGraph> graph = Optional.empty();
    private Span window = new Span(0, 1);
    private Selection selection = Selection.ALL;
    private Optional<Event> press = Optional.empty();

    /**
     * {@code moved} and {@code selected} hear what the user does. {@code themed} is the view's parent; see {@link
     * Themes}.
     */
    UsersCanvas(Composite parent, Composite themed, Consumer<Span> moved, Consumer<Selection> selected) {
        super(parent, SWT.NONE);
        this.themed = themed;
        this.moved = moved;
        this.selected = selected;
        Grids.columns(2).spacing(0, 0).applyTo(this);
        Grids.fill().applyTo(canvas);
        GridDataFactory.fillDefaults().applyTo(scroller);
        scroller.addListener(SWT.Selection, event -> draw());
        canvas.addListener(SWT.Resize, event -> draw());
        canvas.addListener(SWT.MouseVerticalWheel, this::wheel);
        canvas.addListener(SWT.KeyDown, this::key);
        canvas.addListener(SWT.MouseDown, event -> press = Optional.of(event).filter(any -> event.button == 1));
        canvas.addListener(SWT.MouseMove, event -> press.ifPresent(start -> select(selectionBetween(start, event))));
        canvas.addListener(SWT.MouseUp, event -> {
            press.ifPresent(start -> selected.accept(selectionBetween(start, event)));
            press = Optional.empty();
        });
        Themes.watch(this, this::draw);
    }

    public PlotCanvas canvas() {
        return canvas;
    }

    void show(Optional<TimeGraph> shown) {
        graph = shown;
        scroller.setSelection(0);
        shown.ifPresentOrElse(known -> setWindow(known.whole()), this::draw);
    }

    void setWindow(Span time) {
        graph.ifPresent(known -> window =
                Span.around(time.middle(), Math.max(SHORTEST, time.length())).within(known.whole()));
        draw();
    }

    void select(Selection chosen) {
        selection = chosen;
        draw();
    }

    void showAll() {
        graph.ifPresent(known -> move(known.whole()));
    }

    /** The time at a share of the width stays where it is. */
    void zoom(double factor, double share) {
        move(window.scaled(factor, share, SHORTEST));
    }

    private void move(Span time) {
        setWindow(time);
        moved.accept(window);
    }

    private void scroll(int rows) {
        scroller.setSelection(scroller.getSelection() + rows);
        draw();
    }

    private int rowCount() {
        return Math.max(1, (canvas.getSize().y - FigureLayout.MARGINS) / TimeGraph.ROW);
    }

    private void wheel(Event event) {
        int direction = -Integer.signum(event.count);
        if ((event.stateMask & SWT.MOD1) != 0) {
            zoom(Math.pow(ZOOM, direction), canvas.shareOfX(event.x));
        } else if ((event.stateMask & SWT.SHIFT) != 0) {
            move(window.moved(direction * PAN * window.length()));
        } else {
            scroll(3 * direction);
        }
    }

    private void key(Event event) {
        switch (event.character == '+' || event.character == '-' ? event.character : event.keyCode) {
            case '+', 'w' -> zoom(1 / ZOOM, 0.5);
            case '-', 's' -> zoom(ZOOM, 0.5);
            case SWT.ARROW_LEFT, 'a' -> move(window.moved(-PAN * window.length()));
            case SWT.ARROW_RIGHT, 'd' -> move(window.moved(PAN * window.length()));
            case SWT.ARROW_UP, SWT.ARROW_DOWN -> scroll(event.keyCode == SWT.ARROW_UP ? -1 : 1);
            case SWT.HOME -> showAll();
            case SWT.ESC -> selected.accept(Selection.ALL);
            default -> {}
        }
    }

    /** A drag selects a time, a click on a name a user, and any other click everything. */
    private Selection selectionBetween(Event start, Event end) {
        Span time = Span.between(window.at(canvas.shareOfX(start.x)), window.at(canvas.shareOfX(end.x)));
        if (Math.abs(end.x - start.x) > CLICK && time.length() > 0) {
            return new Selection((long) time.from(), (long) time.to(), selection.user());
        }
        int row = scroller.getSelection() + (int) (canvas.shareOfY(start.y) * rowCount());
        return graph.filter(known -> canvas.shareOfX(start.x) == 0 && row < known.rows())
                .map(known -> new Selection(selection.from(), selection.to(), known.userOf(row)))
                .orElse(Selection.ALL);
    }

    private void draw() {
        Point size = canvas.getSize();
        Palette palette = Themes.paletteOf(themed);
        int rows = graph.map(TimeGraph::rows).orElse(1);
        scroller.setValues(scroller.getSelection(), 0, rows, Math.min(rows, rowCount()), 1, rowCount());
        scroller.setEnabled(rows > rowCount());
        int top = scroller.getSelection();
        int bins = Math.max(1, size.x / 2);
        canvas.show(graph.map(known -> known.figure(window, top, rowCount(), bins, selection, palette)), size, palette);
    }
}
