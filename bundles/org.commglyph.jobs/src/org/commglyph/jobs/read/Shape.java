package org.commglyph.jobs.read;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the cells of a scheduler's column look like. That tells a separator from the same character in a cell. */
enum Shape {
    ID(
            "jobid|jobidraw",
            "\\d+(_\\d+|_\\[[-\\d:%.]*(,[-\\d,:%.]*]|])?|\\+\\d+)?(\\.[\\w+]*)?\\+?",
            "s[0-9A-Z]{13}.*|.*\\+"),
    DATE(
            "submit|submitted|eligible|start|end|qdate|job(current)?startdate|completiondate|enteredcurrentstatus",
            "\\d{4}-\\d\\d-\\d\\d[-T_ ]\\d\\d:\\d\\d:\\d\\d",
            "0|\\d{9,}(\\.\\d+)?|(?=[-+\\w\\h,./:]{9,40}$).*\\d[^\\d:].*\\d:\\d\\d.*|\\d+[-/.]\\d+[-/.]\\d+"),
    CLOCK("elapsed|suspended|cputime", "(\\d+-)?\\d+:\\d\\d:\\d\\d", "\\d+:\\d\\d(\\.\\d+)?"),
    USED_TIME("(total|user|system)cpu", "(\\d+-)?(\\d+:)?\\d+:\\d\\d(\\.\\d+)?", ""),
    COUNT("(alloc|n|req)cpus|(elapsed|cputime)raw", "", "\\d+[KM]?"),
    /** Unlike a count, it may be missing. */
    NUMBER(
            "(alloc|n|req)nodes|requestcpus|ntasks|[ug]id|(assoc|wckey|cluster|proc)id|priority"
                    + "|remotewallclocktime|cumulativesuspensiontime",
            "\\d+\\.\\d+",
            "\\d+[KM]?"),
    STATE("state|st|jobstatus", "[A-Z][A-Z_]*\\+?|CANCELLED by \\d+", "\\d|CANCELLED.*\\+"),
    EXIT("(derived)?exitcode", "\\d+:\\d+", "-?\\d+"),
    /** A user's or an account's. */
    NAME("user|username|owner|account|acctgroup|group", "", "[^\\s|:]*"),
    /** A text that begins with a slash, unless someone has changed the log. */
    PATH("workdir|iwd", "", ""),
    /** What people write: it may hold separators and line breaks. */
    TEXT(
            ".*(name|comment|constraints|licenses|container|extra|submitline|dir|std(err|in|out)"
                    + "|wckey|label|reservation|cmd"
                    + "|command|args|arguments|env|environment|requirements|(hold|remove)reason|description|notes?)",
            "",
            ""),
    /** After the separator that ends each line of sacct --parsable. */
    END("", "", ""),
    /** Of any other column. Slurm writes lists, such as nodes and resources, and time limits into some. */
    OTHER("", "[-\\w\\[\\]=/:.]++,[-\\w\\[\\]=/:.,]*\\b]?|(\\d+-)?\\d+:\\d\\d(:\\d\\d)?|None assigned", "");

    private final Predicate<String> isColumn;
    private final Predicate<String> isWhole;
    private final Predicate<String> isPiece;

    /**
     * @param whole the cells that are known by their form, whatever separator is in them
     * @param piece other cells, if they hold no separator
     */
    Shape(String columns, String whole, String piece) {
        isColumn = Pattern.compile(columns).asMatchPredicate();
        isWhole = Pattern.compile(whole).asMatchPredicate();
        isPiece = Pattern.compile(piece).asMatchPredicate();
    }

    static List<Shape> of(List<String> columns) {
        List<Shape> all = List.of(values());
        return IntStream.range(0, columns.size())
                .mapToObj(at -> (at < columns.size() - 1 || columns.get(0).isEmpty())
                                && columns.get(at).isEmpty()
                        ? "unnamed"
                        : Heading.plain(columns.get(at)))
                .map(name -> all.stream()
                        .filter(shape -> shape.isColumn.test(name))
                        .findFirst()
                        .orElse(OTHER))
                .toList();
    }

    boolean isText() {
        return this == TEXT || this == PATH;
    }

    /** Whether its cells are never empty, and like nothing that people write. */
    boolean isFixed() {
        return this == ID || this == DATE || this == CLOCK || this == STATE || this == COUNT;
    }

    /** For a cell that holds no separator, or that is quoted. */
    boolean fitsPiece(String cell) {
        if (cell.isEmpty()) {
            return !isFixed();
        }
        return isText()
                || this == OTHER
                || this == DATE && Dates.isIso(cell)
                || this != END && Amounts.isUnknown(cell)
                || isWhole.test(cell)
                || isPiece.test(cell);
    }

    /** For a cell that holds separators. */
    boolean fitsPieces(String cell) {
        return isText() || isWhole.test(cell);
    }

    /**
     * Of two readings that fit, the one with the lower sum is right: a user is seldom empty, and 0:0 is seldom chance.
     */
    int oddness(String cell, boolean hasSeparator) {
        return this == OTHER ? 0 : cell.isEmpty() ? 1 : hasSeparator ? -1 : 0;
    }

    static boolean fit(List<Shape> shapes, List<String> cells) {
        return cells.size() == shapes.size()
                && IntStream.range(0, cells.size())
                        .allMatch(at -> shapes.get(at).fitsPiece(cells.get(at).strip()));
    }
}
