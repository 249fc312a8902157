package org.commglyph.display.draw;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/** Writes shapes as an SVG document. */
final class SvgSurface implements Surface {
    private final StringBuilder svg = new StringBuilder();

    static void write(List<Shape> shapes, int width, int height, OutputStream out) throws IOException {
        SvgSurface surface = new SvgSurface();
        surface.add("<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
        surface.add("  width=\"%d\" height=\"%d\" viewBox=\"0 0 %1$d %2$d\"", width, height);
        surface.add("  font-family=\"DejaVu Sans, Verdana, sans-serif\" stroke-linecap=\"round\">");
        shapes.forEach(shape -> shape.drawOn(surface));
        surface.add("</svg>");
        out.write(surface.svg.toString().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void draw(Shape.Box box) {
        add(
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" %s/>",
                box.x(), box.y(), box.width(), box.height(), paint("fill", box.colour()));
    }

    @Override
    public void draw(Shape.Line line) {
        add(
                "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke-width=\"%.1f\" %s/>",
                line.x1(), line.y1(), line.x2(), line.y2(), line.width(), paint("stroke", line.colour()));
    }

    @Override
    public void draw(Shape.Text text) {
        add(
                "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" font-size=\"%d\"%s %s>%s</text>",
                text.x(),
                text.y(),
                text.anchor() == 0 ? "start" : text.anchor() == 1 ? "end" : "middle",
                text.typeface().size(),
                text.typeface().isBold() ? " font-weight=\"bold\"" : "",
                paint("fill", text.colour()),
                text.text().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
    }

    @Override
    public void draw(Shape.Bitmap bitmap) {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try {
            PngSurface.encode(PngSurface.image(bitmap), png);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        add(
                "<image x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" xlink:href=\"data:image/png;base64,%s\"/>",
                bitmap.x(),
                bitmap.y(),
                bitmap.width(),
                bitmap.height(),
                Base64.getEncoder().encodeToString(png.toByteArray()));
    }

    private static String paint(String attribute, int colour) {
        String opacity = Colours.alpha(colour) == 0xFF
                ? ""
                : String.format(Locale.ROOT, " opacity=\"%.2f\"", Colours.alpha(colour) / 255.0);
        return String.format("%s=\"#%06x\"%s", attribute, colour & 0xFFFFFF, opacity);
    }

    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
