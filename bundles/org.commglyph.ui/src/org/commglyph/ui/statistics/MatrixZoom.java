package org.commglyph.ui.statistics;

import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.commglyph.display.draw.Span;
import org.commglyph.report.plot.Question;
import org.commglyph.ui.widgets.PlotCanvas;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;

/** The part of the matrix that is shown, and the gestures that change it. */
final class MatrixZoom {
    private static final int FEWEST = 4;

    private Span whole = new Span(0, 1);
    private Span senders = whole;
    private Span receivers = whole;

    /** {@code isOn} says whether the canvas has the matrix. */
    MatrixZoom(PlotCanvas canvas, BooleanSupplier isOn, Runnable changed) {
        BiConsumer<Integer, Listener> listen = (type, gesture) -> canvas.addListener(type, event -> {
            if (isOn.getAsBoolean()) {
                gesture.handleEvent(event);
                changed.run();
            }
        });
        listen.accept(
                SWT.MouseVerticalWheel,
                event -> zoom(
                        Math.pow(0.5, Integer.signum(event.count)),
                        canvas.shareOfX(event.x),
                        canvas.shareOfY(event.y)));
        listen.accept(SWT.KeyDown, this::press);
    }

    private void press(Event key) {
        switch (key.character == '+' || key.character == '-' ? key.character : key.keyCode) {
            case '+', '-' -> zoom(key.character == '+' ? 0.5 : 2, 0.5, 0.5);
            case SWT.ARROW_LEFT, SWT.ARROW_RIGHT ->
                receivers = moved(receivers, key.keyCode == SWT.ARROW_LEFT ? -1 : 1);
            case SWT.ARROW_UP, SWT.ARROW_DOWN -> senders = moved(senders, key.keyCode == SWT.ARROW_UP ? -1 : 1);
            case SWT.HOME -> reset((int) whole.to());
            default -> {}
        }
    }

    private Span moved(Span ranks, int direction) {
        return ranks.moved(direction * Math.ceil(ranks.length() / 4)).within(whole);
    }

    private void zoom(double factor, double x, double y) {
        receivers = zoomed(receivers, factor, x);
        senders = zoomed(senders, factor, y);
    }

    private Span zoomed(Span ranks, double factor, double share) {
        double length = Math.max(FEWEST, Math.ceil(ranks.length() * factor));
        double from = Math.round(ranks.at(share) - share * length);
        return new Span(from, from + length).within(whole);
    }

    void reset(int ranks) {
        whole = new Span(0, ranks);
        senders = whole;
        receivers = whole;
    }

    Question applyTo(Question question) {
        return question.with(question.bins(), senders, receivers);
    }
}
