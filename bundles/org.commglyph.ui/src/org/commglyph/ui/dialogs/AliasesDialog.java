package org.commglyph.ui.dialogs;

import java.util.Map;
import java.util.stream.Collectors;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.ui.widgets.Grids;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Asks which functions go by other names in a comparison. */
public final class AliasesDialog extends FormDialog<Map<String, String>> {
    private String text;

    public AliasesDialog(Shell parent, Map<String, String> aliases) {
        super(parent, "Aliases");
        text = aliases.entrySet().stream()
                .map(each -> each.getKey() + " = " + each.getValue() + "\n")
                .collect(Collectors.joining());
    }

    @Override
    void addFields(Composite form) {
        explain(
                form,
                "A line such as \"my_allreduce = MPI_Allreduce\" counts one function as another, in all comparisons.");
        WidgetFactory.text(SWT.BORDER | SWT.MULTI | SWT.V_SCROLL)
                .text(text)
                .onModify(event -> {
                    text = ((Text) event.widget).getText();
                    check();
                })
                .layoutData(Grids.fill().span(2, 1).hint(WIDTH, 140).create())
                .create(form);
    }

    @Override
    Map<String, String> read() {
        return Terms.parseAliases(text.lines().filter(line -> !line.isBlank()).toList());
    }
}
