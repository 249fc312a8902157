package org.commglyph.ui.dialogs;

import java.util.Objects;
import org.commglyph.display.draw.Size;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Asks for the size of a picture. */
public final class SizeDialog extends FormDialog<Size> {
    private final Size proposed;
    private @Nullable Text field;

    public SizeDialog(Shell parent, Size proposed) {
        super(parent, "Save Image");
        this.proposed = proposed;
    }

    @Override
    void addFields(Composite form) {
        explain(form, "Letters keep their size, so a smaller picture reads better in a paper's column.");
        field = field(form, "&Pixels:", proposed.toString(), "1500x900");
    }

    @Override
    Size read() {
        try {
            return Size.parse(Objects.requireNonNull(field).getText());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The size " + e.getMessage(), e);
        }
    }
}
