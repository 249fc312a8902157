package org.commglyph.chart.colour;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commglyph.trace.Series;
import org.commglyph.trace.Trace;

/**
 * What the intervals' colours stand for.
 *
 * @param counter the name of a counter; empty for the other kinds
 */
public record ColourBy(Kind kind, String counter) {
    public static final ColourBy FUNCTION = new ColourBy(Kind.FUNCTION, "");

    /** Their names are stored in users' workspaces, and are values of an option. */
    public enum Kind {
        FUNCTION("Function"),
        GROUP("Function Group"),
        PATTERN("Pattern"),
        DURATION("Call Duration"),
        SIZE("Message Size"),
        LATENESS("Lateness"),
        DIFFERENTIAL("Differential Lateness"),
        WAITING("Waiting Time"),
        COUNTER(""),
        /** A counter's change in a second. */
        RATE(" per second");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    /** What any trace can be coloured by, and then the counters that its ranks have, each with its rate. */
    public static List<ColourBy> offered(Trace trace) {
        Stream<ColourBy> counters = trace.samples()
                .seriesOfLocations()
                .filter(series -> series.kind() == Series.Kind.COUNTER)
                .map(Series::name)
                .distinct()
                .flatMap(name -> Stream.of(new ColourBy(Kind.COUNTER, name), new ColourBy(Kind.RATE, name)));
        return Stream.concat(
                        Stream.of(Kind.values())
                                .takeWhile(kind -> kind != Kind.COUNTER)
                                .map(kind -> new ColourBy(kind, "")),
                        counters)
                .toList();
    }

    /** "function", "PAPI_TOT_INS" or "PAPI_TOT_INS/s". */
    public String id() {
        return kind == Kind.COUNTER
                ? counter
                : kind == Kind.RATE ? counter + "/s" : kind.name().toLowerCase(Locale.ROOT);
    }

    public boolean needsDelays() {
        return kind == Kind.LATENESS || kind == Kind.DIFFERENTIAL || kind == Kind.WAITING;
    }

    public String label() {
        return counter + kind.label;
    }
}
