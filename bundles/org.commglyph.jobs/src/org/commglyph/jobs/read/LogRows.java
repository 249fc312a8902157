package org.commglyph.jobs.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.formats.io.Lines;
import org.commglyph.trace.text.TraceException;

/**
 * Makes rows of the lines of a scheduler's table, where free text may hold line breaks. A line that is no whole row is
 * held back until later ones complete it, or until a whole row shows that none will.
 */
final class LogRows {
    /** Of one row. */
    private static final int MOST_LINES = 500;
    /** So many of the lines that are held back are tried as a row's first. */
    private static final int MOST_BEGINNINGS = 8;

    private static final Pattern DATE = Pattern.compile("[-/.]\\d+[T ]\\d\\d:\\d\\d:\\d\\d|\\b\\d{10}\\b");

    private static final String IN_DOUBT = "rows have a separator in a text that leaves their %s in doubt, and it"
            + " counts as unknown; use another --delimiter of sacct's, or its --json";

    private record Held(String text, List<String> cells, String position, boolean isOddRow) {
        /** Whether it is more than free text. */
        boolean isOfOwnJob() {
            return isOddRow || DATE.matcher(text).find();
        }
    }

    private final HeadedTable table;
    private final Splitter splitter;
    private final List<Shape> shapes;
    private final LogBuilder builder;
    private final Lines lines;
    private final List<Held> held = new ArrayList<>();
    /** Places in {@link #held}. */
    private final List<Integer> beginnings = new ArrayList<>();

    private boolean followsRow;

    LogRows(HeadedTable table, Splitter splitter, List<Shape> shapes, Lines lines, LogBuilder builder) {
        this.table = table;
        this.splitter = splitter;
        this.shapes = shapes;
        this.lines = lines;
        this.builder = builder;
    }

    void read() throws IOException {
        while (lines.next()) {
            String line = lines.text();
            List<List<String>> alone = table.isFiller(line) ? List.of() : splitter.readings(line);
            List<List<String>> readings = new ArrayList<>(alone);
            int first = held.size();
            for (int beginning :
                    line.contains(table.separator()) || !table.widths().isEmpty() ? beginnings : List.<Integer>of()) {
                // A line that is whole by itself may yet be the rest of a row, unless its first cell shows otherwise.
                boolean mayJoin = alone.isEmpty()
                        || !shapes.get(0).isFixed() && !held.get(beginning).isOfOwnJob();
                if (mayJoin && readings.addAll(splitter.readings(joined(beginning, line)))) {
                    first = Math.min(first, beginning);
                }
            }
            if (readings.isEmpty()) {
                hold(line);
            } else {
                release(first);
                add(readings);
            }
        }
        release(held.size());
    }

    private String joined(int beginning, String line) {
        return held.stream().skip(beginning).map(Held::text).collect(Collectors.joining("\n", "", "\n" + line));
    }

    private void hold(String line) throws TraceException {
        List<String> cells = splitter.split(line);
        Held next = new Held(line, cells, lines.position(), !table.isFiller(line) && isOddRow(cells));
        if (held.size() == MOST_LINES || next.isOddRow && held.stream().anyMatch(Held::isOddRow)) {
            release(held.size());
        }
        if (beginnings.size() < MOST_BEGINNINGS && mayBegin(line)) {
            beginnings.add(held.size());
        }
        held.add(next);
    }

    private boolean mayBegin(String line) {
        int end = line.stripLeading().indexOf(table.separator());
        if (end < 0 || shapes.get(0).isText()) {
            return line.contains(table.separator());
        }
        String first = line.stripLeading().substring(0, end).replace("\"", "").strip();
        // The separator may lie inside an id or a date.
        return shapes.get(0).fitsPiece(first) || first.matches("\\d[-\\w\\[]*");
    }

    private static boolean isDate(String cell) {
        return cell.contains(":") && Shape.DATE.fitsPiece(cell);
    }

    /** One whose cells are all there, but spelt as no scheduler does. A date in the wrong column shows a shift. */
    private boolean isOddRow(List<String> cells) {
        List<String> dates = IntStream.range(0, Math.min(cells.size(), shapes.size()))
                .filter(at -> shapes.get(at) == Shape.DATE)
                .mapToObj(cells::get)
                .toList();
        long found = dates.stream().filter(LogRows::isDate).count();
        return table.isComplete(cells, lines.isUnterminated() || shapes.stream().anyMatch(Shape::isText), builder)
                && (!shapes.contains(Shape.DATE) || dates.stream().anyMatch(cell -> cell.matches(".*\\d.*")))
                && (found == dates.size()
                        || found == cells.stream().filter(LogRows::isDate).count());
    }

    /** Whether a line is part of a text at a row's edge, of which one line is enough. */
    private boolean isAtEdge(Held line) {
        Shape last = shapes.get(shapes.size() - (shapes.contains(Shape.END) ? 2 : 1));
        return (shapes.get(0).isText() || followsRow && last.isText())
                && !line.isOfOwnJob()
                && !(shapes.get(0) == Shape.ID && mayBegin(line.text));
    }

    /** Gives up on the first lines that are held, and forgets the others. */
    private void release(int count) throws TraceException {
        for (Held line : held.subList(0, count)) {
            if (table.isFiller(line.text) || isAtEdge(line)) {
                continue;
            }
            builder.flaws().follow(line::position);
            try {
                followsRow = line.isOddRow;
                if (followsRow) {
                    builder.add(line.cells);
                } else {
                    builder.flaws().add(HeadedTable.SKIPPED);
                }
            } catch (IllegalArgumentException e) {
                throw new TraceException(line.position, String.valueOf(e.getMessage()));
            }
            builder.flaws().follow(lines::position);
        }
        held.clear();
        beginnings.clear();
    }

    /** A cell on which the readings differ is unknown. */
    private void add(List<List<String>> readings) {
        followsRow = true;
        if (readings.size() == 1) {
            builder.add(readings.get(0));
            return;
        }
        List<String> cells = new ArrayList<>(readings.get(0));
        for (int column = 0; column < cells.size(); column++) {
            int at = column;
            if (readings.stream().anyMatch(other -> !other.get(at).equals(cells.get(at)))) {
                cells.set(at, Row.IN_DOUBT);
                for (Heading heading : Heading.values()) {
                    if (builder.row().placeOf(heading) == at) {
                        builder.flaws().add(IN_DOUBT.formatted(heading.id()));
                    }
                }
            }
        }
        builder.add(cells);
    }
}
