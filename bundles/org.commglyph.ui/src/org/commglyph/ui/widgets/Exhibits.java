package org.commglyph.ui.widgets;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Some tables and figures, of which a selector shows one. None of them reads a trace. */
public final class Exhibits extends Composite {
    /** Makes a figure for a height in pixels, if there is anything to draw. */
    public interface Drawing {
        Optional<Figure> draw(int height, Palette palette);
    }

    /** With a drawing, only the listing's title and note show. */
    public record Exhibit(Listing listing, Optional<Drawing> drawing) {
        public static Exhibit of(Listing listing) {
            return new Exhibit(listing, Optional.empty());
        }

        public static Exhibit of(String title, String note, Drawing drawing) {
            return new Exhibit(Listing.ofNote(title, note), Optional.of(drawing));
        }
    }

    private final Composite themed;
    private final Combo selector = new Combo(this, SWT.READ_ONLY);
    private final Label note = Grids.words(this, "", Grids.line());
    private final StackLayout stack = new StackLayout();
    private final PlotCanvas canvas;
    private final ListingTable table;
    private List<Exhibit> all = List.of();
    private int chosen;

    /** {@code themed} is the view's parent; see {@link Themes}. */
    public Exhibits(Composite parent, Composite themed, Consumer<Link> open) {
        super(parent, SWT.NONE);
        this.themed = themed;
        Grids.columns(1).spacing(0, 2).applyTo(this);
        Composite area = Grids.area(this, stack);
        canvas = new PlotCanvas(area, link -> {}, open);
        table = new ListingTable(area, link -> {}, open);
        selector.addListener(SWT.Selection, event -> {
            chosen = selector.getSelectionIndex();
            present();
        });
        area.addListener(SWT.Resize, event -> draw());
        Themes.watch(this, this::draw);
    }

    /** The same place of the selector stays chosen. */
    public void show(List<Exhibit> exhibits) {
        all = exhibits;
        selector.setItems(all.stream().map(each -> each.listing().title()).toArray(String[]::new));
        selector.setVisible(!all.isEmpty());
        chosen = all.isEmpty() ? chosen : Math.min(chosen, all.size() - 1);
        selector.select(chosen);
        present();
    }

    private void present() {
        Listing listing =
                all.isEmpty() ? Listing.ofNote("", "") : all.get(chosen).listing();
        note.setText(ViewActions.plain(listing.note()));
        table.show(listing);
        stack.topControl = listing.lines().isEmpty() ? canvas : table.control();
        layout(true, true);
        draw();
    }

    private void draw() {
        Point size = canvas.getParent().getSize();
        Palette palette = Themes.paletteOf(themed);
        Optional<Drawing> drawing =
                all.isEmpty() ? Optional.empty() : all.get(chosen).drawing();
        canvas.show(drawing.flatMap(own -> own.draw(size.y, palette)), size, palette);
    }
}
