package org.commglyph.ui.dialogs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Typeface;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.SwtSurface;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.preference.ColorSelector;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** The whole legend of a picture, in which colours can be changed. Its result is all the user's colours. */
public final class ColoursDialog extends FormDialog<Map<String, Integer>> {
    private final List<Key> keys;
    private final Map<String, Integer> edited;

    public ColoursDialog(Shell parent, List<Key> keys, Map<String, Integer> edited) {
        super(parent, "Edit Colours");
        this.keys = keys.stream().limit(Colouring.MOST_COLOURS).toList();
        this.edited = edited;
    }

    @Override
    void addFields(Composite form) {
        explain(
                form,
                "The colours in view. Yours hold for that name in every trace; empty a field for the standard one.");
        ScrolledComposite scroller = new ScrolledComposite(form, SWT.V_SCROLL);
        Composite rows = Grids.panel(scroller, Grids.columns(3));
        for (Key key : keys) {
            Integer own = edited.get(key.name());
            Text field = field(
                    rows,
                    ViewActions.plain(new Typeface(11, false).fit(key.name(), 240)),
                    own == null ? "" : "#%06x".formatted(own & 0xFFFFFF),
                    "standard");
            ColorSelector picker = new ColorSelector(rows);
            picker.setColorValue(SwtSurface.colour(key.colour()).getRGB());
            picker.addListener(event -> field.setText("#%02x%02x%02x"
                    .formatted(picker.getColorValue().red, picker.getColorValue().green, picker.getColorValue().blue)));
        }
        int height = rows.computeSize(SWT.DEFAULT, SWT.DEFAULT).y;
        scroller.setContent(rows);
        scroller.setExpandHorizontal(true);
        scroller.setExpandVertical(true);
        scroller.setMinHeight(height);
        scroller.setShowFocusedControl(true);
        Grids.fill().span(2, 1).hint(SWT.DEFAULT, Math.min(420, height)).applyTo(scroller);
    }

    @Override
    Map<String, Integer> read() {
        Map<String, Integer> colours = new HashMap<>(edited);
        for (int at = 0; at < fields.size(); at++) {
            String text = fields.get(at).getText().strip();
            if (!text.matches("(#?\\p{XDigit}{6})?")) {
                throw new IllegalArgumentException("A colour is written like #44bb99.");
            }
            colours.remove(keys.get(at).name());
            if (!text.isEmpty()) {
                colours.put(keys.get(at).name(), 0xFF000000 | Integer.parseInt(text.replace("#", ""), 16));
            }
        }
        return colours;
    }
}
