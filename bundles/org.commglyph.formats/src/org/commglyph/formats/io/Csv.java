package org.commglyph.formats.io;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.commglyph.trace.text.Words;

/** Reads CSV as people save it, and writes what any reader takes. */
public final class Csv {
    private Csv() {}

    /** A quote counts only at a cell's beginning, and need not be closed. Blanks around a cell are dropped. */
    public static List<String> split(String line, char separator) {
        // A parser for each line would take most of the time, and few lines need one.
        if (line.indexOf('"') < 0) {
            String[] cells = StringUtils.splitPreserveAllTokens(line, separator);
            Arrays.setAll(cells, at -> cells[at].strip());
            return Arrays.asList(cells);
        }
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(true)
                .setTrailingData(true)
                .get();
        return Uncheck.get(() -> CSVParser.parse(line, format)).stream()
                .findFirst()
                .map(CSVRecord::toList)
                .orElse(List.of());
    }

    /** An apostrophe keeps a spreadsheet from taking a name for a formula, also one that splits at semicolons. */
    public static String text(String name) {
        String printable = Words.printable(name).strip();
        String safe = !printable.isEmpty() && "=+-@'".indexOf(printable.charAt(0)) >= 0 ? "'" + printable : printable;
        return safe.chars().anyMatch(each -> ",;\"#'".indexOf(each) >= 0)
                ? '"' + safe.replace("\"", "\"\"") + '"'
                : safe;
    }
}
