package org.commglyph.trace.text;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whole numbers as a user lists them: "0-15, 32, 64-/2". A size may have a unit, as in "1kB-4MiB". Nothing means all.
 */
public record Numbers(String text, List<Numbers.Range> ranges) {
    public static final Numbers ALL = new Numbers("", List.of());

    private static final String NUMBER = "(\\d{1,18}(?:\\.\\d{1,9})?) ?([kmg]i?)?b?";
    private static final Pattern RANGE = Pattern.compile(
            "(?i)(?:" + NUMBER + ")?\\s*(?:([-–:])\\s*(?:" + NUMBER + ")?\\s*(?:/\\s*([1-9]\\d{0,8}))?)?");

    /** Both ends are included. */
    public record Range(long first, long last, long step) {
        public int end() {
            return (int) last + 1;
        }
    }

    /** @throws IllegalArgumentException with what to tell the user */
    public static Numbers parse(String text) {
        return new Numbers(
                text.strip(),
                Stream.of(text.split(","))
                        .map(String::strip)
                        .filter(part -> !part.isEmpty())
                        .map(Numbers::range)
                        .toList());
    }

    /** With none, it is all. */
    public static Numbers of(List<Integer> some) {
        return parse(some.stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }

    private static Range range(String part) {
        Matcher found = RANGE.matcher(part);
        if (!found.matches()) {
            throw new IllegalArgumentException("'" + part + "' is no number, and no range such as 4-7");
        }
        long first = found.group(1) == null ? 0 : value(found, 1);
        long last = found.group(3) == null ? first : found.group(4) == null ? Long.MAX_VALUE : value(found, 4);
        if (last < first) {
            throw new IllegalArgumentException("'" + part + "' ends before it begins");
        }
        return new Range(first, last, found.group(6) == null ? 1 : Long.parseLong(found.group(6)));
    }

    private static long value(Matcher found, int group) {
        String unit =
                found.group(group + 1) == null ? "" : found.group(group + 1).toLowerCase(Locale.ROOT);
        BigDecimal factor = BigDecimal.valueOf(unit.endsWith("i") ? 1024 : 1000)
                .pow(unit.isEmpty() ? 0 : 1 + "kmg".indexOf(unit.charAt(0)));
        try {
            return new BigDecimal(found.group(group)).multiply(factor).longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("'" + found.group() + "' is no whole number, or too large", e);
        }
    }

    /** The part of so many things that it is. Nothing, unless it is one range with no gaps that has some of them. */
    public Optional<Range> within(long count) {
        return Optional.of(isAll() ? new Range(0, Long.MAX_VALUE, 1) : ranges.get(0))
                .filter(one -> ranges.size() <= 1 && one.step == 1 && one.first < count)
                .map(one -> new Range(one.first, Math.min(one.last, count - 1), 1));
    }

    /** @throws IllegalArgumentException with what to tell the user of an option, unless it is {@link #within} them */
    public Range requireWithin(long count, String option) {
        return within(count)
                .orElseThrow(() -> new IllegalArgumentException(option
                        + (ranges.size() > 1 || !isAll() && ranges.get(0).step > 1
                                ? " takes one range, such as 2:5"
                                : " holds none of 0:" + (count - 1))));
    }

    public boolean isAll() {
        return ranges.isEmpty();
    }

    /** An unknown value, which is negative, is only among all. */
    public boolean contains(long number) {
        for (Range each : ranges) {
            if (number >= each.first && number <= each.last && (number - each.first) % each.step == 0) {
                return true;
            }
        }
        return isAll();
    }
}
