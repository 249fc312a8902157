package org.commglyph.jobs.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/** Cuts sacct's columns of fixed widths, each of which is followed by a blank. */
final class FixedWidths implements Splitter {
    private final List<Integer> widths;
    private final List<Shape> shapes;
    /** Without the last blank. */
    private final int length;

    FixedWidths(List<Integer> widths, List<Shape> shapes) {
        this.widths = widths;
        this.shapes = shapes;
        length = widths.stream().mapToInt(width -> width + 1).sum() - 1;
    }

    /** sacct counts bytes, so a line with other letters than ASCII's is short. */
    @Override
    public List<String> split(String line) {
        String bytes = new String(line.getBytes(UTF_8), ISO_8859_1);
        return bytes.length() == line.length()
                        || line.stripTrailing().length() == length && !line.endsWith(" ")
                        || line.length() > length
                ? cut(line)
                : cut(bytes).stream()
                        .map(cell -> new String(cell.getBytes(ISO_8859_1), UTF_8))
                        .toList();
    }

    /** A number or a duration that is too wide, as ten days are, pushes the rest of its line to the right. */
    private List<String> cut(String line) {
        List<String> cells = new ArrayList<>();
        int start = 0;
        for (int width : widths) {
            int blank = line.indexOf(' ', start + width);
            int end = blank < 0 ? line.length() : blank;
            cells.add(line.substring(Math.min(start, end), end).strip());
            start = end + 1;
        }
        return cells;
    }

    @Override
    public List<List<String>> readings(String text) {
        List<String> cells = split(text);
        return text.getBytes(UTF_8).length > length - widths.get(widths.size() - 1) && Shape.fit(shapes, cells)
                ? List.of(cells)
                : List.of();
    }
}
