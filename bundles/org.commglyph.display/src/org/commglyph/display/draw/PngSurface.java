package org.commglyph.display.draw;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Draws shapes with Java 2D, which needs no display. */
final class PngSurface implements Surface {
    private final Graphics2D graphics;

    private PngSurface(Graphics2D graphics) {
        this.graphics = graphics;
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    }

    static void write(List<Shape> shapes, int width, int height, OutputStream out) throws IOException {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        PngSurface surface = new PngSurface(image.createGraphics());
        try {
            surface.graphics.getFontMetrics().getHeight();
        } catch (RuntimeException | InternalError | LinkageError e) {
            throw new IOException("Java finds no fonts; install fontconfig and a font, or write an SVG", e);
        }
        shapes.forEach(shape -> shape.drawOn(surface));
        surface.graphics.dispose();
        encode(image, out);
    }

    static void encode(BufferedImage image, OutputStream out) throws IOException {
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", stream);
        }
    }

    static BufferedImage image(Shape.Bitmap bitmap) {
        BufferedImage image = new BufferedImage(
                bitmap.width() * bitmap.density(), bitmap.height() * bitmap.density(), BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, image.getWidth(), image.getHeight(), bitmap.pixels());
        return image;
    }

    @Override
    public void draw(Shape.Box box) {
        graphics.setColor(new Color(box.colour(), true));
        graphics.fill(new Rectangle2D.Double(box.x(), box.y(), box.width(), box.height()));
    }

    @Override
    public void draw(Shape.Line line) {
        graphics.setColor(new Color(line.colour(), true));
        graphics.setStroke(new BasicStroke((float) line.width(), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        graphics.draw(new Line2D.Double(line.x1(), line.y1(), line.x2(), line.y2()));
    }

    @Override
    public void draw(Shape.Text text) {
        Font font = new Font(
                Font.SANS_SERIF,
                text.typeface().isBold() ? Font.BOLD : Font.PLAIN,
                text.typeface().size());
        double width = font.getStringBounds(text.text(), graphics.getFontRenderContext())
                .getWidth();
        graphics.setFont(font);
        graphics.setColor(new Color(text.colour(), true));
        graphics.drawString(text.text(), (float) (text.x() - text.anchor() * width), (float) text.y());
    }

    @Override
    public void draw(Shape.Bitmap bitmap) {
        graphics.drawImage(image(bitmap), bitmap.x(), bitmap.y(), bitmap.width(), bitmap.height(), null);
    }
}
