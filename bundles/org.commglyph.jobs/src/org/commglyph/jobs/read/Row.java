package org.commglyph.jobs.read;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.commglyph.jobs.Jobs;
import org.commglyph.trace.text.Words;

/** The row that is being read. Its cells go by their headings, or by the {@link Heading#plain} names of columns. */
final class Row {
    /** Stands for a cell that could not be told from its neighbours. It is unknown, but not empty. */
    static final String IN_DOUBT = "?";

    /** The attributes of HTCondor's that stand in where a job lacks the usual one. */
    private static final Map<Heading, String> STAND_INS = Map.of(
            Heading.START, "jobcurrentstartdate",
            Heading.END, "enteredcurrentstatus",
            Heading.CORES, "requestcpus",
            Heading.GROUP, "accountinggroup");

    private final Hints hints;
    private final Flaws flaws;
    /** For each heading; negative if there is none. */
    private final int[] places = new int[Heading.values().length];

    private final int[] standIns = new int[places.length];
    /** For each heading, the seconds that a 1 stands for if it is a duration. */
    private final double[] units = new double[places.length];

    private final Object2IntOpenHashMap<String> byName = new Object2IntOpenHashMap<>();
    private List<String> cells = List.of();
    private boolean pointsMayGroup;

    Row(Hints hints, Flaws flaws) {
        this.hints = hints;
        this.flaws = flaws;
        byName.defaultReturnValue(-1);
    }

    /** @throws IllegalArgumentException if a column that the user names is not among them */
    void setColumns(List<String> names, Dialect dialect) {
        byName.clear();
        for (int place = 0; place < names.size(); place++) {
            byName.putIfAbsent(Heading.plain(names.get(place)), place);
        }
        for (Heading heading : Heading.values()) {
            int at = heading.ordinal();
            places[at] = hints.placeOf(heading, names);
            standIns[at] = dialect == Dialect.HTCONDOR && !isChosen(heading) && STAND_INS.containsKey(heading)
                    ? byName.getInt(STAND_INS.get(heading))
                    : -1;
            units[at] = places[at] >= 0 ? Amounts.unitOf(names.get(places[at])) : 1;
            if (!has(heading) && isChosen(heading)) {
                throw new IllegalArgumentException("has no column "
                        + hints.columns().get(heading) + ", but "
                        + (names.get(0).isEmpty() && names.stream().distinct().count() == 1
                                ? Words.count(names.size()) + " without names"
                                : String.join(", ", names)));
            }
        }
    }

    /** For a spreadsheet that writes semicolons, and so perhaps 1.000 for a thousand. */
    void doubtPoints() {
        pointsMayGroup = true;
    }

    void set(List<String> next) {
        cells = next;
    }

    /** Negative if it has no column. */
    int placeOf(Heading heading) {
        return places[heading.ordinal()];
    }

    /** Whether the user has named its column. */
    boolean isChosen(Heading heading) {
        return hints.columns().containsKey(heading);
    }

    boolean has(Heading heading) {
        return places[heading.ordinal()] >= 0 || standIns[heading.ordinal()] >= 0;
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    private String text(int place) {
        return place < 0 || place >= cells.size()
                ? ""
                : cells.get(place).replace('\u00A0', ' ').strip();
    }

    /** As it is written, even if that is "unknown". */
    String text(Heading heading) {
        String text = text(places[heading.ordinal()]);
        int standIn = standIns[heading.ordinal()];
        return standIn >= 0 && (text.equals("0") || Amounts.isUnknown(text)) ? text(standIn) : text;
    }

    private static String known(String text) {
        return Amounts.isUnknown(text) ? "" : text;
    }

    /** Empty if it is unknown. */
    String cell(Heading heading) {
        return known(text(heading));
    }

    String cell(String name) {
        return known(text(byName.getInt(name)));
    }

    /**
     * Not negative, or {@link Jobs#UNKNOWN}.
     *
     * @throws IllegalArgumentException if it is in doubt
     */
    long value(Heading heading, ToLongFunction<String> parser) {
        return valueOf(cell(heading), heading.id(), pointsMayGroup || heading == Heading.CORES, parser);
    }

    long value(String name, ToLongFunction<String> parser) {
        return valueOf(cell(name), name, pointsMayGroup, parser);
    }

    long duration(Heading heading) {
        return value(heading, cell -> Amounts.duration(cell, units[heading.ordinal()]));
    }

    long duration(String name) {
        return value(name, cell -> Amounts.duration(cell, 1));
    }

    private long valueOf(String cell, String name, boolean mayGroup, ToLongFunction<String> parser) {
        if (mayGroup && cell.indexOf('.') > 0 && cell.matches("[1-9]\\d{0,2}\\.\\d{3}")) {
            throw new IllegalArgumentException(
                    "the point in " + cell + " may part thousands or decimals; save the numbers without separators");
        }
        long value = cell.isEmpty() ? Jobs.UNKNOWN : parser.applyAsLong(cell);
        if (value == Amounts.INVALID || value < 0 && value != Jobs.UNKNOWN) {
            flaws.add("values of " + name + " cannot be read, and count as unknown");
            return Jobs.UNKNOWN;
        }
        return value;
    }
}
