package org.commglyph.ui.timeline;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.commglyph.chart.Picture;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Flattening;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Size;
import org.commglyph.display.draw.Span;
import org.commglyph.ui.widgets.SwtSurface;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Device;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.Pattern;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.Transform;

/**
 * A picture that is ready for the screen. Its pixels become an image on the thread that makes it. The UI thread adds
 * the lines and texts once, and from then on only copies.
 */
final class Sheet {
    /** Blue, green, red and a byte to spare. */
    private static final PaletteData CHANNELS = new PaletteData(0xFF00, 0xFF0000, 0xFF000000);

    private static final boolean IS_GTK = SWT.getPlatform().equals("gtk");

    /** Cairo shrinks a fill further only with a slow filter. */
    private static final double LEAST_SCALE = 0.76;

    final Picture picture;
    private final List<Shape> shapes;
    private final Image plot;
    private @Nullable Image whole;

    Sheet(Picture picture, Device device) {
        this.picture = picture;
        shapes = Flattening.of(picture.shapes());
        plot = imageOf(
                (Shape.Bitmap) shapes.stream()
                        .filter(Shape.Bitmap.class::isInstance)
                        .findFirst()
                        .orElseThrow(),
                device);
    }

    private static Image imageOf(Shape.Bitmap bitmap, Device device) {
        ByteBuffer bytes =
                ByteBuffer.allocate(Integer.BYTES * bitmap.pixels().length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(bitmap.pixels());
        int density = bitmap.density();
        return new Image(
                device,
                new ImageData(
                        bitmap.width() * density,
                        bitmap.height() * density,
                        Integer.SIZE,
                        CHANNELS,
                        Integer.BYTES,
                        bytes.array()));
    }

    private Image whole() {
        Image image = whole;
        if (image == null) {
            image = render();
            whole = image;
        }
        return image;
    }

    /** On GTK an image has one pixel for each of its own, whatever the screen has. */
    private Image render() {
        int density = picture.look().density();
        Image image = new Image(
                plot.getDevice(),
                picture.frame().width() * density,
                picture.frame().height() * density);
        GC gc = new GC(image);
        Transform scale = new Transform(plot.getDevice(), density, 0, 0, density, 0, 0);
        gc.setTransform(scale);
        SwtSurface.draw(
                shapes,
                gc,
                bitmap -> copy(
                        plot,
                        new Rectangle(0, 0, bitmap.width(), bitmap.height()),
                        new Rectangle(bitmap.x(), bitmap.y(), bitmap.width(), bitmap.height()),
                        gc));
        scale.dispose();
        gc.dispose();
        return image;
    }

    private void copy(Image image, Rectangle from, Rectangle to, GC gc) {
        int density = picture.look().density();
        if (IS_GTK && density == 1 && to.width >= LEAST_SCALE * from.width && to.height >= LEAST_SCALE * from.height) {
            fill(image, from, to, gc);
            return;
        }
        gc.drawImage(
                image,
                from.x * density,
                from.y * density,
                from.width * density,
                from.height * density,
                to.x,
                to.y,
                to.width,
                to.height);
    }

    /** On GTK each drawImage first reads its whole image back, which takes a third of a frame. A fill does not. */
    private static void fill(Image image, Rectangle from, Rectangle to, GC gc) {
        Pattern pixels = new Pattern(gc.getDevice(), image);
        float across = (float) to.width / from.width;
        float down = (float) to.height / from.height;
        Transform place =
                new Transform(gc.getDevice(), across, 0, 0, down, to.x - across * from.x, to.y - down * from.y);
        gc.setTransform(place);
        gc.setBackgroundPattern(pixels);
        gc.fillRectangle(from);
        gc.setBackgroundPattern(null);
        gc.setTransform(null);
        place.dispose();
        pixels.dispose();
    }

    void draw(GC gc) {
        Rectangle all =
                new Rectangle(0, 0, picture.frame().width(), picture.frame().height());
        copy(whole(), all, all, gc);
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
            copy(whole(), from, to, gc);
        }
    }

    /** The pixels of a frame's plot that show a part of a viewport. */
    private static Rectangle common(Frame frame, Viewport other) {
        Span across = frame.columns().clamp(frame.x(other.time()));
        Span down = frame.rows().clamp(frame.y(other.rows()));
        int left = (int) across.from();
        int top = (int) down.from();
        return new Rectangle(left, top, (int) across.to() - left, (int) down.to() - top);
    }

    /** For a file: one pixel for each of the shapes', whatever the screen has. */
    static ImageData pixelsOf(List<Shape> shapes, Size size, Device device) {
        Image image = new Image(device, size.width(), size.height());
        GC gc = new GC(image);
        SwtSurface.draw(shapes, gc, bitmap -> {
            Image part = imageOf(bitmap, device);
            gc.drawImage(part, bitmap.x(), bitmap.y());
            part.dispose();
        });
        gc.dispose();
        ImageData pixels = image.getImageData();
        image.dispose();
        return pixels;
    }

    void dispose() {
        plot.dispose();
        Optional.ofNullable(whole).ifPresent(Image::dispose);
    }
}
