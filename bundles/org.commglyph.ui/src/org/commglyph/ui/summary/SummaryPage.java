package org.commglyph.ui.summary;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.report.plot.HangPlot;
import org.commglyph.report.plot.Statistic;
import org.commglyph.report.text.DelayListings;
import org.commglyph.report.text.Synopsis;
import org.commglyph.trace.CallSite;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.PlotCanvas;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.widgets.Composite;

/** A {@link Synopsis} in widgets, for a narrow view: its words wrap, and a table's last column stands under its row. */
final class SummaryPage extends Composite {
    private final Consumer<Link> select;
    private final Consumer<List<CallSite>> open;
    private final Font bold = JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT);

    SummaryPage(
            Composite parent,
            Synopsis synopsis,
            Optional<Figure> hang,
            Palette palette,
            Consumer<Link> select,
            Consumer<List<CallSite>> open) {
        super(parent, SWT.NONE);
        this.select = select;
        this.open = open;
        Grids.columns(1).margins(8, 6).spacing(0, 8).applyTo(this);
        Grids.words(this, synopsis.headline(), Grids.wide()).setFont(bold);
        hang.ifPresent(figure -> addPicture(figure, palette));
        for (Listing listing : synopsis.listings()) {
            if (listing.title().equals(DelayListings.FINDINGS)) {
                addFindings(listing);
            } else if (hang.isEmpty() || !listing.title().equals(Statistic.HANG.label())) {
                addTable(listing);
            }
        }
        synopsis.limits().forEach(limit -> Grids.words(this, "⚠ " + limit, Grids.wide()));
    }

    private void addPicture(Figure hang, Palette palette) {
        PlotCanvas canvas = new PlotCanvas(this, select, link -> open.accept(link.sources()));
        Grids.wide().hint(0, HangPlot.heightOf(hang)).applyTo(canvas);
        canvas.addListener(SWT.Resize, event -> canvas.show(Optional.of(hang), canvas.getSize(), palette));
    }

    /** Markup has no escape for its brackets, so an unseen space keeps a trace's from opening a link. */
    private static String plain(String text) {
        return ViewActions.plain(text).replace("<", "<\u200B");
    }

    private static String toChart(String text, Link link) {
        return link.item().isEmpty() && link.period().isEmpty()
                ? plain(text)
                : "<a href=\"chart\">" + plain(text) + "</a>";
    }

    private static String toCode(String text, Link link) {
        return link.sources().isEmpty() ? plain(text) : "<a href=\"code\">" + plain(text) + "</a>";
    }

    private void addMarkup(Composite parent, String markup, Link link, GridDataFactory layout) {
        org.eclipse.swt.widgets.Link words = new org.eclipse.swt.widgets.Link(parent, SWT.NONE);
        words.setText(markup);
        layout.applyTo(words);
        words.addListener(SWT.Selection, event -> {
            if (event.text.equals("code")) {
                open.accept(link.sources());
            } else {
                select.accept(link);
            }
        });
    }

    private void addFindings(Listing listing) {
        if (listing.lines().isEmpty()) {
            Grids.words(this, listing.note(), Grids.wide());
        }
        int number = 1;
        for (Listing.Row line : listing.lines()) {
            Link link = line.link();
            addMarkup(
                    this,
                    number++ + ". " + plain(line.texts().get(1))
                            + (link.item().isEmpty() ? "" : " " + toChart("Show", link))
                            + (link.sources().isEmpty() ? "" : "  " + toCode("Source", link)),
                    link,
                    Grids.wide());
        }
    }

    private void addTable(Listing listing) {
        int last = listing.headings().size() - 1;
        boolean endsInSource = !listing.headings().get(last).isEmpty();
        Composite table = Grids.panel(this, Grids.columns(last).spacing(9, 1));
        Grids.wide().applyTo(table);
        GridDataFactory figure = GridDataFactory.swtDefaults().align(SWT.END, SWT.BEGINNING);
        for (int column = 0; column < last; column++) {
            Grids.words(table, listing.headings().get(column), column == 0 ? Grids.wide() : figure)
                    .setFont(bold);
        }
        for (Listing.Row line : listing.lines()) {
            addMarkup(table, toChart(line.texts().get(0), line.link()), line.link(), Grids.wide());
            line.texts().subList(1, last).forEach(cell -> Grids.words(table, cell, figure));
            String words = line.texts().get(last);
            if (!words.isEmpty()) {
                addMarkup(
                        table,
                        endsInSource ? toCode(words, line.link()) : plain(words),
                        line.link(),
                        Grids.wide().span(last, 1).indent(12, 0));
            }
        }
    }
}
