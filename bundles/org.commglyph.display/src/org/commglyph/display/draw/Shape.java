package org.commglyph.display.draw;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.commglyph.trace.text.Words;

/** Something to draw. */
public sealed interface Shape {
    void drawOn(Surface surface);

    /** The same, so many pixels further down. */
    default Shape lowered(int by) {
        if (this instanceof Box box) {
            return new Box(box.x, box.y + by, box.width, box.height, box.colour);
        }
        if (this instanceof Line line) {
            return new Line(line.x1, line.y1 + by, line.x2, line.y2 + by, line.width, line.colour);
        }
        if (this instanceof Text text) {
            return new Text(text.text, text.x, text.anchor, text.y + by, text.typeface, text.colour);
        }
        Bitmap bitmap = (Bitmap) this;
        return new Bitmap(bitmap.x, bitmap.y + by, bitmap.width, bitmap.height, bitmap.density, bitmap.pixels);
    }

    /** A filled rectangle. */
    record Box(double x, double y, double width, double height, int colour) implements Shape {
        @Override
        public void drawOn(Surface surface) {
            surface.draw(this);
        }
    }

    /** A line with round ends. */
    record Line(double x1, double y1, double x2, double y2, double width, int colour) implements Shape {
        public Line drawn(double thickness, int ink) {
            return new Line(x1, y1, x2, y2, thickness, ink);
        }

        @Override
        public void drawOn(Surface surface) {
            surface.draw(this);
        }
    }

    /**
     * One line of text.
     *
     * @param anchor the share of the text that lies left of x: 0, 0.5 or 1
     * @param y the baseline
     */
    record Text(String text, double x, double anchor, double y, Typeface typeface, int colour) implements Shape {
        public Text {
            text = Words.printable(text);
        }

        @Override
        public void drawOn(Surface surface) {
            surface.draw(this);
        }
    }

    /** Opaque pixels, row after row. It has {@code density} of them for each unit of its width and its height. */
    record Bitmap(int x, int y, int width, int height, int density, int[] pixels) implements Shape {
        @Override
        public void drawOn(Surface surface) {
            surface.draw(this);
        }
    }

    static List<Shape> frame(Span across, Span down, double width, int colour) {
        return DoubleStream.of(0, 1)
                .boxed()
                .<Shape>flatMap(side -> Stream.of(
                        new Line(across.from(), down.at(side), across.to(), down.at(side), width, colour),
                        new Line(across.at(side), down.from(), across.at(side), down.to(), width, colour)))
                .toList();
    }
}
