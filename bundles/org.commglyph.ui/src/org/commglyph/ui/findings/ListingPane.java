package org.commglyph.ui.findings;

import java.util.Optional;
import java.util.function.Consumer;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.ListingTable;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** A listing in one side of the Findings view: its note, its table, and the words that the selected row may cut. */
final class ListingPane {
    private final Label note;
    private final ListingTable table;
    private final Label inFull;
    private boolean endsInWords;

    /** The note shares the first of the grid's rows with what {@code grid} has already. */
    ListingPane(Composite grid, Consumer<Link> select, Consumer<Link> open) {
        int columns = grid.getChildren().length + 1;
        note = Grids.words(grid, "", Grids.line().align(SWT.FILL, SWT.CENTER));
        table = new ListingTable(
                grid,
                link -> {
                    spellOut();
                    select.accept(link);
                },
                open);
        Grids.fill().span(columns, 1).hint(1, 1).applyTo(table.control());
        inFull = Grids.words(grid, "", Grids.line().span(columns, 1));
        Grids.columns(columns).spacing(6, 2).applyTo(grid);
    }

    /** {@code hasWords}: whether its last column is a text that is worth writing in full. */
    void show(Listing listing, boolean hasWords) {
        endsInWords = hasWords;
        note.setText(ViewActions.plain(listing.note()));
        table.show(listing);
        spellOut();
    }

    private void spellOut() {
        Optional<String> words = table.selected()
                .map(line -> line.texts().get(line.cells().size() - 1))
                .filter(text -> endsInWords && !text.isEmpty());
        inFull.setText(ViewActions.plain(words.orElse("")));
        Grids.reveal(inFull, words.isPresent());
        inFull.getParent().layout();
    }
}
