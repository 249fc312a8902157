package org.commglyph.jobs.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.formats.io.Lines;

/**
 * Rows under a header, perhaps after a title. Their cells are parted by a separator, by blanks, or as a line of dashes
 * shows.
 *
 * @param header the number of its line, from 0; negative if there is none
 * @param widths for sacct's fixed columns; else empty
 */
record HeadedTable(List<String> columns, int header, String separator, List<Integer> widths) implements LineLayout {
    static final String SKIPPED = "rows do not have the header's number of cells, and were skipped";

    private static final List<String> OF_SPREADSHEETS = List.of("\t", ";", ",");
    private static final List<String> SEPARATORS = List.of("|", "\t", ";", ",", " ");
    /** A quoted cell may have so many lines. */
    private static final int LONGEST_CELL = 100;
    /** XDMoD asks sacct for these, without a header. */
    private static final List<String> XDMOD =
            List.of(("JobID JobIDRaw Cluster Partition QOS Account Group GID User UID Submit Eligible Start End Elapsed"
                            + " ExitCode State NNodes NCPUS ReqCPUS ReqMem ReqTRES AllocTRES"
                            + " Timelimit NodeList JobName")
                    .split(" "));

    private static final String USUAL =
            "(?:JobID(?:Raw)?|JobName|User|Account|Partition|Submit|Start|End|Elapsed(?:Raw)?"
                    + "|State|ExitCode|AllocCPUS|NCPUS)";
    /** sacct's --delimiter may be any text. It shows between two usual names, or as signs that no value has. */
    private static final Pattern BETWEEN_NAMES = Pattern.compile("(?>" + USUAL + ")(.{1,16}?)(?=" + USUAL + ")");

    private static final Pattern SIGNS = Pattern.compile("[^-\\p{L}\\p{N}\\s_.,:/+\\[\\]\"'()%]{1,16}");
    private static final Pattern DATE = Pattern.compile("\\d+[-/.]\\d+[-/.]\\d+.*");

    /** Its header is the line, split in the way, that has the most names of columns, and two at least. */
    static Optional<HeadedTable> in(List<String> head, Hints hints) {
        List<HeadedTable> splits = IntStream.range(0, head.size())
                .boxed()
                .flatMap(line -> separatorsOf(head, line).map(separator -> at(head, line, separator)))
                .toList();
        return splits.stream()
                .filter(table -> hints.recognised(table.columns) >= 2 && table.fits(head))
                .min(Comparator.comparingLong(table -> -hints.recognised(table.columns)))
                .or(() -> splits.stream()
                        .filter(HeadedTable::isOfXdmod)
                        .findFirst()
                        .map(table -> new HeadedTable(XDMOD, -1, table.separator, List.of())))
                .or(() -> splits.stream()
                        .filter(table -> table.header == 0 && !hints.columns().isEmpty())
                        .min(Comparator.comparing((HeadedTable table) -> table.hasBlanks() || table.columns.size() == 1)
                                .thenComparing(table -> -table.columns.size()))
                        .map(table -> table.columns.stream().anyMatch(cell -> cell.matches("\\d.*"))
                                ? new HeadedTable(
                                        Collections.nCopies(table.columns.size(), ""), -1, table.separator, List.of())
                                : table));
    }

    /** With a line as its header. A line of dashes under that gives the columns' widths. */
    private static HeadedTable at(List<String> head, int line, String separator) {
        String next = line + 1 < head.size() ? head.get(line + 1) : "";
        List<Integer> widths = separator.equals(" ") && next.matches("-+( -+)+ *")
                ? Stream.of(next.strip().split(" ")).map(String::length).toList()
                : List.of();
        return new HeadedTable(Separated.split(head.get(line), separator), line, separator, widths);
    }

    /** The line's own come first, since ^|^ is better than the | in it. The rows must have them too. */
    private static Stream<String> separatorsOf(List<String> head, int at) {
        String line = head.get(at);
        String rest = String.join("\n", head.subList(at + 1, head.size()));
        Stream<String> own = Stream.concat(
                BETWEEN_NAMES
                        .matcher(line)
                        .results()
                        .map(gap -> gap.group(1))
                        .filter(gap -> Separated.split(line, gap).stream().allMatch(name -> name.matches("[A-Za-z]*"))),
                SIGNS.matcher(line).results().limit(1).map(MatchResult::group));
        return Stream.concat(
                own.filter(separator -> !separator.matches(" +")
                                && !SEPARATORS.contains(separator)
                                && (rest.isBlank() || rest.contains(separator)))
                        .distinct(),
                SEPARATORS.stream());
    }

    private boolean hasBlanks() {
        return separator.equals(" ");
    }

    /** A title may have words such as "job" and "user" too, but no row with as many cells under it. */
    private boolean fits(List<String> head) {
        return !hasBlanks()
                || !widths.isEmpty()
                || columns.contains("JobID")
                || head.stream()
                        .skip(header + 1L)
                        .filter(line -> !line.isBlank())
                        .findFirst()
                        .filter(line -> line.matches(".*\\d.*")
                                && (dialect() == Dialect.SLURM
                                        || Separated.split(line, separator).size() >= columns.size() - 1)
                                && !columns.toString().matches(".*\\w[;|\\t].*"))
                        .isPresent();
    }

    private boolean isOfXdmod() {
        return columns.size() >= XDMOD.size()
                && DATE.matcher(columns.get(XDMOD.indexOf("Submit"))).matches()
                && columns.get(XDMOD.indexOf("UID")).matches("\\d+");
    }

    private Dialect dialect() {
        Dialect named = Dialect.of(columns);
        return named == Dialect.OTHER && (!widths.isEmpty() || !hasBlanks() && !OF_SPREADSHEETS.contains(separator))
                ? Dialect.SLURM
                : named;
    }

    /** Whether a line is empty, a rule or the header again. */
    boolean isFiller(String line) {
        return line.chars().allMatch(each -> each == '-' || each == '"' || each <= ' ' || separator.indexOf(each) >= 0)
                || line.contains(columns.get(0))
                        && Separated.split(line, separator).equals(columns);
    }

    /**
     * Whether a row has the cells that are read, and no more than the header. Spreadsheets drop empty ones at the end.
     */
    boolean isComplete(List<String> cells, boolean mayBeCut, LogBuilder builder) {
        int needed = 1
                + Stream.of(Heading.values())
                        .mapToInt(builder.row()::placeOf)
                        .max()
                        .orElse(0);
        return cells.stream().skip(columns.size()).allMatch(String::isBlank)
                && (cells.size() >= needed
                        || !mayBeCut && OF_SPREADSHEETS.contains(separator) && 2 * cells.size() >= needed);
    }

    @Override
    public void read(Lines lines, LogBuilder builder) throws IOException {
        builder.setColumns(columns, dialect());
        if (separator.equals(";")) {
            builder.row().doubtPoints();
        }
        String title = "";
        for (int number = 0; number <= header && lines.next(); number++) {
            title = lines.text();
        }
        if (dialect() == Dialect.OTHER && OF_SPREADSHEETS.contains(separator)) {
            readQuoted(lines, builder);
            return;
        }
        List<Shape> shapes = new ArrayList<>(Shape.of(columns));
        // sacct pads nothing, so with a blank for its delimiter two are an empty cell.
        boolean isPadded = hasBlanks()
                ? dialect() != Dialect.SLURM || title.contains("  ")
                : !columns.stream().allMatch(name -> name.equals(name.strip()));
        if (hasBlanks() && !isPadded && widths.isEmpty() && title.endsWith(" ")) {
            shapes.add(Shape.END);
        } else if (hasBlanks() && isPadded && widths.isEmpty() && shapes.get(shapes.size() - 1) == Shape.OTHER) {
            shapes.set(shapes.size() - 1, Shape.TEXT);
        }
        Splitter splitter =
                widths.isEmpty() ? new Separated(separator, isPadded, shapes) : new FixedWidths(widths, shapes);
        new LogRows(this, splitter, shapes, lines, builder).read();
    }

    private boolean isOpen(CharSequence text) {
        return text.chars().filter(each -> each == '"').count() % 2 == 1
                && Pattern.compile("(^|" + separator + ")\"[^\"]*(\"\"[^\"]*)*$")
                        .matcher(text)
                        .find();
    }

    /** For a CSV, whose quotes show where a cell ends. */
    private void readQuoted(Lines lines, LogBuilder builder) throws IOException {
        while (lines.next()) {
            StringBuilder text = new StringBuilder(lines.text());
            for (int more = 0; more < LONGEST_CELL && text.indexOf("\"") >= 0 && isOpen(text) && lines.next(); more++) {
                text.append(' ').append(lines.text());
            }
            if (isFiller(text.toString())) {
                continue;
            }
            List<String> cells = Separated.split(text.toString(), separator);
            if (isComplete(cells, lines.isUnterminated(), builder)) {
                builder.add(cells);
            } else {
                builder.flaws().add(SKIPPED);
            }
        }
    }
}
