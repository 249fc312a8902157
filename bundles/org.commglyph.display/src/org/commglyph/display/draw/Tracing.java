package org.commglyph.display.draw;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Turns a bitmap of few intervals back into boxes, which stay sharp at any size in print. */
final class Tracing {
    /** More boxes would make a file larger and slower than its pixels do. */
    private static final int MOST_BOXES = 30_000;

    private Tracing() {}

    /** A first box is the ground, whose colour needs no others. */
    static List<Shape> of(List<Shape> shapes) {
        int ground = shapes.stream()
                .limit(1)
                .mapToInt(first -> first instanceof Shape.Box box ? box.colour() : 0)
                .sum();
        return shapes.stream()
                .flatMap(shape ->
                        shape instanceof Shape.Bitmap bitmap ? trace(bitmap, ground).stream() : Stream.of(shape))
                .toList();
    }

    /** A box for each run of one colour, over as many rows as are equal. The bitmap itself, if those are too many. */
    private static List<Shape> trace(Shape.Bitmap bitmap, int ground) {
        int width = bitmap.width() * bitmap.density();
        int height = bitmap.height() * bitmap.density();
        double unit = 1.0 / bitmap.density();
        int[] pixels = bitmap.pixels();
        List<Shape> boxes = new ArrayList<>();
        for (int top = 0, bottom = 1; top < height && boxes.size() <= MOST_BOXES; top = bottom++) {
            int at = top * width;
            while (bottom < height
                    && Arrays.equals(pixels, at, at + width, pixels, bottom * width, (bottom + 1) * width)) {
                bottom++;
            }
            for (int from = 0, to = 1; from < width; from = to++) {
                while (to < width && pixels[at + to] == pixels[at + from]) {
                    to++;
                }
                if (pixels[at + from] != ground) {
                    boxes.add(new Shape.Box(
                            bitmap.x() + from * unit,
                            bitmap.y() + top * unit,
                            (to - from) * unit,
                            (bottom - top) * unit,
                            pixels[at + from]));
                }
            }
        }
        return boxes.size() > MOST_BOXES ? List.of(bitmap) : boxes;
    }
}
