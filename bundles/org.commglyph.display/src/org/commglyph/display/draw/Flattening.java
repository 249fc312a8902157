package org.commglyph.display.draw;

import java.util.ArrayList;
import java.util.List;

/** Paints lines into the bitmap under them, so that the thread that owns a screen need not draw them one by one. */
public final class Flattening {
    /** Fewer are quick to draw, and finer on a dense screen. */
    private static final int MANY = 1500;

    private Flattening() {}

    /** The same picture, in which many lines that follow a bitmap have become part of it. */
    public static List<Shape> of(List<Shape> shapes) {
        int under = (int) shapes.stream()
                .takeWhile(shape -> !(shape instanceof Shape.Bitmap))
                .count();
        List<Shape> lines = shapes.stream()
                .skip(under + 1L)
                .takeWhile(Shape.Line.class::isInstance)
                .toList();
        if (lines.size() < MANY || !(shapes.get(under) instanceof Shape.Bitmap bitmap)) {
            return shapes;
        }
        Shape.Bitmap copy = new Shape.Bitmap(
                bitmap.x(),
                bitmap.y(),
                bitmap.width(),
                bitmap.height(),
                bitmap.density(),
                bitmap.pixels().clone());

        List<Shape> flat = new ArrayList<>(shapes.subList(0, under));
        flat.add(copy);
        for (Shape shape : lines) {
            if (shape instanceof Shape.Line line && line.width() < 2) {
                paint(line, copy);
            } else {
                flat.add(shape);
            }
        }
        flat.addAll(shapes.subList(under + 1 + lines.size(), shapes.size()));
        return flat;
    }

    /** Walks along the longer axis, and covers the pixels across it by their share of the line's width. */
    private static void paint(Shape.Line line, Shape.Bitmap bitmap) {
        int density = bitmap.density();
        int width = bitmap.width() * density;
        int height = bitmap.height() * density;
        Span x = new Span(line.x1() * density, line.x2() * density);
        Span y = new Span(line.y1() * density, line.y2() * density);
        boolean isSteep = Math.abs(y.length()) > Math.abs(x.length());
        double start = isSteep ? y.from() - bitmap.y() * density : x.from() - bitmap.x() * density;
        double side = isSteep ? x.from() - bitmap.x() * density : y.from() - bitmap.y() * density;
        double length = (isSteep ? y : x).length();
        double slope = length == 0 ? 0 : (isSteep ? x : y).length() / length;
        double half = line.width() * density * Math.hypot(1, slope) / 2;
        double opacity = Colours.alpha(line.colour()) / 255.0;
        int last = (int) Math.min((isSteep ? height : width) - 1, Math.max(start, start + length));
        int breadth = isSteep ? width : height;
        for (int along = (int) Math.max(0, Math.min(start, start + length)); along <= last; along++) {
            double middle = side + slope * (along + 0.5 - start);
            for (int across = (int) Math.max(0, middle - half); across < middle + half && across < breadth; across++) {
                int at = isSteep ? along * width + across : across * width + along;
                double covered = Math.min(across + 1, middle + half) - Math.max(across, middle - half);
                bitmap.pixels()[at] = Colours.mix(bitmap.pixels()[at], line.colour(), opacity * covered);
            }
        }
    }
}
