package org.commglyph.ui.dialogs;

import java.util.function.Consumer;
import org.commglyph.explore.Trip;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;

/** Asks for a rank, and a step or a time. */
public final class GoToDialog extends FormDialog<Trip> {
    private final Consumer<Trip> check;

    /** {@code check} throws as {@link Trip#check} does. */
    public GoToDialog(Shell parent, Consumer<Trip> check) {
        super(parent, "Go To");
        this.check = check;
    }

    @Override
    void addFields(Composite form) {
        explain(form, "What you leave empty stays as it is.");
        field(form, "&Rank:", "", "700");
        field(form, "&Step:", "", "12");
        field(form, "&Time:", "", "1.5 ms");
    }

    @Override
    Trip read() {
        Trip trip = new Trip(
                fields.get(0).getText(), fields.get(1).getText(), fields.get(2).getText());
        check.accept(trip);
        return trip;
    }
}
