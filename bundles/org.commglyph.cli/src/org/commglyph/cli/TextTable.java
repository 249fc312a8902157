package org.commglyph.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.chart.plot.Listing;
import org.commglyph.chart.plot.Values;
import org.commglyph.formats.io.Csv;
import org.commglyph.trace.text.Words;

/** Aligned columns for people, and CSV. */
final class TextTable {
    private final String alignments;
    private final List<String[]> rows = new ArrayList<>();

    /** One letter for each column: l to align it left, r to align it right. */
    TextTable(String alignments) {
        this.alignments = alignments;
    }

    /** With its title and note, and an empty line after it. */
    static void print(Listing listing, PrintWriter out) {
        out.println(Words.printable(listing.title() + ". " + listing.note()).strip());
        if (!listing.lines().isEmpty()) {
            of(listing).print(out);
        }
        out.println();
    }

    static TextTable of(Listing listing) {
        TextTable table =
                new TextTable(listing.alignments()).row(listing.headings().toArray(String[]::new));
        listing.lines().forEach(line -> table.row(line.cells().toArray(String[]::new)));
        return table;
    }

    /** An unknown value is empty. */
    static void printCsv(Values values, PrintWriter out) {
        if (!values.columns().isEmpty()) {
            out.print(values.columns().stream().map(Values.Column::key).collect(Collectors.joining(",", "", "\n")));
        }
        values.rows()
                .get()
                .forEach(row -> out.print(row.cells().stream()
                        .map(cell -> cell instanceof Number number
                                ? Double.isFinite(number.doubleValue()) ? number.toString() : ""
                                : Csv.text(cell.toString()))
                        .collect(Collectors.joining(",", "", "\n"))));
    }

    TextTable row(String... cells) {
        rows.add(Stream.of(cells).map(Words::printable).toArray(String[]::new));
        return this;
    }

    void print(PrintWriter out) {
        lines(Integer.MAX_VALUE).forEach(out::println);
    }

    /**
     * Where it is wider than so many columns, its widest cells are cut in the middle, since a line's number is at the
     * end.
     */
    List<String> lines(int most) {
        int[] widths = new int[alignments.length()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row[column].length())
                        .max()
                        .orElse(0));
        for (int over = IntStream.of(widths).sum() + 2 * (widths.length - 1) - most; over > 0; over--) {
            widths[
                    IntStream.range(0, widths.length)
                            .reduce((one, other) -> widths[other] >= widths[one] ? other : one)
                            .orElseThrow()]--;
        }
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> cell(row[column], column, widths[column]))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }

    private String cell(String text, int column, int width) {
        if (text.length() > width) {
            return text.substring(0, width / 3) + "…" + text.substring(text.length() - (width - 1 - width / 3));
        }
        String padding = " ".repeat(width - text.length());
        return alignments.charAt(column) == 'l' ? text + padding : padding + text;
    }
}
