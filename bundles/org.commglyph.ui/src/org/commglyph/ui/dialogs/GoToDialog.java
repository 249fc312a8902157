package org.commglyph.ui.dialogs;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.commglyph.chart.explore.Navigator;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Asks for a rank, and a step or a time. Its result goes there. */
public final class GoToDialog extends FormDialog<Runnable> {
    private final Function<List<String>, Runnable> planner;
    private final List<Text> fields = new ArrayList<>();

    /** {@code planner} takes the three texts, and throws as {@link Navigator#planTrip} does. */
    public GoToDialog(Shell parent, Function<List<String>, Runnable> planner) {
        super(parent, "Go To");
        this.planner = planner;
    }

    @Override
    void addFields(Composite form) {
        explain(form, "What you leave empty stays as it is.");
        fields.add(field(form, "&Rank:", "", "700"));
        fields.add(field(form, "&Step:", "", "12"));
        fields.add(field(form, "&Time:", "", "1.5 ms"));
    }

    @Override
    Runnable read() {
        return planner.apply(fields.stream().map(Text::getText).toList());
    }
}
