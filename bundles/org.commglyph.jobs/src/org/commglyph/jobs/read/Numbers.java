package org.commglyph.jobs.read;

import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.formats.io.Texts;

/** Numbers and durations as logs and spreadsheets write them. */
final class Numbers {
    /** What a text that is no number gives. */
    static final long INVALID = Long.MAX_VALUE;

    static final long SECOND = 1_000_000_000;

    private static final Set<String> UNKNOWN = Set.of(
            "",
            "-",
            "--",
            "?",
            "???",
            "unknown",
            "none",
            "null",
            "(null)",
            "n/a",
            "#n/a",
            "na",
            "nan",
            "nat",
            "undefined",
            "invalid");
    private static final Pattern GROUPED = Pattern.compile("\\d{1,3}(?:([ '’\u00A0\u202F])\\d{3}(?:\\1\\d{3})*"
            + "|([.,])\\d{3}(?:\\2\\d{3})+|([.,])\\d{3}(?=(?!\\3)[.,]))([.,]\\d+)?");
    private static final Pattern CLOCK =
            Pattern.compile("(?:(\\d{1,5})(?:[-+]| days?,? ))?(?:(\\d{1,6}):)?(\\d{1,2}):(\\d\\d(?:[.,]\\d{1,9})?)");

    private Numbers() {}

    static boolean isUnknown(String cell) {
        return cell.length() <= "undefined".length()
                && (UNKNOWN.contains(cell.toLowerCase(Locale.ROOT))
                        || cell.startsWith("-1") && cell.matches("-1([.,]0*)?"));
    }

    /**
     * Times ten to the power {@code shift}; a comma may stand for the point.
     *
     * @throws IllegalArgumentException if a spreadsheet has left it in doubt
     */
    static long scaled(String cell, int shift) {
        String plain = cell;
        if (!cell.chars().allMatch(Character::isDigit)) {
            Matcher grouped = GROUPED.matcher(cell);
            if (grouped.matches()) {
                String fraction = Objects.requireNonNullElse(grouped.group(4), "");
                plain = cell.substring(0, cell.length() - fraction.length()).replaceAll("\\D", "") + fraction;
            } else if (cell.indexOf(',') > 0 && cell.matches("[1-9]\\d{0,2},\\d{3}")) {
                throw new IllegalArgumentException("the comma in " + cell
                        + " may part thousands or decimals; save the numbers without separators");
            }
        }
        long value = Texts.scaled(plain, shift);
        return value == Texts.INVALID ? INVALID : value;
    }

    /** Nanoseconds of "90", "1:30", "0:01:30", "2-03:00:00" or "2+03:00:00". */
    static long duration(String cell) {
        if (cell.indexOf(':') < 0) {
            return scaled(cell, 9);
        }
        Matcher clock = CLOCK.matcher(cell);
        IntToLongFunction part = group -> Long.parseLong(Objects.requireNonNullElse(clock.group(group), "0"));
        return !clock.matches() || part.applyAsLong(1) > 20_000
                ? INVALID
                : ((part.applyAsLong(1) * 24 + part.applyAsLong(2)) * 60 + part.applyAsLong(3)) * 60 * SECOND
                        + Texts.scaled(clock.group(4), 9);
    }
}
