package org.commglyph.cli;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Listing;
import org.commglyph.formats.io.Csv;
import org.commglyph.trace.text.Words;

/** A {@link Listing} in aligned columns for people, or as CSV. */
final class TextTable {
    private TextTable() {}

    /** With its title and note, and an empty line after it. */
    static void print(Listing listing, PrintWriter out) {
        out.println(Words.printable(listing.title() + ". " + listing.note()).strip());
        if (!listing.lines().isEmpty()) {
            linesOf(listing, Integer.MAX_VALUE).forEach(out::println);
        }
        out.println();
    }

    /** A name and a value on each line, with no headings. */
    static void printFacts(Map<String, String> facts, PrintWriter out) {
        Listing table = Columns.of(List.copyOf(facts.keySet()))
                .text("", name -> name)
                .text("", name -> facts.getOrDefault(name, ""))
                .lazily();
        linesOf(table, Integer.MAX_VALUE).stream().skip(1).forEach(out::println);
    }

    /** An unknown value is empty. */
    static void printCsv(Listing listing, PrintWriter out) {
        if (!listing.columns().isEmpty()) {
            out.print(listing.columns().stream().map(Listing.Column::key).collect(Collectors.joining(",", "", "\n")));
        }
        listing.rows()
                .get()
                .forEach(row -> out.print(row.cells().stream()
                        .map(cell -> cell instanceof Number number
                                ? Double.isFinite(number.doubleValue()) ? number.toString() : ""
                                : Csv.text(cell.toString()))
                        .collect(Collectors.joining(",", "", "\n"))));
    }

    /**
     * Where it is wider than so many columns, its widest cells are cut in the middle, since a line's number is at the
     * end.
     */
    static List<String> linesOf(Listing listing, int most) {
        List<List<String>> rows = Stream.concat(
                        Stream.of(listing.headings()), listing.rows().get().map(Listing.Row::texts))
                .map(row -> row.stream().map(Words::printable).toList())
                .toList();
        int[] widths = new int[listing.columns().size()];
        rows.forEach(row ->
                Arrays.setAll(widths, at -> Math.max(widths[at], row.get(at).length())));
        for (int over = IntStream.of(widths).sum() + 2 * (widths.length - 1) - most; over > 0; over--) {
            int widest = IntStream.of(widths).max().orElseThrow();
            widths[IntStream.of(widths).boxed().toList().lastIndexOf(widest)]--;
        }
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(at -> cell(row.get(at), listing.columns().get(at), widths[at]))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }

    private static String cell(String text, Listing.Column column, int width) {
        if (text.length() > width) {
            return text.substring(0, width / 3) + "…" + text.substring(text.length() - (width - 1 - width / 3));
        }
        String padding = " ".repeat(width - text.length());
        return column.isFigure() ? padding + text : text + padding;
    }
}
