package org.commglyph.ui.timeline;

import java.util.Optional;
import org.commglyph.chart.scene.Item;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Navigator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;

/** The keys that move within the chart, as a list's arrows do. All others are commands, which users can bind anew. */
record ChartKeys(ChartCanvas canvas, Exploration exploration, Runnable open) {

    void listenTo(Control control) {
        control.addListener(SWT.KeyDown, this::key);
        control.addListener(
                SWT.Traverse,
                event -> event.doit =
                        event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
    }

    private void key(Event event) {
        boolean rows = (event.stateMask & SWT.MOD1) != 0
                || (event.stateMask & SWT.SHIFT) != 0 && Character.isLetter(event.keyCode);
        boolean hasCall =
                exploration.item().filter(item -> !(item instanceof Item.Glyph)).isPresent();
        int key = event.character == '+' ? '+' : event.keyCode;
        int direction = key == SWT.ARROW_LEFT || key == SWT.ARROW_UP || key == SWT.PAGE_UP || key == 'a' ? -1 : 1;
        switch (key) {
            case '+', '=', 'w', SWT.KEYPAD_ADD -> zoom(Gestures.ZOOM_IN, rows);
            case '-', 's', SWT.KEYPAD_SUBTRACT -> zoom(Gestures.ZOOM_OUT, rows);
            case 'a', 'd' -> exploration.glide(viewport -> viewport.pan(direction * Gestures.PAN, 0));
            case SWT.PAGE_UP, SWT.PAGE_DOWN -> exploration.glide(viewport -> viewport.pan(0, direction));
            case SWT.ARROW_UP, SWT.ARROW_DOWN -> {
                if (hasCall) {
                    exploration.navigate(to -> to.stepAcross(direction), "There is no call in that direction.");
                } else {
                    exploration.glide(viewport -> viewport.pan(0, direction * Gestures.PAN));
                }
            }
            case SWT.ARROW_LEFT, SWT.ARROW_RIGHT ->
                canvas.picture()
                        .ifPresent(picture -> exploration.navigate(
                                to -> hasCall ? to.stepAlong(direction) : to.nextGlyph(picture, direction),
                                "There is nothing in that direction."));
            case ' ' -> exploration.navigate(Navigator::selectMiddle, "The rank in the middle has no calls.");
            case SWT.ESC -> exploration.change(explorer -> explorer.select(Optional.empty(), Optional.empty()));
            case SWT.HOME -> exploration.change(Explorer::showAll);
            case SWT.CR, SWT.KEYPAD_CR -> open.run();
            default -> {}
        }
    }

    private void zoom(double factor, boolean rows) {
        exploration.glide(viewport ->
                exploration.ask(explorer -> explorer.zoomed(factor, rows)).orElse(viewport));
    }
}
