package org.commglyph.ui;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.chart.report.Listing;
import org.commglyph.trace.Words;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** Shows a {@link Listing}: its note, its lines, and under them some remarks. */
final class ListingTable {
    private final Label note;
    private final Table table;
    private final Label remarks;

    /** The parent has a grid of two columns, whose first cell is taken. */
    ListingTable(Composite parent, Consumer<Listing.Line> select, Consumer<Listing.Line> open) {
        note = new Label(parent, SWT.WRAP);
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .applyTo(note);
        table = new Table(parent, SWT.SINGLE | SWT.FULL_SELECTION);
        GridDataFactory.fillDefaults().span(2, 1).grab(true, true).applyTo(table);
        remarks = new Label(parent, SWT.NONE);
        GridDataFactory.fillDefaults().span(2, 1).indent(4, 0).applyTo(remarks);
        table.addListener(SWT.Selection, event -> selected().ifPresent(select));
        table.addListener(SWT.DefaultSelection, event -> selected().ifPresent(open));
        table.addListener(
                SWT.MouseHover,
                event -> table.setToolTipText(Optional.ofNullable(table.getItem(new Point(event.x, event.y)))
                        .map(item -> ViewActions.plain(String.join(" · ", ((Listing.Line) item.getData()).cells())))
                        .orElse("")));
    }

    private Optional<Listing.Line> selected() {
        return Stream.of(table.getSelection())
                .map(item -> (Listing.Line) item.getData())
                .findFirst();
    }

    /** Of the remarks there is room for the first; the tooltip has all. */
    void show(Listing listing, List<String> all) {
        note.setText(ViewActions.plain(listing.note()));
        remarks.setText(ViewActions.plain(all.get(0))
                + (all.size() > 1
                        ? " ⚠ " + Words.count(all.size() - 1L, "limit") + ": " + ViewActions.plain(all.get(1))
                        : ""));
        remarks.setToolTipText(all.stream().map(ViewActions::plain).collect(Collectors.joining("\n")));
        table.removeAll();
        Stream.of(table.getColumns()).forEach(TableColumn::dispose);
        for (int at = 0; at < listing.headings().size(); at++) {
            new TableColumn(table, listing.alignments().charAt(at) == 'r' ? SWT.RIGHT : SWT.LEFT)
                    .setText(listing.headings().get(at));
        }
        for (Listing.Line line : listing.lines()) {
            TableItem item = new TableItem(table, SWT.NONE);
            item.setText(line.cells().stream().map(Words::printable).toArray(String[]::new));
            item.setData(line);
        }
        table.setHeaderVisible(!listing.lines().isEmpty());
        for (TableColumn column : table.getColumns()) {
            column.pack();
            column.setWidth(column.getWidth() + 12);
        }
        table.getParent().layout();
    }
}
