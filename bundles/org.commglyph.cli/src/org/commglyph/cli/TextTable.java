package org.commglyph.cli;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Listing;
import org.commglyph.formats.io.Csv;
import org.commglyph.trace.text.Words;

/** A {@link Listing} in aligned columns for people, or as CSV. */
final class TextTable {
    /** Our own words are no longer, so only names from the trace are cut to this. */
    private static final int SHORTEST_NAME = 14;

    private static final Pattern QUALIFIER = Pattern.compile("\\w+::(?=\\w)");
    private static final Pattern PLACE = Pattern.compile(":\\d");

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

    /** Where it is wider than so many columns, long names are cut, then last clauses, and failing that whole cells. */
    static List<String> linesOf(Listing listing, int most) {
        List<List<String>> rows = Stream.concat(
                        Stream.of(listing.headings()), listing.rows().get().map(Listing.Row::texts))
                .map(row -> row.stream().map(Words::printable).toList())
                .toList();
        int[] widths = new int[listing.columns().size()];
        rows.forEach(row ->
                Arrays.setAll(widths, at -> Math.max(widths[at], row.get(at).length())));
        List<UnaryOperator<String>> shortest = List.of(
                text -> withShortNames(text, 0),
                text -> withShortNames(text, 0).replaceFirst(", .*", "…"),
                text -> "…");
        for (UnaryOperator<String> limit : shortest) {
            while (IntStream.of(widths).sum() + 2 * (widths.length - 1) > most) {
                Optional<Integer> widest = IntStream.range(0, widths.length)
                        .filter(at -> widths[at] > widthOf(rows, at, limit))
                        .boxed()
                        .max(Comparator.<Integer>comparingInt(at -> widths[at]).thenComparing(at -> at));
                if (widest.isEmpty()) {
                    break;
                }
                int column = widest.get();
                widths[column] = widthOf(rows, column, text -> fitted(text, widths[column] - 1));
            }
        }
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(at -> cell(row.get(at), listing.columns().get(at), widths[at]))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }

    private static int widthOf(List<List<String>> rows, int column, UnaryOperator<String> shortening) {
        return rows.stream()
                .mapToInt(row -> shortening.apply(row.get(column)).length())
                .max()
                .orElse(0);
    }

    private static String fitted(String text, int width) {
        return text.length() <= width ? text : cut(withFewerClauses(withShortNames(text, width), width), width);
    }

    /** The longest first, until the text has that width or they are as short as they may be. */
    private static String withShortNames(String text, int width) {
        String[] words = text.split(" ", -1);
        int over = text.length() - width;
        for (int at : IntStream.range(0, words.length)
                .boxed()
                .sorted(Comparator.comparing(each -> -words[each].length()))
                .toList()) {
            int length = words[at].length();
            int room = Math.max(SHORTEST_NAME, length - over);
            words[at] = shortened(words[at], room);
            over -= length - words[at].length();
        }
        return String.join(" ", words);
    }

    /** It loses its outer namespaces first. A file with a line stays whole. */
    private static String shortened(String name, int room) {
        String rest = name;
        while (rest.length() > room && QUALIFIER.matcher(rest).find()) {
            rest = QUALIFIER.matcher(rest).replaceFirst("");
        }
        return PLACE.matcher(rest).find() ? rest : cut(rest, room);
    }

    /** The last say least. */
    private static String withFewerClauses(String text, int width) {
        int end = text.lastIndexOf(", ", width - 1);
        return text.length() <= width || end < 0 ? text : text.substring(0, end) + "…";
    }

    /** In the middle, since a line's number is at the end. */
    private static String cut(String text, int width) {
        return text.length() <= width
                ? text
                : text.substring(0, width / 3) + "…" + text.substring(text.length() - (width - 1 - width / 3));
    }

    private static String cell(String whole, Listing.Column column, int width) {
        String text = fitted(whole, width);
        String padding = " ".repeat(width - text.length());
        return column.isFigure() ? padding + text : text + padding;
    }
}
