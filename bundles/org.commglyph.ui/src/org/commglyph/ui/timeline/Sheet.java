package org.commglyph.ui.timeline;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.commglyph.chart.Frame;
import org.commglyph.chart.Picture;
import org.commglyph.chart.Viewport;
import org.commglyph.chart.draw.Flattening;
import org.commglyph.chart.draw.Shape;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Device;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.Rectangle;

/**
 * A picture that is ready for the screen. Its pixels become an image on the thread that makes it, so that the UI thread
 * has only the lines and texts left.
 */
final class Sheet {
    /** Blue, green, red and a byte to spare. */
    private static final PaletteData CHANNELS = new PaletteData(0xFF00, 0xFF0000, 0xFF000000);

    final Picture picture;
    private final List<Shape> shapes;
    private final Image plot;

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
        plot = new Image(
                device,
                new ImageData(bitmap.width(), bitmap.height(), Integer.SIZE, CHANNELS, Integer.BYTES, bytes.array()));
    }

    void draw(GC gc) {
        SwtSurface.draw(shapes, gc, bitmap -> gc.drawImage(plot, bitmap.x(), bitmap.y()));
    }

    /** Draws the plot where it lies in another viewport, under the old axes and labels. */
    void drawStretched(Viewport viewport, GC gc) {
        Frame old = picture.frame();
        Rectangle from = common(old, viewport);
        Frame next = new Frame(viewport, old.width(), old.height(), old.left(), old.plotWidth());
        Rectangle to = common(next, old.viewport());
        List<Shape> still = shapes.stream()
                .filter(shape -> !(shape instanceof Shape.Box box && old.rows().contains(box.y())))
                .flatMap(shape -> shape instanceof Shape.Line line ? moved(line, old, next) : Stream.of(shape))
                .toList();
        SwtSurface.draw(still, gc, bitmap -> {
            if (!from.isEmpty() && !to.isEmpty()) {
                gc.setInterpolation(SWT.NONE);
                gc.drawImage(
                        plot,
                        from.x - bitmap.x(),
                        from.y - bitmap.y(),
                        from.width,
                        from.height,
                        to.x,
                        to.y,
                        to.width,
                        to.height);
            }
        });
    }

    /** Nothing if it would leave the plot. */
    private static Stream<Shape> moved(Shape.Line line, Frame old, Frame next) {
        Shape.Line moved = new Shape.Line(
                next.x(old.position(line.x1())),
                next.y(old.rank(line.y1())),
                next.x(old.position(line.x2())),
                next.y(old.rank(line.y2())),
                line.width(),
                line.colour());
        boolean stays = DoubleStream.of(moved.x1(), moved.x2()).allMatch(next.columns()::contains)
                && DoubleStream.of(line.y1(), moved.y1(), moved.y2()).allMatch(next.rows()::contains);
        return stays ? Stream.of(moved) : Stream.empty();
    }

    /** The pixels of a frame's plot that show a part of a viewport. */
    private static Rectangle common(Frame frame, Viewport other) {
        int left = (int) frame.columns().clamp(frame.x(other.time().from()));
        int top = (int) frame.rows().clamp(frame.y(other.ranks().from()));
        return new Rectangle(
                left,
                top,
                (int) frame.columns().clamp(frame.x(other.time().to())) - left,
                (int) frame.rows().clamp(frame.y(other.ranks().to())) - top);
    }

    void dispose() {
        plot.dispose();
    }
}
