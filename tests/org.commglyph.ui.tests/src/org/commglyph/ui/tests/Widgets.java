package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Works dialogs and menus through their widgets. */
final class Widgets {
    private Widgets() {}

    /** Chooses an entry of whichever selector has it. */
    static void pick(String entry) {
        Combo selector = InWorkbench.visible(Combo.class)
                .filter(combo -> combo.indexOf(entry) >= 0)
                .findFirst()
                .orElseThrow();
        selector.select(selector.indexOf(entry));
        selector.notifyListeners(SWT.Selection, new Event());
    }

    /** Does what opens a dialog, fills that in, and presses its default button. */
    static void answer(String title, Runnable opening, Consumer<Shell> filling) {
        Display display = Display.getCurrent();
        CompletableFuture<Boolean> answered = new CompletableFuture<>();
        display.timerExec(20, new Runnable() {
            @Override
            public void run() {
                Stream.of(display.getShells())
                        .filter(shell -> shell.isVisible() && shell.getText().startsWith(title))
                        .findFirst()
                        .ifPresentOrElse(
                                dialog -> {
                                    try {
                                        filling.accept(dialog);
                                        assertTrue(dialog.getDefaultButton().isEnabled());
                                        dialog.getDefaultButton().notifyListeners(SWT.Selection, new Event());
                                        answered.complete(true);
                                    } catch (RuntimeException | AssertionError e) {
                                        answered.completeExceptionally(e);
                                        dialog.close();
                                    }
                                },
                                () -> display.timerExec(answered.isDone() ? -1 : 20, this));
            }
        });
        try {
            opening.run();
            InWorkbench.until(title + " is answered", answered::isDone);
            answered.join();
        } finally {
            answered.complete(false);
        }
    }

    private static String plain(String label) {
        return label.replace("&", "");
    }

    /** Into the first field after a label. */
    static void type(Shell dialog, String label, String text) {
        ((Text) InWorkbench.descendants(dialog)
                        .dropWhile(each -> !(each instanceof Label own
                                && plain(own.getText()).startsWith(label)))
                        .filter(Text.class::isInstance)
                        .findFirst()
                        .orElseThrow())
                .setText(text);
    }

    static Button button(Shell dialog, String label) {
        return (Button) InWorkbench.descendants(dialog)
                .filter(each ->
                        each instanceof Button own && plain(own.getText()).equals(label))
                .findFirst()
                .orElseThrow();
    }

    static String labels(Shell dialog) {
        return InWorkbench.descendants(dialog)
                .filter(Label.class::isInstance)
                .map(label -> ((Label) label).getText())
                .collect(Collectors.joining("\n"));
    }

    /** Does what opens a context menu, and chooses the entry at the end of a path of texts' beginnings. */
    static void choose(Runnable opening, String... path) {
        CompletableFuture<Menu> shown = new CompletableFuture<>();
        Listener watcher = event ->
                Optional.of(event.widget).filter(Menu.class::isInstance).ifPresent(menu -> shown.complete((Menu) menu));
        Display.getCurrent().addFilter(SWT.Show, watcher);
        try {
            opening.run();
            InWorkbench.until("a menu shows", shown::isDone);
        } finally {
            Display.getCurrent().removeFilter(SWT.Show, watcher);
        }
        Menu menu = shown.join();
        MenuItem item = null;
        for (String start : path) {
            if (item != null) {
                menu = item.getMenu();
                menu.notifyListeners(SWT.Show, new Event());
            }
            List<MenuItem> items = List.of(menu.getItems());
            item = items.stream()
                    .filter(each -> plain(each.getText()).startsWith(start))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(start + " is not among " + items));
        }
        assertTrue(item.isEnabled(), item.getText());
        item.setSelection(true);
        item.notifyListeners(SWT.Selection, new Event());
        shown.join().setVisible(false);
    }

    /** From the chart's context menu, opened with the keyboard. */
    static void choose(String... path) {
        Event detect = new Event();
        detect.detail = SWT.MENU_KEYBOARD;
        InWorkbench.page().activate(InWorkbench.view());
        choose(() -> InWorkbench.canvas().notifyListeners(SWT.MenuDetect, detect), path);
    }
}
