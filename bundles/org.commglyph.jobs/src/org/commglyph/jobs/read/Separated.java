package org.commglyph.jobs.read;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.commglyph.formats.io.Csv;

/**
 * Cuts at a separator. Schedulers quote nothing, so a row may have more separators than its header, and the shapes of
 * the columns must show which of them lie inside a cell.
 *
 * @param isPadded whether blanks around a cell mean nothing; if a blank is the separator, any number of them is one
 */
record Separated(String separator, boolean isPadded, List<Shape> shapes) implements Splitter {
    /** Between blanks, a date and its time are one cell. */
    private static final Pattern WORD = Pattern.compile("\\d+[-/][-/\\d]+ +\\d+:\\d\\d\\S*|\\S+");
    /** The characters that part the pieces of a date, a duration, a state or a list. */
    private static final Pattern INNER = Pattern.compile("[-+_:.,/=% T\\[\\]]");
    /** A cell that is no free text holds so many separators at most. */
    private static final int MOST_INSIDE = 256;

    private static final int MISFIT = Integer.MAX_VALUE;

    static List<String> split(String line, String separator) {
        if (separator.equals(" ")) {
            return WORD.matcher(line).results().map(MatchResult::group).toList();
        }
        // A job's name may have quotes, but only a spreadsheet's are around it.
        if (line.indexOf('"') < 0 || !",;\t".contains(separator) && !(separator.equals("|") && line.startsWith("\""))) {
            return List.of(StringUtils.splitByWholeSeparatorPreserveAllTokens(line, separator));
        }
        return Csv.split(line, separator.charAt(0));
    }

    @Override
    public List<String> split(String line) {
        return split(line, separator);
    }

    @Override
    public List<List<String>> readings(String text) {
        if (separator.equals(" ")) {
            // A blank that does not break keeps a date and its time together.
            return new Cuts(
                            !isPadded
                                    ? text
                                    : split(text).stream()
                                            .map(word -> word.replace(' ', '\u00A0'))
                                            .collect(Collectors.joining(" ")))
                    .readings();
        }
        if (text.indexOf('"') >= 0 && Shape.fit(shapes, split(text))) {
            return List.of(split(text));
        }
        return new Cuts(text).readings();
    }

    /**
     * The places where one text may be cut. A column's shift is the number of those that are passed over up to its
     * end.
     */
    private final class Cuts {
        private final String text;
        /** Where each separator begins, and then the text's end. */
        private final IntArrayList ends = new IntArrayList();
        /** For each column and shift, the least oddness of it and those before it. */
        private final int[][] least = new int[shapes.size()][];

        private final int surplus;

        Cuts(String text) {
            this.text = text;
            for (int at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) {
                ends.add(at);
            }
            ends.add(text.length());
            surplus = ends.size() - shapes.size();
        }

        List<List<String>> readings() {
            if (surplus < 0) {
                return List.of();
            }
            int inside = surplus > 0 && INNER.matcher(separator).matches() ? MOST_INSIDE : separator.length() - 1;
            int[] before = {0};
            for (int column = 0; column < shapes.size(); column++) {
                int[] here = new int[surplus + 1];
                Arrays.fill(here, MISFIT);
                boolean isText = shapes.get(column).isText();
                int best = MISFIT;
                for (int from = 0; from < before.length; from++) {
                    // A text that begins later reaches no further, so it must be less odd.
                    int own = isText ? oddness(column, from, surplus, before[from]) : before[from];
                    if (own < (isText ? best : MISFIT)) {
                        best = Math.min(best, own);
                        for (int to = from; to <= (isText ? surplus : Math.min(surplus, from + inside)); to++) {
                            here[to] = Math.min(here[to], oddness(column, from, to, before[from]));
                        }
                    }
                }
                if (best == MISFIT) {
                    return List.of();
                }
                least[column] = here;
                before = here;
            }
            return before[surplus] == MISFIT
                    ? List.of()
                    : surplus == 0 ? List.of(reading(true)) : List.of(reading(true), reading(false));
        }

        private int startOf(int column, int shift) {
            return column == 0 ? 0 : ends.getInt(column - 1 + shift) + separator.length();
        }

        /** That of a cell between two shifts, added to that of the cells before it. */
        private int oddness(int column, int from, int to, int before) {
            int start = startOf(column, from);
            int end = ends.getInt(column + to);
            Shape shape = shapes.get(column);
            if (before == MISFIT || start > end) {
                return MISFIT;
            }
            if (shape.isText()) {
                return before + (shape == Shape.PATH && !text.startsWith("/", start) ? 1 : 0);
            }
            String cell = isPadded ? text.substring(start, end).strip() : text.substring(start, end);
            boolean hasSeparator = to > from && cell.contains(separator);
            return cell.indexOf('\n') < 0 && (hasSeparator ? shape.fitsPieces(cell) : shape.fitsPiece(cell))
                    ? before + shape.oddness(cell, hasSeparator)
                    : MISFIT;
        }

        /** From the last cell back, each as long as it can be, or as short. */
        private List<String> reading(boolean isLongest) {
            String[] cells = new String[shapes.size()];
            int to = surplus;
            for (int column = cells.length - 1; column >= 0; column--) {
                int from = column == 0 || isLongest ? 0 : to;
                while (surplus > 0
                        && column > 0
                        && oddness(column, from, to, least[column - 1][from]) != least[column][to]) {
                    from += isLongest ? 1 : -1;
                }
                cells[column] = text.substring(startOf(column, from), ends.getInt(column + to));
                to = from;
            }
            return Arrays.asList(cells);
        }
    }
}
