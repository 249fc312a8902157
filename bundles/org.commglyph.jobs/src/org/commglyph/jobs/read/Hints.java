package org.commglyph.jobs.read;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a user tells about a log.
 *
 * @param columns for a heading, its column's name or its number from 1
 * @param year that of the first date, where dates have none
 * @param zone that of dates that name none
 * @param isAnonymous whether users and groups get numbers for names
 */
public record Hints(
        Map<Heading, String> columns,
        Hints.Spelling dates,
        OptionalInt year,
        Optional<ZoneId> zone,
        boolean isAnonymous) {
    public static final Hints NONE = new Hints(Map.of(), Spelling.AUTO, OptionalInt.empty(), Optional.empty(), false);

    /** How to read dates that could be read in two ways. The names are public, as values of an option. */
    public enum Spelling {
        AUTO,
        DMY,
        MDY,
        /** Numbers are seconds. */
        SECONDS,
        /** Numbers are a spreadsheet's days since the end of 1899. */
        SERIAL
    }

    /**
     * From what a user has typed, with columns as "user=Owner"; an empty text is no choice.
     *
     * @throws IllegalArgumentException with what to tell the user
     */
    public static Hints parse(List<String> columns, String dates, String year, String zone, boolean isAnonymous) {
        Map<Heading, String> mapped = new EnumMap<>(Heading.class);
        for (String entry : columns) {
            String[] sides = entry.split("=", 2);
            if (sides.length < 2 || sides[1].isBlank()) {
                throw new IllegalArgumentException("'" + entry + "' is not like user=Owner");
            }
            mapped.put(constant(Heading.values(), sides[0]), sides[1].strip());
        }
        if (!year.matches("|(19|20)\\d\\d")) {
            throw new IllegalArgumentException("'" + year + "' is not a year");
        }
        try {
            return new Hints(
                    mapped,
                    dates.isBlank() ? Spelling.AUTO : constant(Spelling.values(), dates),
                    year.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(year)),
                    Optional.of(zone.strip()).filter(name -> !name.isEmpty()).map(ZoneId::of),
                    isAnonymous);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("'" + zone + "' is not a time zone, such as Europe/Paris", e);
        }
    }

    private static <T extends Enum<T>> T constant(T[] all, String name) {
        return Stream.of(all)
                .filter(each -> each.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + name + "' is none of "
                        + Stream.of(all)
                                .map(each -> each.name().toLowerCase(Locale.ROOT))
                                .collect(Collectors.joining(", "))));
    }

    Hints with(Spelling spelling) {
        return new Hints(columns, spelling, year, zone, isAnonymous);
    }

    /** The place of a heading's column, or a negative number. */
    int placeOf(Heading heading, List<String> names) {
        String wanted = columns.get(heading);
        if (wanted == null) {
            return heading.findIn(names);
        }
        int named = names.stream().map(Heading::plain).toList().indexOf(Heading.plain(wanted));
        return named < 0 && wanted.matches("\\d{1,4}") && Integer.parseInt(wanted) <= names.size()
                ? Integer.parseInt(wanted) - 1
                : named;
    }

    /** How many of some cells are the names of columns. */
    long recognised(List<String> cells) {
        return Stream.of(Heading.values())
                .filter(heading -> !columns.getOrDefault(heading, "").matches("\\d+"))
                .mapToInt(heading -> placeOf(heading, cells))
                .filter(place -> place >= 0)
                .distinct()
                .count();
    }
}
