package org.commglyph.jobs.read;

import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.formats.io.Texts;

/** Numbers and durations as logs and spreadsheets write them. */
final class Amounts {
    /** What a text that is no number gives. */
    static final long INVALID = Long.MAX_VALUE;

    static final long SECOND = 1_000_000_000;
    static final long HOUR = 3600 * SECOND;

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

    /** A duration of more days is no job's, and its nanoseconds would soon overflow. */
    private static final int MOST_DAYS = 20_000;

    private Amounts() {}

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

    /** Of "8", or of Slurm's "billing=9,cpu=8,mem=4G". */
    static long cores(String cell) {
        return scaled(cell.indexOf('=') < 0 ? cell : cell.replaceFirst("^(?:.*,)?cpu=(\\d+)(?:,.*)?$", "$1"), 0);
    }

    /** The seconds in the unit that ends a column's name, such as "Wait (min)"; 1 if there is none. */
    static double unitOf(String column) {
        String word = column.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " ")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^(?:.*[^a-z])?([a-z]+)[^a-z]*$", "$1");
        return switch (word) {
            case "ms", "msec", "milliseconds" -> 1e-3;
            case "min", "mins", "minutes" -> 60;
            case "h", "hr", "hrs", "hours" -> 3600;
            case "d", "days" -> 86_400;
            default -> 1;
        };
    }

    /** Nanoseconds of "1:30", "0:01:30", "2-03:00:00" or "2+03:00:00", or of a number of units of so many seconds. */
    static long duration(String cell, double unit) {
        if (cell.indexOf(':') < 0) {
            long nanos = scaled(cell, 9);
            return unit == 1 || nanos == INVALID ? nanos : Math.round(nanos * unit);
        }
        Matcher clock = CLOCK.matcher(cell);
        IntToLongFunction part = group -> Long.parseLong(Objects.requireNonNullElse(clock.group(group), "0"));
        return !clock.matches() || part.applyAsLong(1) > MOST_DAYS
                ? INVALID
                : ((part.applyAsLong(1) * 24 + part.applyAsLong(2)) * 60 + part.applyAsLong(3)) * 60 * SECOND
                        + Texts.scaled(clock.group(4), 9);
    }
}
