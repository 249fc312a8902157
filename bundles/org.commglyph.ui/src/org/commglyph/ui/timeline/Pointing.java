package org.commglyph.ui.timeline;

import java.util.Optional;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.chart.Probe;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.explore.Navigator;
import org.commglyph.trace.Window;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;

/** What the pointer does on any picture: tooltips, selecting, opening the source and the context menu. */
final class Pointing {
    /** A press that moves less than this many pixels is a click. */
    static final int DRAG = 4;

    private final ChartCanvas canvas;
    private final Exploration exploration;
    private final Menu menu;
    private Optional<Event> press = Optional.empty();

    Pointing(ChartCanvas canvas, Exploration exploration, MenuManager context, Runnable open) {
        this.canvas = canvas;
        this.exploration = exploration;
        // Not the canvas's own menu, which would open as soon as the right button goes down to drag.
        menu = context.createContextMenu(canvas.getParent());
        canvas.addListener(SWT.Dispose, event -> context.dispose());
        canvas.addListener(SWT.MouseDown, event -> {
            canvas.setFocus();
            press = Optional.of(event);
        });
        canvas.addListener(SWT.MouseMove, event -> canvas.setToolTipText(null));
        canvas.addListener(SWT.MouseUp, this::release);
        canvas.addListener(SWT.MouseDoubleClick, event -> {
            press = Optional.empty();
            if (event.button == 1 && exploration.item().isPresent()) {
                open.run();
            }
        });
        canvas.addListener(
                SWT.MouseHover,
                event -> canvas.setToolTipText(LegacyActionTools.escapeMnemonics(
                        canvas.probe(event.x, event.y, Probe::describe).orElse(""))));
        canvas.addListener(SWT.MenuDetect, event -> {
            if (event.detail == SWT.MENU_KEYBOARD) {
                showMenu(canvas.getSize().x / 2, canvas.getSize().y / 3);
            }
        });
    }

    static boolean isDrag(Event press, Event now) {
        return Math.abs(now.x - press.x) >= DRAG || Math.abs(now.y - press.y) >= DRAG;
    }

    private void release(Event event) {
        boolean isClick = press.filter(start -> !isDrag(start, event) && start.button != 2)
                .isPresent();
        press = Optional.empty();
        canvas.picture().filter(any -> isClick).ifPresent(picture -> {
            Optional<Deviant> deviant = picture.deviantAt(event.x, event.y).filter(any -> event.button == 1);
            if (event.button > 3) {
                exploration.change(explorer -> explorer.travel(event.button == 4 ? -1 : 1));
            } else if (deviant.isPresent()) {
                exploration.change(explorer -> new Navigator(explorer).reveal(deviant.get()));
            } else {
                select(picture.frame(), event);
            }
            if (event.button == 3) {
                showMenu(event.x, event.y);
            }
        });
    }

    /**
     * In logical time a thing's own time is selected. Shift stretches the selected time, and the right button keeps a
     * stretch.
     */
    private void select(Frame frame, Event event) {
        Optional<Item> item = canvas.probe(event.x, event.y, Probe::item).flatMap(found -> found);
        exploration.change(explorer -> {
            long pointed = explorer.chart().clock().time(frame.axis(), frame.positionNear(event.x));
            long time = item.filter(own -> frame.isLogical() && !(own instanceof Item.Glyph))
                    .map(own -> own.timeIn(explorer.run()))
                    .orElse(pointed);
            Optional<Window> before = explorer.period();
            if ((event.stateMask & SWT.SHIFT) != 0 && before.isPresent()) {
                explorer.select(
                        Optional.empty(), Optional.of(new Window(before.get().from(), pointed)));
            } else {
                explorer.select(
                        item,
                        before.filter(kept -> event.button == 3 && kept.from() != kept.to())
                                .or(() -> Optional.of(new Window(time, time))));
            }
        });
    }

    private void showMenu(int x, int y) {
        menu.setLocation(canvas.toDisplay(x, y));
        menu.setVisible(true);
    }
}
