package org.commglyph.ui.dialogs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.widgets.Grids;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Asks for a file or a folder, perhaps among some. */
public final class LocateDialog extends FormDialog<Path> {
    private final String question;
    private final List<Path> candidates;
    private final Predicate<Path> fits;

    public LocateDialog(Shell parent, String title, String question, List<Path> candidates, Predicate<Path> fits) {
        super(parent, title);
        this.question = question;
        this.candidates = candidates;
        this.fits = fits;
    }

    private Text path() {
        return fields.get(0);
    }

    @Override
    void addFields(Composite form) {
        explain(form, question);
        if (!candidates.isEmpty()) {
            org.eclipse.swt.widgets.List list =
                    new org.eclipse.swt.widgets.List(form, SWT.BORDER | SWT.V_SCROLL | SWT.H_SCROLL);
            Grids.fill().span(2, 1).hint(560, 120).applyTo(list);
            candidates.forEach(each -> list.add(Words.printable(each.toString())));
            list.select(0);
            list.addListener(
                    SWT.Selection,
                    event -> take(candidates
                            .get(Math.max(0, list.getSelectionIndex()))
                            .toString()));
            list.addListener(SWT.DefaultSelection, event -> okPressed());
        }
        field(form, "&Path:", candidates.isEmpty() ? "" : candidates.get(0).toString(), "");
        Composite buttons = Grids.panel(form, Grids.columns(2));
        GridDataFactory.swtDefaults().span(2, 1).align(SWT.END, SWT.CENTER).applyTo(buttons);
        Grids.button(buttons, "&File...", () -> take(new FileDialog(getShell()).open()));
        Grids.button(buttons, "Fol&der...", () -> take(new DirectoryDialog(getShell()).open()));
    }

    /** A native dialog gives null if it is cancelled. */
    private void take(@Nullable String chosen) {
        Optional.ofNullable(chosen).ifPresent(path()::setText);
    }

    @Override
    Path read() {
        String text = path().getText().strip();
        Path chosen = Path.of(text).toAbsolutePath().normalize();
        if (text.isEmpty() || !fits.test(chosen)) {
            throw new IllegalArgumentException(
                    text.isEmpty() ? "" : Files.exists(chosen) ? "That is no folder." : "That does not exist.");
        }
        return chosen;
    }
}
