package org.commglyph.ui.dialogs;

import org.commglyph.display.draw.Size;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;

/** Asks for the size of a picture. */
public final class SizeDialog extends FormDialog<Size> {
    private final Size proposed;

    public SizeDialog(Shell parent, Size proposed) {
        super(parent, "Save Image");
        this.proposed = proposed;
    }

    @Override
    void addFields(Composite form) {
        explain(form, "Letters keep their size, so a smaller picture reads better in a paper's column.");
        field(form, "&Pixels:", proposed.toString(), "1500x900");
    }

    @Override
    Size read() {
        try {
            return Size.parse(fields.get(0).getText());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The size " + e.getMessage(), e);
        }
    }
}
