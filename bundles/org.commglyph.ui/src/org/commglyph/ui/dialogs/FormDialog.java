package org.commglyph.ui.dialogs;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.widgets.Grids;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.dialogs.StatusDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Labelled fields that are checked as they are typed. */
abstract class FormDialog<T> extends StatusDialog {
    /** In pixels, the width at which explanations wrap. */
    static final int WIDTH = 460;

    /** In the order in which {@link #field} has made them. */
    final List<Text> fields = new ArrayList<>();

    private Optional<T> result = Optional.empty();

    FormDialog(Shell parent, String title) {
        super(parent);
        setTitle(title);
        setHelpAvailable(false);
    }

    /** The form has two columns. */
    abstract void addFields(Composite form);

    /** @throws IllegalArgumentException with what to tell the user, or with no words while the form is blank */
    abstract T read();

    /** Empty if the user cancels. */
    public final Optional<T> ask() {
        return open() == OK ? result : Optional.empty();
    }

    @Override
    protected final boolean isResizable() {
        return true;
    }

    @Override
    protected final Control createDialogArea(@Nullable Composite parent) {
        Composite form = (Composite) super.createDialogArea(parent);
        ((GridLayout) form.getLayout()).numColumns = 2;
        addFields(form);
        check();
        return form;
    }

    final void check() {
        try {
            result = Optional.of(read());
            updateStatus(new Status(IStatus.OK, FormDialog.class, ""));
        } catch (IllegalArgumentException e) {
            updateStatus(Status.error(Words.printable(Objects.requireNonNullElse(e.getMessage(), ""))));
        }
    }

    static void explain(Composite form, String text) {
        Grids.words(form, text, across());
    }

    /** Over both columns. */
    static GridDataFactory across() {
        return GridDataFactory.fillDefaults().span(2, 1).hint(WIDTH, SWT.DEFAULT);
    }

    final Button checkBox(Composite parent, String label, boolean isChecked) {
        Button box = WidgetFactory.button(SWT.CHECK)
                .text(label)
                .onSelect(event -> check())
                .create(parent);
        box.setSelection(isChecked);
        return box;
    }

    /** {@code example} shows while the field is empty. */
    final Text field(Composite form, String label, String value, String example) {
        WidgetFactory.label(SWT.NONE).text(label).create(form);
        Text field = WidgetFactory.text(SWT.BORDER)
                .text(value)
                .message(example)
                .layoutData(new GridData(SWT.FILL, SWT.CENTER, true, false))
                .create(form);
        field.selectAll();
        field.addListener(SWT.Modify, event -> check());
        fields.add(field);
        return field;
    }
}
