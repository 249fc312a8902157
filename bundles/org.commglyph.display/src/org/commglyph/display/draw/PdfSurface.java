package org.commglyph.display.draw;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessRead;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.pdmodel.graphics.state.PDExtendedGraphicsState;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.util.Matrix;

/** Writes shapes as a PDF page with a point for each pixel. Journals want fonts embedded, so it takes PDFBox's own. */
final class PdfSurface implements Surface {
    private static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";
    /** Bold is that font with an outline, of this share of its size. */
    private static final float BOLDNESS = 0.04f;

    private static final int ROUND = 1;

    private final PDDocument document;
    private final PDPageContentStream page;
    private final TrueTypeFont outlines;
    private final PDFont font;
    private final Map<Integer, PDExtendedGraphicsState> opacities = new HashMap<>();
    private int alpha = 0xFF;

    private interface Drawing {
        void draw() throws IOException;
    }

    private PdfSurface(PDDocument document, PDPageContentStream page, TrueTypeFont outlines) throws IOException {
        this.document = document;
        this.page = page;
        this.outlines = outlines;
        font = PDType0Font.load(document, outlines, true);
    }

    static void write(List<Shape> shapes, int width, int height, OutputStream out) throws IOException {
        try (PDDocument document = new PDDocument();
                InputStream file = PDDocument.class.getResourceAsStream(FONT);
                RandomAccessRead bytes = new RandomAccessReadBuffer(file);
                TrueTypeFont outlines = new TTFParser().parse(bytes)) {
            PDPage sheet = new PDPage(new PDRectangle(width, height));
            document.addPage(sheet);
            try (PDPageContentStream page = new PDPageContentStream(document, sheet)) {
                page.transform(new Matrix(1, 0, 0, -1, 0, height));
                page.setLineCapStyle(ROUND);
                PdfSurface surface = new PdfSurface(document, page, outlines);
                shapes.forEach(shape -> shape.drawOn(surface));
            }
            document.save(out);
        }
    }

    private void with(int colour, Drawing drawing) {
        try {
            if (Colours.alpha(colour) != alpha) {
                alpha = Colours.alpha(colour);
                page.setGraphicsStateParameters(opacities.computeIfAbsent(alpha, PdfSurface::opacity));
            }
            float[] rgb = {(colour >> 16 & 0xFF) / 255f, (colour >> 8 & 0xFF) / 255f, (colour & 0xFF) / 255f};
            page.setNonStrokingColor(rgb[0], rgb[1], rgb[2]);
            page.setStrokingColor(rgb[0], rgb[1], rgb[2]);
            drawing.draw();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static PDExtendedGraphicsState opacity(int alpha) {
        PDExtendedGraphicsState state = new PDExtendedGraphicsState();
        state.setStrokingAlphaConstant(alpha / 255f);
        state.setNonStrokingAlphaConstant(alpha / 255f);
        return state;
    }

    @Override
    public void draw(Shape.Box box) {
        with(box.colour(), () -> {
            page.addRect((float) box.x(), (float) box.y(), (float) box.width(), (float) box.height());
            page.fill();
        });
    }

    @Override
    public void draw(Shape.Line line) {
        with(line.colour(), () -> {
            page.setLineWidth((float) line.width());
            page.moveTo((float) line.x1(), (float) line.y1());
            page.lineTo((float) line.x2(), (float) line.y2());
            page.stroke();
        });
    }

    /** A character that the font lacks is a question mark. */
    @Override
    public void draw(Shape.Text text) {
        with(text.colour(), () -> {
            CmapLookup known = outlines.getUnicodeCmapLookup();
            String shown = text.text()
                    .codePoints()
                    .mapToObj(each -> known.getGlyphId(each) == 0 ? "?" : Character.toString(each))
                    .collect(Collectors.joining());
            int size = text.typeface().size();
            page.setLineWidth(BOLDNESS * size);
            page.beginText();
            page.setFont(font, size);
            page.setRenderingMode(text.typeface().isBold() ? RenderingMode.FILL_STROKE : RenderingMode.FILL);
            page.setTextMatrix(new Matrix(
                    1, 0, 0, -1, (float) (text.x() - text.anchor() * font.getStringWidth(shown) * size / 1000), (float)
                            text.y()));
            page.showText(shown);
            page.endText();
        });
    }

    @Override
    public void draw(Shape.Bitmap bitmap) {
        with(
                0xFF000000,
                () -> page.drawImage(
                        LosslessFactory.createFromImage(document, PngSurface.image(bitmap)),
                        new Matrix(bitmap.width(), 0, 0, -bitmap.height(), bitmap.x(), bitmap.y() + bitmap.height())));
    }
}
