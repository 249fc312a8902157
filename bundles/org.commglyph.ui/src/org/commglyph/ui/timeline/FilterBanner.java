package org.commglyph.ui.timeline;

import org.commglyph.analysis.filter.Filter;
import org.commglyph.display.draw.Typeface;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;

/** Says above the chart that a filter is on, for as long as one is. */
final class FilterBanner {
    private FilterBanner() {}

    /** The parent has a grid layout. */
    static void create(Composite parent, Exploration exploration, Runnable edit) {
        Composite banner = Grids.bar(parent, Grids.columns(3).margins(6, 3));
        WidgetFactory.label(SWT.NONE)
                .image(PlatformUI.getWorkbench().getSharedImages().getImage(ISharedImages.IMG_OBJS_WARN_TSK))
                .create(banner);
        Label text = new Label(banner, SWT.NONE);
        Link links = new Link(banner, SWT.NONE);
        links.setText("<a href=\"edit\">Edit</a>   <a href=\"clear\">Clear</a>");
        links.addListener(SWT.Selection, event -> {
            if (event.text.equals("edit")) {
                edit.run();
            } else {
                exploration.change(explorer -> explorer.setFilter(Filter.NONE));
            }
        });
        Grids.reveal(banner, false);
        exploration.addListener(() -> {
            Filter filter = exploration.filter();
            String label = filter.isOn()
                    ? ViewActions.plain("Filter on: " + new Typeface(11, false).fit(filter.label(), 500))
                    : "";
            if (!label.equals(text.getText())) {
                text.setText(label);
                Grids.reveal(banner, filter.isOn());
                banner.layout();
            }
        });
    }
}
