package org.commglyph.ui.timeline;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.commglyph.chart.Frame;
import org.commglyph.chart.Picture;
import org.commglyph.chart.Viewport;
import org.commglyph.chart.draw.Flattening;
import org.commglyph.chart.draw.Shape;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Device;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageDataProvider;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.Rectangle;

/**
 * A picture that is ready for the screen. Its pixels become an image on the thread that makes it. The UI thread adds
 * the lines and texts once, and from then on only copies.
 */
final class Sheet {
    /** Blue, green, red and a byte to spare. */
    private static final PaletteData CHANNELS = new PaletteData(0xFF00, 0xFF0000, 0xFF000000);

    final Picture picture;
    private final List<Shape> shapes;
    private final Image plot;
    private @Nullable Image whole;

    Sheet(Picture picture, Device device) {
        this.picture = picture;
        shapes = Flattening.of(picture.shapes());
        Shape.Bitmap bitmap = (Shape.Bitmap) shapes.stream()
                .filter(Shape.Bitmap.class::isInstance)
                .findFirst()
                .orElseThrow();
        ByteBuffer bytes =
                ByteBuffer.allocate(Integer.BYTES * bitmap.pixels().length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(bitmap.pixels());
        int density = bitmap.density();
        ImageData dense = new ImageData(
                bitmap.width() * density,
                bitmap.height() * density,
                Integer.SIZE,
                CHANNELS,
                Integer.BYTES,
                bytes.array());
        plot = density == 1
                ? new Image(device, dense)
                : new Image(device, (ImageDataProvider) zoom -> zoom == 100 * density
                        ? dense
                        : dense.scaledTo(bitmap.width() * zoom / 100, bitmap.height() * zoom / 100));
    }

    private Image whole() {
        Image image = whole;
        if (image == null) {
            image = new Image(
                    plot.getDevice(), picture.frame().width(), picture.frame().height());
            GC gc = new GC(image);
            SwtSurface.draw(shapes, gc, bitmap -> gc.drawImage(plot, bitmap.x(), bitmap.y()));
            gc.dispose();
            whole = image;
        }
        return image;
    }

    void draw(GC gc) {
        gc.drawImage(whole(), 0, 0);
    }

    /** Draws the plot where it lies in another viewport, under the old axes and labels. */
    void drawStretched(Viewport viewport, GC gc) {
        Frame old = picture.frame();
        Rectangle from = common(old, viewport);
        Rectangle to =
                common(new Frame(viewport, old.width(), old.height(), old.left(), old.plotWidth()), old.viewport());
        draw(gc);
        gc.setBackground(SwtSurface.colour(picture.look().palette().paper()));
        gc.fillRectangle(common(old, old.viewport()));
        if (!from.isEmpty() && !to.isEmpty()) {
            gc.setInterpolation(SWT.NONE);
            gc.drawImage(whole(), from.x, from.y, from.width, from.height, to.x, to.y, to.width, to.height);
        }
    }

    /** The pixels of a frame's plot that show a part of a viewport. */
    private static Rectangle common(Frame frame, Viewport other) {
        int left = (int) frame.columns().clamp(frame.x(other.time().from()));
        int top = (int) frame.rows().clamp(frame.y(other.rows().from()));
        return new Rectangle(
                left,
                top,
                (int) frame.columns().clamp(frame.x(other.time().to())) - left,
                (int) frame.rows().clamp(frame.y(other.rows().to())) - top);
    }

    /** With some shapes on top, at the screen's density. */
    ImageData snapshot(List<Shape> overlay) {
        Image copy = new Image(
                plot.getDevice(), picture.frame().width(), picture.frame().height());
        GC gc = new GC(copy);
        draw(gc);
        SwtSurface.draw(overlay, gc);
        gc.dispose();
        ImageData pixels = copy.getImageData(100 * picture.look().density());
        copy.dispose();
        return pixels;
    }

    void dispose() {
        plot.dispose();
        Optional.ofNullable(whole).ifPresent(Image::dispose);
    }
}
