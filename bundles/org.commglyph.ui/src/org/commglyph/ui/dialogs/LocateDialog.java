package org.commglyph.ui.dialogs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.commglyph.trace.text.Words;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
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
    private @Nullable Text path;

    public LocateDialog(Shell parent, String title, String question, List<Path> candidates, Predicate<Path> fits) {
        super(parent, title);
        this.question = question;
        this.candidates = candidates;
        this.fits = fits;
    }

    private Text path() {
        return Objects.requireNonNull(path);
    }

    @Override
    void addFields(Composite form) {
        explain(form, question);
        if (!candidates.isEmpty()) {
            org.eclipse.swt.widgets.List list =
                    new org.eclipse.swt.widgets.List(form, SWT.BORDER | SWT.V_SCROLL | SWT.H_SCROLL);
            GridDataFactory.fillDefaults()
                    .span(2, 1)
                    .grab(true, true)
                    .hint(560, 120)
                    .applyTo(list);
            candidates.forEach(each -> list.add(Words.printable(each.toString())));
            list.select(0);
            list.addListener(
                    SWT.Selection,
                    event -> path().setText(candidates
                            .get(Math.max(0, list.getSelectionIndex()))
                            .toString()));
            list.addListener(SWT.DefaultSelection, event -> okPressed());
        }
        path = field(
                form, "&Path:", candidates.isEmpty() ? "" : candidates.get(0).toString(), "");
        Composite buttons = WidgetFactory.composite(SWT.NONE)
                .layout(GridLayoutFactory.fillDefaults().numColumns(2).create())
                .layoutData(GridDataFactory.swtDefaults()
                        .span(2, 1)
                        .align(SWT.END, SWT.CENTER)
                        .create())
                .create(form);
        WidgetFactory.button(SWT.PUSH)
                .text("&File...")
                .onSelect(event ->
                        Optional.ofNullable(new FileDialog(getShell()).open()).ifPresent(path()::setText))
                .create(buttons);
        WidgetFactory.button(SWT.PUSH)
                .text("Fol&der...")
                .onSelect(event -> Optional.ofNullable(new DirectoryDialog(getShell()).open())
                        .ifPresent(path()::setText))
                .create(buttons);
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
