package org.commglyph.display.draw;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A picture's pixels. */
public record Size(int width, int height) {
    private static final int SMALLEST = 200;
    private static final int LARGEST = 8000;

    /** @throws IllegalArgumentException with the end of a sentence for the user */
    public static Size parse(String text) {
        Matcher sides =
                Pattern.compile("\\s*(\\d{1,5})\\s*[xX×]\\s*(\\d{1,5})\\s*").matcher(text);
        Size size = sides.matches()
                ? new Size(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)))
                : new Size(0, 0);
        if (Math.min(size.width, size.height) < SMALLEST || Math.max(size.width, size.height) > LARGEST) {
            throw new IllegalArgumentException("must be like 1500x900, with sides from " + SMALLEST + " to " + LARGEST);
        }
        return size;
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }
}
