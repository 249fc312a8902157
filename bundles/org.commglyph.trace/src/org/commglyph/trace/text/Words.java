package org.commglyph.trace.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers and names as people read them. */
public final class Words {
    private static final String[] TIME_UNITS = {"ns", "µs", "ms", "s"};
    private static final String[] BYTE_UNITS = {"B", "kB", "MB", "GB", "TB", "PB"};

    private static final Pattern TIME =
            Pattern.compile("(-?(?:\\d{1,19}\\.?\\d{0,30}|\\.\\d{1,30})(?:[eE][-+]?\\d{1,2})?)\\s*(ns|us|µs|ms|s)");

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\uFFFE\\uFFFF]");

    private Words() {}

    /** Reads a time such as "1.5 ms", to the nearest nanosecond. Empty if it is none, or beyond 146 years. */
    public static OptionalLong nanosOf(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return OptionalLong.empty();
        }
        int unit = List.of(TIME_UNITS).indexOf(time.group(2).replace('u', 'µ'));
        BigDecimal nanos =
                new BigDecimal(time.group(1)).movePointRight(3 * unit).setScale(0, RoundingMode.HALF_UP);
        return nanos.toBigInteger().bitLength() > 62 ? OptionalLong.empty() : OptionalLong.of(nanos.longValue());
    }

    public static String count(long count) {
        return count > -1000 && count < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count);
    }

    /** "once", "1,280 times". */
    public static String times(long count) {
        return count == 1 ? "once" : count(count) + " times";
    }

    /** "2nd", "10th". */
    public static String ordinal(int number) {
        int last = number / 10 % 10 == 1 ? 0 : number % 10;
        return count(number) + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
    }

    /** "a ring", "an 8×8 torus". */
    public static String withArticle(String noun) {
        return (noun.matches("(?s)([aeiou8]|1[18](\\D|$)).*") ? "an " : "a ") + noun;
    }

    /** "3", or "3–5". */
    public static String range(long least, long most) {
        return count(least) + (least == most ? "" : "–" + count(most));
    }

    /** "a, b and c". */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** A name from the source, such as all_reduce, stays as it is. */
    public static String capital(String text) {
        return text.isEmpty() || text.matches("(?s)[a-z]+_.*")
                ? text
                : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** "1 message", "1,280 messages". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** "rank 3", or "ranks 0-4, 7" of some that ascend. After six stretches it only counts the rest. */
    public static String ranks(List<Integer> ranks) {
        return (ranks.size() == 1 ? "rank " : "ranks ") + stretches(ranks);
    }

    /** The same with no noun. */
    public static String stretches(List<Integer> numbers) {
        StringJoiner stretches = new StringJoiner(", ");
        int first = 0;
        for (int left = 6; left > 0 && first < numbers.size(); left--) {
            int last = first;
            while (last + 1 < numbers.size() && numbers.get(last + 1) == numbers.get(last) + 1) {
                last++;
            }
            stretches.add(
                    numbers.get(first) + (last == first ? "" : (last == first + 1 ? ", " : "-") + numbers.get(last)));
            first = last + 1;
        }
        return stretches + (first < numbers.size() ? " and " + count(numbers.size() - first) + " more" : "");
    }

    /** Three significant digits, in decimal units. */
    public static String bytes(long bytes) {
        return bytes < 0 ? "unknown" : scaled(bytes, BYTE_UNITS);
    }

    /** Three significant digits. */
    public static String duration(long nanos) {
        return scaled(nanos, TIME_UNITS);
    }

    /** A time on a person's scale, with three significant digits: "45 s", "2.5 h", "12 d". */
    public static String span(double nanos) {
        double seconds = Math.abs(nanos / 1e9);
        return seconds >= 86_400
                ? number(nanos / 86_400e9) + " d"
                : seconds >= 3600
                        ? number(nanos / 3600e9) + " h"
                        : seconds >= 60 ? number(nanos / 60e9) + " min" : number(nanos / 1e9) + " s";
    }

    /** Three significant digits: "0.25", "1,230", "4,500,000,000", and an exponent below 1E-6 or from 1E+18. */
    public static String number(double value) {
        BigDecimal rounded = new BigDecimal(value, new MathContext(3)).stripTrailingZeros();
        return Math.abs(value) >= 1000 && Math.abs(value) < 1e18
                ? count(rounded.longValue())
                : Math.abs(value) < 1000 && rounded.scale() < 0 ? rounded.toPlainString() : rounded.toString();
    }

    /** "41%", or "0.3%" below one in ten; of NaN, "unknown". */
    public static String percent(double share) {
        return Double.isNaN(share)
                ? "unknown"
                : String.format(Locale.ROOT, share > 0 && share < 0.0995 ? "%.1f%%" : "%.0f%%", 100 * share);
    }

    /** A point in time, exactly. */
    public static String time(long nanos) {
        return BigDecimal.valueOf(nanos, 9).toPlainString() + " s";
    }

    /** Text from a trace, without the characters that could steer a terminal, reorder a line or break XML. */
    public static String printable(String text) {
        return text.chars().allMatch(each -> each >= ' ' && each <= '~')
                ? text
                : UNPRINTABLE.matcher(text).replaceAll("?");
    }

    private static String scaled(long amount, String[] units) {
        double value = amount;
        int unit = 0;
        while (Math.abs(value) >= 999.5 && unit < units.length - 1) {
            value /= 1000;
            unit++;
        }
        int decimals = unit == 0 || Math.abs(value) >= 99.95 ? 0 : Math.abs(value) >= 9.995 ? 1 : 2;
        BigDecimal rounded = BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
        return (decimals == 0 ? count(rounded.longValue()) : rounded.toPlainString()) + " " + units[unit];
    }
}
