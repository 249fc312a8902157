package org.commglyph.jobs.read;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one log's dates, and keeps what they show of how they are spelt. */
final class Dates {
    private static final Pattern CLOCK = Pattern.compile(
            "(?i)(?:T|(?<![\\d:]))(\\d{1,2}):(\\d\\d)(?::(\\d\\d(?:[.,]\\d{1,9})?))?(?:\\h*([ap])\\.?m\\b\\.?)?"
                    + "\\h*(Z\\b|(?:UTC|GMT)?[-+]\\d\\d(?::?\\d\\d)?\\b|(?-i:[A-Z]{1,3}T|UTC)\\b)?");
    private static final String ISO = "0000-00-00T00:00:00";
    private static final Pattern PIECE = Pattern.compile("\\d{1,8}(?!\\d)|\\p{Alpha}{3,}");
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final DateTimeFormatter ZONE = DateTimeFormatter.ofPattern("z", Locale.ENGLISH);
    /** A spreadsheet's day numbers for 1970 and 2100. */
    private static final long SERIAL_1970 = 25_569;

    private static final long SERIAL_2100 = 73_051;
    /** For dates with no year. It is no leap year, nor is the one before or after. */
    private static final int ANY_YEAR = 2002;

    private final Hints hints;
    private final ZoneId zone;
    /** The first date that is only day first, only month first, and either; empty until there is one. */
    private String dayFirst = "";

    private String monthFirst = "";
    private String either = "";
    private final LongSummaryStatistics numbers = new LongSummaryStatistics();
    private Optional<LocalDate> lastWithoutYear = Optional.empty();
    private boolean hasSeconds;
    private boolean hasTexts;

    Dates(Hints hints) {
        this.hints = hints;
        zone = hints.zone().orElse(ZoneOffset.UTC);
    }

    /** Whether it is spelt as sacct does. Nearly every date is, so this goes without a pattern or a formatter. */
    static boolean isIso(String cell) {
        boolean fits = cell.length() == ISO.length();
        for (int at = 0; fits && at < ISO.length(); at++) {
            char next = cell.charAt(at);
            fits = ISO.charAt(at) == (next >= '0' && next <= '9' ? '0' : next);
        }
        return fits;
    }

    /**
     * Nanoseconds since 1970, or {@link Amounts#INVALID}.
     *
     * @throws IllegalArgumentException if a spreadsheet has spoiled it
     */
    long parse(String cell) {
        try {
            if (isIso(cell)) {
                hasSeconds = true;
                IntUnaryOperator pair = at -> Integer.parseInt(cell, at, at + 2, 10);
                return nanosOf(
                        LocalDateTime.of(
                                100 * pair.applyAsInt(0) + pair.applyAsInt(2),
                                pair.applyAsInt(5),
                                pair.applyAsInt(8),
                                pair.applyAsInt(11),
                                pair.applyAsInt(14),
                                pair.applyAsInt(17)),
                        zone);
            }
            if (cell.length() == "20161222071512".length() && cell.matches("(19|20)\\d{12}")) {
                return parse(cell.replaceFirst("(....)(..)(..)(..)(..)(..)", "$1-$2-$3T$4:$5:$6"));
            }
            long number = cell.indexOf(':') < 0 ? ofNumber(cell) : Amounts.INVALID;
            return number != Amounts.INVALID ? number : ofText(cell);
        } catch (DateTimeException | ArithmeticException e) {
            return Amounts.INVALID;
        }
    }

    /** Whether a change of clocks leaves the times right: the zone is known, or they are numbers. */
    boolean hasZone() {
        return hints.zone().isPresent() || numbers.getCount() > 0;
    }

    /** When summer time ends an hour comes twice, and a date is read as the first. This is the second, or the same. */
    long repeated(long time) {
        long second = Math.floorDiv(time, Amounts.SECOND);
        ZonedDateTime later = Instant.ofEpochSecond(second).atZone(zone).withLaterOffsetAtOverlap();
        return time + (later.toEpochSecond() - second) * Amounts.SECOND;
    }

    private static long nanosOf(LocalDateTime time, ZoneId zone) {
        return time.getYear() < 1900 || time.getYear() > 2100
                ? Amounts.INVALID
                : time.atZone(zone).toEpochSecond() * Amounts.SECOND;
    }

    /** Seconds, or by its size milliseconds or a finer unit since 1970. */
    private long ofNumber(String cell) {
        long whole = Amounts.scaled(cell, 0);
        if (whole == Amounts.INVALID || whole < 0) {
            return Amounts.INVALID;
        }
        if (whole > 1e8 && cell.indexOf('+') > 0 && cell.matches("\\d([.,]\\d{1,7})?[eE]\\+\\d+")) {
            throw new IllegalArgumentException(
                    "the time " + cell + " has lost its last digits; save the column as whole numbers");
        }
        if (whole > 0) {
            numbers.accept(whole);
        }
        hasSeconds = true;
        if (hints.dates() == Hints.Spelling.SERIAL) {
            double days = Amounts.scaled(cell, 9) / 1e9 - SERIAL_1970;
            return nanosOf(LocalDateTime.ofEpochSecond(Math.round(days * 86_400), 0, ZoneOffset.UTC), zone);
        }
        return Amounts.scaled(cell, whole < 1e11 ? 9 : whole < 1e14 ? 6 : whole < 1e17 ? 3 : 0);
    }

    private long ofText(String cell) {
        Matcher clock = CLOCK.matcher(cell);
        boolean hasClock = clock.find();
        Optional<LocalDate> day =
                dayOf(hasClock ? cell.substring(0, clock.start()) + " " + cell.substring(clock.end()) : cell, cell);
        if (day.isEmpty() || !hasClock) {
            return day.map(known -> nanosOf(known.atStartOfDay(), zone)).orElse(Amounts.INVALID);
        }
        int hour = Integer.parseInt(clock.group(1));
        String half = clock.group(4);
        String named = clock.group(5);
        long nanos =
                Amounts.scaled(Objects.requireNonNullElse(clock.group(3), "0").replace(',', '.'), 9);
        hasSeconds |= nanos > 0;
        int hourOfDay = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        LocalDateTime time = day.get().atTime(hourOfDay, Integer.parseInt(clock.group(2)));
        long minute = nanosOf(time, named == null ? zone : zoneOf(named));
        return minute == Amounts.INVALID ? minute : minute + nanos;
    }

    private static ZoneId zoneOf(String name) {
        return name.matches("\\p{Upper}{3,}")
                ? ZONE.parse(name, ZoneId::from)
                : ZoneId.of(name.toUpperCase(Locale.ROOT));
    }

    private Optional<LocalDate> dayOf(String text, String cell) {
        List<String> pieces = PIECE.matcher(text)
                .results()
                .map(piece -> piece.group().toLowerCase(Locale.ROOT))
                .toList();
        int month = 1
                + pieces.stream()
                        .mapToInt(piece -> MONTHS.indexOf(piece.substring(0, Math.min(3, piece.length()))))
                        .max()
                        .orElse(-1);
        int[] parts = pieces.stream()
                .filter(piece -> Character.isDigit(piece.charAt(0)))
                .mapToInt(Integer::parseInt)
                .toArray();
        hasTexts = true;
        if (parts.length == 1 && month == 0 && parts[0] > 19_000_000) {
            return Optional.of(LocalDate.of(parts[0] / 10_000, parts[0] / 100 % 100, parts[0] % 100));
        }
        if (month > 0) {
            return parts.length != 2
                    ? Optional.empty()
                    : Optional.of(
                            parts[0] > 31
                                    ? LocalDate.of(parts[0], month, parts[1])
                                    : LocalDate.of(inFull(parts[1]), month, parts[0]));
        }
        if (parts.length == 2 && text.contains("/")) {
            return Optional.of(nearTheLast(parts[0], parts[1]));
        }
        if (parts.length != 3 || parts[0] > 31) {
            return parts.length == 3 ? Optional.of(LocalDate.of(parts[0], parts[1], parts[2])) : Optional.empty();
        }
        return Optional.of(
                isDayFirst(parts, text.contains("."), cell)
                        ? LocalDate.of(inFull(parts[2]), parts[1], parts[0])
                        : LocalDate.of(inFull(parts[2]), parts[0], parts[1]));
    }

    private static int inFull(int year) {
        return year >= 100 ? year : year + (year < 70 ? 2000 : 1900);
    }

    private boolean isDayFirst(int[] parts, boolean hasDots, String cell) {
        if (hints.dates() == Hints.Spelling.DMY || hints.dates() == Hints.Spelling.MDY || hasDots) {
            return hints.dates() != Hints.Spelling.MDY;
        }
        dayFirst = dayFirst.isEmpty() && parts[0] > 12 ? cell : dayFirst;
        monthFirst = monthFirst.isEmpty() && parts[1] > 12 ? cell : monthFirst;
        either = either.isEmpty() && parts[0] != parts[1] && Math.max(parts[0], parts[1]) <= 12 ? cell : either;
        return parts[0] > 12;
    }

    /** HTCondor's table has no years. Its rows are in order, so a date is within half a year of the one before. */
    private LocalDate nearTheLast(int month, int day) {
        int year = lastWithoutYear
                .map(last -> last.getYear() + (int) Math.round((last.getMonthValue() - month) / 12.1))
                .orElse(hints.year().orElse(ANY_YEAR));
        if (month == 2 && day == 29 && hints.year().isEmpty()) {
            throw new IllegalArgumentException(
                    "the dates have no year, and one is a 29 February; give the first one's with --year");
        }
        lastWithoutYear = Optional.of(LocalDate.of(year, month, day));
        return lastWithoutYear.get();
    }

    /**
     * Whether some dates were read month first, but others have shown the day to be first.
     *
     * @throws IllegalArgumentException if the dates leave their spelling in doubt
     */
    boolean wereMisread() {
        if (!dayFirst.isEmpty() && !monthFirst.isEmpty()) {
            throw new IllegalArgumentException(
                    "the dates " + dayFirst + " and " + monthFirst + " have day and month in different orders");
        }
        if (dayFirst.isEmpty() && monthFirst.isEmpty() && !either.isEmpty()) {
            throw new IllegalArgumentException("in dates such as " + either
                    + " the day or the month may be first; say which with --dates dmy or --dates mdy");
        }
        if (hints.dates() == Hints.Spelling.AUTO
                && numbers.getCount() > 0
                && numbers.getMin() >= SERIAL_1970
                && numbers.getMax() <= SERIAL_2100) {
            throw new IllegalArgumentException("times such as " + numbers.getMin()
                    + " may be seconds or a spreadsheet's days; say which with --dates seconds or --dates serial");
        }
        return !dayFirst.isEmpty() && !either.isEmpty();
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (lastWithoutYear.isPresent() && hints.year().isEmpty()) {
            warnings.add("The dates have no year, and are shown from " + ANY_YEAR
                    + ". If they span a 29 February, give --year.");
        }
        if (hasTexts && !hasSeconds) {
            warnings.add("The times have no seconds, so bags and short think times are coarse.");
        }
        return warnings;
    }
}
