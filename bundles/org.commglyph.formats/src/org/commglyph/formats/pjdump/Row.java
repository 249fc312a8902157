package org.commglyph.formats.pjdump;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.formats.io.Csv;
import org.commglyph.formats.io.Texts;

/** A row of pj_dump, with its kind in the first cell. */
record Row(Kind kind, List<String> cells) {
    static final String KINDS = "Container|State|Link|Event|Variable";

    /** A row may begin with R's row name. What follows the kind is the separator. */
    static final Pattern START =
            Pattern.compile("(?im)^[ ]*(?:\"?\\d+\"?[ ]*[,;\\t][ ]*)?(\"?(" + KINDS + ")\"?)[ ]*([,;\\t])");

    /** States are often cut down, for R, to container, start, end, duration and a name. */
    private static final Pattern BARE_STATE =
            Pattern.compile(" *([^,]{1,99}),((?: *-?\\d[-+\\d.eE]{0,40},){3}) *(\\p{Alpha}[^,]*)");

    private static final Set<String> MISSING = Set.of("", "NA", "NaN");

    enum Kind {
        CONTAINER,
        STATE,
        LINK,
        EVENT,
        VARIABLE
    }

    static Optional<Row> parse(String typed) {
        String line = typed.replace('\u00A0', ' ');
        Matcher start = START.matcher(line);
        if (!start.lookingAt()) {
            Matcher bare = BARE_STATE.matcher(line);
            return bare.matches()
                    ? parse("State," + bare.group(1) + ",STATE," + bare.group(2) + "0," + bare.group(3))
                    : Optional.empty();
        }
        List<String> cells = new ArrayList<>(Csv.split(line.substring(start.start(1)), line.charAt(start.start(3))));
        cells.replaceAll(String::strip);
        while (MISSING.contains(cells.get(cells.size() - 1))) {
            cells.remove(cells.size() - 1);
        }
        Kind kind = Kind.valueOf(start.group(2).toUpperCase(Locale.ROOT));
        // A variable's name may hold commas, so its four numbers count from the right.
        while (kind == Kind.VARIABLE
                && cells.size() > 7
                && Double.isNaN(Texts.decimal(cells.get(3)))
                && cells.get(2).length() < 1000) {
            cells.set(2, cells.get(2) + ", " + cells.remove(3));
        }
        return Optional.of(new Row(kind, cells));
    }

    /** Empty beyond the row's end. Drops the apostrophe that keeps a spreadsheet from reading a formula. */
    String text(int cell) {
        String text = cell < cells.size() ? cells.get(cell) : "";
        return Texts.shortened(text.startsWith("'") && text.matches("(?s)'[-=+@'].*") ? text.substring(1) : text);
    }

    /** The name of a container. pandas writes 3.0 for 3 in a column that has gaps. */
    String container(int cell) {
        String text = text(cell);
        return text.endsWith(".0") && text.matches("\\d+\\.0") ? text.substring(0, text.length() - 2) : text;
    }

    /** The cell after a value that begins at a cell. Its commas lie in brackets, or between pairs like "tag=0". */
    int after(int value) {
        int next = value;
        long open = 0;
        do {
            open += text(next++)
                    .chars()
                    .map(each -> each == '(' || each == '[' ? 1 : each == ')' || each == ']' ? -1 : 0)
                    .sum();
        } while (next + 2 < cells.size() && (open > 0 || text(next).contains("=")));
        return next;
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
        return Texts.scaled(text(cell), shift);
    }
}
