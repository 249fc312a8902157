package org.commglyph.formats.pjdump;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.formats.io.Texts;

/** A row of pj_dump, with its kind in the first cell. */
record Row(Kind kind, List<String> cells) {
    /** A row may begin with R's row name. What follows the kind is the separator. */
    static final Pattern START = Pattern.compile(
            "(?im)^[ ]*(?:\"?\\d+\"?[ ]*[,;\\t][ ]*)?(\"?(Container|State|Link|Event|Variable)\"?)[ ]*([,;\\t])");

    enum Kind {
        CONTAINER,
        STATE,
        LINK,
        EVENT,
        VARIABLE
    }

    static Optional<Row> parse(String line) {
        Matcher start = START.matcher(line);
        if (!start.lookingAt()) {
            return Optional.empty();
        }
        List<String> cells =
                split(line.substring(start.start(1)), start.group(3).charAt(0));
        while (cells.get(cells.size() - 1).matches("|NA|NaN")) {
            cells.remove(cells.size() - 1);
        }
        return Optional.of(new Row(Kind.valueOf(start.group(2).toUpperCase(Locale.ROOT)), cells));
    }

    /** pj_dump quotes nothing and puts a blank after each comma, so a quote counts only at a cell's beginning. */
    private static List<String> split(String line, char separator) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at < line.length(); at++) {
            char next = line.charAt(at);
            if (quoted && line.startsWith("\"\"", at)) {
                cell.append(line.charAt(at++));
            } else if (next == '"' && (quoted || cell.isEmpty())) {
                quoted = !quoted;
            } else if (next == separator && !quoted) {
                cells.add(cell.toString().strip());
                cell.setLength(0);
            } else if (next != ' ' || !cell.isEmpty()) {
                cell.append(next);
            }
        }
        cells.add(cell.toString().strip());
        return cells;
    }

    /** Empty beyond the row's end. Drops the apostrophe that keeps a spreadsheet from reading a formula. */
    String text(int cell) {
        String text = cell < cells.size() ? cells.get(cell) : "";
        return Texts.shortened(text.startsWith("'") && text.matches("(?s)'[-=+@'].*") ? text.substring(1) : text);
    }

    /** A last value, whose commas split it into cells. After an MPI call they are the fields that -u appends. */
    String rest(int from) {
        boolean isCall = text(from).startsWith("MPI_") || text(from).startsWith("PMPI_");
        return isCall || cells.size() <= from + 1
                ? text(from)
                : Texts.shortened(String.join(", ", cells.subList(from, cells.size())));
    }

    /** See {@link Texts#scaled}. */
    long scaled(int cell, int shift) {
        byte[] text = text(cell).getBytes(StandardCharsets.ISO_8859_1);
        return Texts.scaled(text, 0, text.length, shift);
    }
}
