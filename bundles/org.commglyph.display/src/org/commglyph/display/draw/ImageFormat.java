package org.commglyph.display.draw;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of file that a picture can be saved as. */
public enum ImageFormat {
    PNG,
    SVG,
    PDF;

    public static Optional<ImageFormat> of(Path file) {
        return Stream.of(values())
                .filter(format -> file.toString().toUpperCase(Locale.ROOT).endsWith("." + format))
                .findFirst();
    }

    public void write(List<Shape> shapes, int width, int height, OutputStream out) throws IOException {
        switch (this) {
            case PNG -> PngSurface.write(shapes, width, height, out);
            case SVG -> SvgSurface.write(Tracing.of(shapes), width, height, out);
            case PDF -> PdfSurface.write(Tracing.of(shapes), width, height, out);
        }
    }
}
