package org.commglyph.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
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
            TextTable table =
                    new TextTable(listing.alignments()).row(listing.headings().toArray(String[]::new));
            listing.lines().forEach(line -> table.row(line.cells().toArray(String[]::new)));
            table.print(out);
        }
        out.println();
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
        int[] widths = new int[alignments.length()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row[column].length())
                        .max()
                        .orElse(0));
        for (String[] row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row[column].length());
                line.append(alignments.charAt(column) == 'l' ? row[column] + padding : padding + row[column])
                        .append("  ");
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
