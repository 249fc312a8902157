package org.commglyph.ui.dialogs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;

/** Asks where to save something, and in which of some formats. */
public record SaveDialog<F>(Shell parent, String title, String name, List<SaveDialog.Type<F>> types) {
    public record Type<F>(F format, String label, String extension) {}

    /** A name's own extension beats the chosen type. Without one, it gets that type's. */
    public void ask(BiConsumer<F, Path> save) {
        FileDialog dialog = new FileDialog(parent, SWT.SAVE);
        dialog.setFilterNames(types.stream()
                .map(type -> type.label + " (*." + type.extension + ")")
                .toArray(String[]::new));
        dialog.setFilterExtensions(
                types.stream().map(type -> "*." + type.extension).toArray(String[]::new));
        dialog.setText(title);
        dialog.setFileName(name);
        dialog.setOverwrite(true);
        String chosen = dialog.open();
        if (chosen == null) {
            return;
        }
        Optional<Type<F>> named = types.stream()
                .filter(type -> chosen.toLowerCase(Locale.ROOT).endsWith("." + type.extension))
                .findFirst();
        Type<F> type = named.orElse(types.get(Math.max(0, dialog.getFilterIndex())));
        Path file = Path.of(named.isPresent() ? chosen : chosen + "." + type.extension);
        if (named.isPresent()
                || !Files.exists(file)
                || MessageDialog.openConfirm(parent, title, ViewActions.plain("Replace " + file + "?"))) {
            save.accept(type.format, file);
        }
    }
}
