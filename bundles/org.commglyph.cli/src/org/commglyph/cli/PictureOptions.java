package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.display.draw.ImageFormat;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Size;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.formats.io.Output;
import picocli.CommandLine.Option;

/** The options of the commands that draw. */
final class PictureOptions {

    @Option(names = "--dark", description = "Draw on a dark ground.")
    private boolean isDark;

    @Option(names = "--size", paramLabel = "WxH", description = "The picture's pixels; 1500x900 by default.")
    private String size = "1500x900";

    /** Refuses a file of no known format, and a size that makes no sense. */
    void check(Path output, Subcommand command) {
        if (ImageFormat.of(output).isEmpty()) {
            throw command.misuse("--output must end in .png, .svg or .pdf");
        }
        checkSize(command);
    }

    void checkSize(Subcommand command) {
        try {
            Size.parse(size);
        } catch (IllegalArgumentException e) {
            throw command.misuse("--size " + e.getMessage());
        }
    }

    int width() {
        return Size.parse(size).width();
    }

    int height() {
        return Size.parse(size).height();
    }

    Palette palette() {
        return isDark ? Palette.DARK : Palette.LIGHT;
    }

    void write(String title, String note, Optional<Figure> figure, Path output) throws IOException {
        write(FigureLayout.picture(title, note, figure, width(), height(), palette()), height(), output);
    }

    void write(List<Shape> shapes, int height, Path output) throws IOException {
        Output.replace(output, out -> ImageFormat.of(output).orElseThrow().write(shapes, width(), height, out));
    }
}
