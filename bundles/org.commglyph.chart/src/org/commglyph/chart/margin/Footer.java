package org.commglyph.chart.margin;

import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.chart.colour.Scale;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Scene;
import org.commglyph.display.draw.Abbreviations;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.trace.Damage;

/**
 * The line under the time axis: the trace's damage, as much of the colours' legend as fits, and at the right a note.
 */
public final class Footer {
    private static final int SWATCH = 10;
    private static final int WIDEST_NAME = 150;

    private final Palette palette;
    private final List<Shape> shapes;
    private final double y;
    private final double end;
    private double x;

    public Footer(Scene scene, String note, List<Shape> shapes) {
        this.shapes = shapes;
        Frame frame = scene.frame();
        palette = scene.palette();
        y = frame.rows().to() + 34;
        String shown = Axes.PLAIN.fitEnd(note, frame.plotWidth());
        shapes.add(new Shape.Text(shown, frame.columns().to(), 1, y, Axes.PLAIN, palette.muted()));
        end = frame.columns().to() - Axes.PLAIN.width(shown) - 2 * SWATCH;
        x = frame.left();
        List<Damage> damage = scene.run().damage();
        if (!damage.isEmpty() && end - x >= WIDEST_NAME) {
            String warning = Axes.PLAIN.fit(
                    "Damage" + (damage.size() > 1 ? " of " + damage.size() + " kinds: " : ": ") + damage.get(0),
                    Math.max(0, end - x) / 2);
            shapes.add(new Shape.Text(warning, x, 0, y, Axes.PLAIN, palette.exception()));
            x += Axes.PLAIN.width(warning) + 1.5 * SWATCH;
        }
    }

    public void add(Scale scale, int[] ramp) {
        if (Double.isNaN(scale.low())) {
            add(new int[0], "no " + scale.title() + " is known");
        } else {
            add(
                    new int[0],
                    scale.title()
                            + (scale.isLogarithmic() ? " (log): " : ": ")
                            + scale.words().apply(scale.low()));
            x -= SWATCH;
            add(ramp, scale.words().apply(scale.high()));
        }
    }

    public void add(Key key) {
        add(new int[] {key.colour()}, key.name());
    }

    public void add(List<Key> keys) {
        Abbreviations names = Abbreviations.of(keys);
        keys.forEach(key -> add(new int[] {key.colour()}, names.fit(key.name(), Axes.PLAIN, WIDEST_NAME)));
    }

    private void add(int[] swatches, String label) {
        String text = Axes.PLAIN.fit(label, 400);
        double textX = x + SWATCH * swatches.length + (swatches.length > 0 ? SWATCH / 2.0 : 0);
        if (textX + Axes.PLAIN.width(text) <= end) {
            IntStream.range(0, swatches.length)
                    .forEach(at -> shapes.add(
                            new Shape.Box(Math.round(x) + at * SWATCH, y - SWATCH + 1, SWATCH, SWATCH, swatches[at])));
            shapes.add(new Shape.Text(text, textX, 0, y, Axes.PLAIN, palette.muted()));
        }
        x = textX + Axes.PLAIN.width(text) + 1.5 * SWATCH;
    }
}
