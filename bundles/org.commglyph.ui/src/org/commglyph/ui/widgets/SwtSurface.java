package org.commglyph.ui.widgets;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Surface;
import org.commglyph.display.draw.Typeface;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.FontData;
import org.eclipse.swt.graphics.FontMetrics;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.LineAttributes;
import org.eclipse.swt.graphics.Path;

/** Draws shapes on a GC. */
public final class SwtSurface implements Surface {

    private final GC gc;
    private final Map<Typeface, Font> fonts = new HashMap<>();

    private final Consumer<Shape.Bitmap> bitmaps;

    private SwtSurface(GC gc, Consumer<Shape.Bitmap> bitmaps) {
        this.gc = gc;
        this.bitmaps = bitmaps;
    }

    /** For shapes with no bitmap. */
    public static void draw(List<Shape> shapes, GC gc) {
        draw(shapes, gc, bitmap -> {
            throw new IllegalArgumentException("a bitmap needs an image");
        });
    }

    /** {@code bitmaps} draws the image that has been made of a bitmap. */
    public static void draw(List<Shape> shapes, GC gc, Consumer<Shape.Bitmap> bitmaps) {
        SwtSurface surface = new SwtSurface(gc, bitmaps);
        gc.setAntialias(SWT.ON);
        gc.setLineCap(SWT.CAP_ROUND);
        shapes.forEach(shape -> shape.drawOn(surface));
        gc.setFont(null);
        gc.setAlpha(0xFF);
        surface.fonts.values().forEach(Font::dispose);
    }

    @Override
    public void draw(Shape.Box box) {
        gc.setBackground(use(box.colour()));
        gc.fillRectangle((int) Math.round(box.x()), (int) Math.round(box.y()), (int) Math.round(box.width()), (int)
                Math.round(box.height()));
    }

    @Override
    public void draw(Shape.Line line) {
        gc.setForeground(use(line.colour()));
        gc.setLineAttributes(new LineAttributes((float) line.width(), SWT.CAP_ROUND, SWT.JOIN_ROUND));
        // Only a path has coordinates finer than a pixel.
        Path path = new Path(gc.getDevice());
        path.moveTo((float) line.x1(), (float) line.y1());
        path.lineTo((float) line.x2(), (float) line.y2());
        gc.drawPath(path);
        path.dispose();
    }

    @Override
    public void draw(Shape.Text text) {
        gc.setFont(fonts.computeIfAbsent(text.typeface(), this::font));
        gc.setForeground(use(text.colour()));
        FontMetrics metrics = gc.getFontMetrics();
        double x = text.x() - text.anchor() * gc.stringExtent(text.text()).x;
        gc.drawString(
                text.text(),
                (int) Math.round(x),
                (int) Math.round(text.y() - metrics.getAscent() - metrics.getLeading()),
                true);
    }

    @Override
    public void draw(Shape.Bitmap bitmap) {
        gc.setAlpha(0xFF);
        bitmaps.accept(bitmap);
    }

    /** Sets the GC's alpha, and returns the rest of the colour. */
    private Color use(int colour) {
        gc.setAlpha(Colours.alpha(colour));
        return colour(colour);
    }

    /** Without its alpha. */
    public static Color colour(int colour) {
        return new Color(colour >> 16 & 0xFF, colour >> 8 & 0xFF, colour & 0xFF);
    }

    /**
     * SWT's sizes are whole points, of 96 pixels an inch but on macOS. Rounding down keeps labels within their room.
     */
    private Font font(Typeface typeface) {
        int points = SWT.getPlatform().equals("cocoa") ? typeface.size() : typeface.size() * 72 / 96;
        String name = gc.getDevice().getSystemFont().getFontData()[0].getName();
        return new Font(gc.getDevice(), new FontData(name, points, typeface.isBold() ? SWT.BOLD : SWT.NORMAL));
    }
}
