package org.commglyph.ui.widgets;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.text.Words;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** Shows the lines of a {@link Listing}. */
public final class ListingTable {
    private final Table table;
    private List<Listing.Row> lines = List.of();

    /** {@code select} hears the link of a line that is selected, and {@code open} that of one that is opened. */
    public ListingTable(Composite parent, Consumer<Link> select, Consumer<Link> open) {
        table = new Table(parent, SWT.SINGLE | SWT.FULL_SELECTION);
        table.addListener(SWT.Selection, event -> tell(select));
        table.addListener(SWT.DefaultSelection, event -> tell(open));
        table.addListener(
                SWT.MouseHover,
                event -> table.setToolTipText(Optional.ofNullable(table.getItem(new Point(event.x, event.y)))
                        .map(item -> ViewActions.plain(String.join(
                                " · ", lines.get(table.indexOf(item)).texts())))
                        .orElse("")));
    }

    private void tell(Consumer<Link> listener) {
        selected().ifPresent(line -> listener.accept(line.link()));
    }

    public Optional<Listing.Row> selected() {
        return IntStream.of(table.getSelectionIndices()).mapToObj(lines::get).findFirst();
    }

    public Control control() {
        return table;
    }

    public void show(Listing listing) {
        lines = listing.lines();
        table.removeAll();
        Stream.of(table.getColumns()).forEach(TableColumn::dispose);
        for (int at = 0; at < listing.headings().size(); at++) {
            new TableColumn(table, listing.columns().get(at).isFigure() ? SWT.RIGHT : SWT.LEFT)
                    .setText(listing.headings().get(at));
        }
        lines.forEach(line -> new TableItem(table, SWT.NONE)
                .setText(line.texts().stream().map(Words::printable).toArray(String[]::new)));
        table.setHeaderVisible(!lines.isEmpty());
        for (TableColumn column : table.getColumns()) {
            column.pack();
            column.setWidth(column.getWidth() + 12);
        }
    }
}
