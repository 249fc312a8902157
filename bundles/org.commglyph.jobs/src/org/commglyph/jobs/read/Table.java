package org.commglyph.jobs.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.commglyph.formats.io.Lines;

/**
 * Rows under a header, perhaps after a title. Their cells are parted by a character, by blanks, or as a line of dashes
 * shows.
 *
 * @param header the number of its line, from 0; negative if there is none
 * @param widths for sacct's fixed columns; else empty
 */
record Table(List<String> columns, int header, char separator, List<Integer> widths) implements Layout {
    private static final String SEPARATORS = "|\t;, ";
    /** A quoted cell may have so many lines. */
    private static final int LONGEST_CELL = 100;
    /** XDMoD asks sacct for these, without a header. */
    private static final List<String> XDMOD =
            List.of(("JobID JobIDRaw Cluster Partition QOS Account Group GID User UID Submit Eligible Start End Elapsed"
                            + " ExitCode State NNodes NCPUS ReqCPUS ReqMem ReqTRES AllocTRES"
                            + " Timelimit NodeList JobName")
                    .split(" "));
    /** Between blanks, a date and its time are one cell. */
    private static final Pattern WORD = Pattern.compile("\\d+[-/][-/\\d]+ +\\d+:\\d\\d\\S*|\\S+");

    private static final Pattern DATE = Pattern.compile("\\d+[-/.]\\d+[-/.]\\d+.*");

    /** Its header is the line, split in the way, that has the most names of columns, and two at least. */
    static Optional<Table> in(List<String> head, Hints hints) {
        List<Table> splits = IntStream.range(0, head.size())
                .boxed()
                .flatMap(line -> SEPARATORS
                        .chars()
                        .mapToObj(separator -> new Table(
                                split(head.get(line), (char) separator),
                                line,
                                (char) separator,
                                separator == ' '
                                                && line + 1 < head.size()
                                                && head.get(line + 1).matches("-+( -+)+ *")
                                        ? Stream.of(head.get(line + 1).strip().split(" "))
                                                .map(String::length)
                                                .toList()
                                        : List.of())))
                .toList();
        return splits.stream()
                .filter(table -> hints.recognised(table.columns) >= 2 && table.fits(head))
                .min(Comparator.comparingLong(table -> -hints.recognised(table.columns)))
                .or(() -> splits.stream()
                        .filter(Table::isOfXdmod)
                        .findFirst()
                        .map(table -> new Table(XDMOD, -1, table.separator, List.of())))
                .or(() -> splits.stream()
                        .filter(table -> table.header == 0 && !hints.columns().isEmpty())
                        .min(Comparator.comparing((Table table) -> table.separator == ' ' || table.columns.size() == 1)
                                .thenComparing(table -> -table.columns.size()))
                        .map(table -> table.columns.stream().anyMatch(cell -> cell.matches("\\d.*"))
                                ? new Table(
                                        Collections.nCopies(table.columns.size(), ""), -1, table.separator, List.of())
                                : table));
    }

    /** A title may have words such as "job" and "user" too, but no row with as many cells under it. */
    private boolean fits(List<String> head) {
        return separator != ' '
                || !widths.isEmpty()
                || head.stream()
                        .skip(header + 1L)
                        .filter(line -> !line.isBlank())
                        .findFirst()
                        .filter(line -> line.matches(".*\\d.*")
                                && split(line, separator).size() >= columns.size() - 1
                                && !columns.toString().matches(".*\\w[;|\\t].*"))
                        .isPresent();
    }

    private boolean isOfXdmod() {
        return columns.size() >= XDMOD.size()
                && DATE.matcher(columns.get(XDMOD.indexOf("Submit"))).matches()
                && columns.get(XDMOD.indexOf("UID")).matches("\\d+");
    }

    private static List<String> split(String line, char separator) {
        if (separator == ' ') {
            return WORD.matcher(line).results().map(MatchResult::group).toList();
        }
        // sacct quotes nothing, but a job's name may have quotes.
        if (line.indexOf('"') < 0 || separator == '|' && !line.startsWith("\"")) {
            return List.of(line.split(separator == '|' ? "\\|" : String.valueOf(separator), -1));
        }
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(true)
                .setTrailingData(true)
                .get();
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Dialect dialect() {
        return separator == '|' || !widths.isEmpty()
                ? Dialect.of(columns) == Dialect.HTCONDOR ? Dialect.HTCONDOR : Dialect.SLURM
                : Dialect.of(columns);
    }

    @Override
    public String format() {
        return dialect() == Dialect.SLURM ? "sacct" : dialect() == Dialect.HTCONDOR ? "htcondor" : "csv";
    }

    private List<String> cellsOf(String line) {
        if (widths.isEmpty()) {
            return split(line, separator);
        }
        List<String> cells = new ArrayList<>();
        for (int start = 0; cells.size() < widths.size(); start += widths.get(cells.size() - 1) + 1) {
            cells.add(line.substring(
                            Math.min(line.length(), start), Math.min(line.length(), start + widths.get(cells.size())))
                    .strip());
        }
        return cells;
    }

    private boolean isOpen(CharSequence text) {
        return separator != '|'
                && separator != ' '
                && text.chars().filter(each -> each == '"').count() % 2 == 1
                && Pattern.compile("(^|" + separator + ")\"[^\"]*(\"\"[^\"]*)*$")
                        .matcher(text)
                        .find();
    }

    @Override
    public void read(Lines lines, LogBuilder builder) throws IOException {
        builder.setColumns(columns, dialect());
        int needed = 1
                + Stream.of(Heading.values())
                        .mapToInt(heading -> builder.hints().placeOf(heading, columns))
                        .max()
                        .orElse(0);
        int name = columns.indexOf("JobName");
        if (separator == ';') {
            builder.doubtPoints();
        }
        for (int number = 0; lines.next(); number++) {
            StringBuilder text = new StringBuilder(lines.text());
            for (int more = 0;
                    number > header && more < LONGEST_CELL && text.indexOf("\"") >= 0 && isOpen(text) && lines.next();
                    more++) {
                text.append(' ').append(lines.text());
            }
            List<String> cells = cellsOf(text.toString());
            if (number <= header
                    || cells.equals(columns)
                    || cells.stream().allMatch(cell -> cell.chars().allMatch(each -> each == '-' || each <= ' '))) {
                continue;
            }
            int surplus = separator == ' ' ? 0 : cells.size() - columns.size();
            if (surplus > 0 && separator == '|' && name >= 0) {
                builder.add(Stream.concat(
                                cells.stream().limit(name + 1L), cells.stream().skip(name + 1L + surplus))
                        .toList());
            } else if (cells.stream().skip(columns.size()).anyMatch(cell -> surplus > 0 && !cell.isBlank())
                    || cells.size() < needed
                            && (lines.isUnterminated()
                                    || separator == ' '
                                    || separator == '|'
                                    || 2 * cells.size() < needed)) {
                builder.flaws().add("rows do not have the header's number of cells, and were skipped");
            } else {
                builder.add(cells);
            }
        }
    }
}
