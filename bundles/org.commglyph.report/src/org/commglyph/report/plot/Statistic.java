package org.commglyph.report.plot;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.trace.Trace;

/** The kinds of plot. Their ids and their measures are public, as values of options. */
public enum Statistic {
    FUNCTIONS("Function summary"),
    TREE("Call tree"),
    TIME("Time profile"),
    UTILISATION("Utilisation"),
    USAGE("Usage profile"),
    DURATIONS("Call durations"),
    SIZES("Message sizes"),
    TRAFFIC("Communication over time"),
    MATRIX("Communication matrix"),
    GRID("Process grid"),
    OUTLIERS("Outliers and exemplars"),
    COUNTER("Counter over time"),
    SCATTER("Counter over ranks"),
    HANG("Who waits for whom");

    private final String label;

    Statistic(String label) {
        this.label = label;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String label() {
        return label;
    }

    /** What it can show of a trace; the first by default. */
    public List<String> measures(Trace trace) {
        return switch (this) {
            case FUNCTIONS -> List.of("exclusive", "inclusive", "calls");
            case TREE, TIME, UTILISATION, USAGE, HANG -> List.of();
            case DURATIONS -> List.of("calls", "time");
            case SIZES -> List.of("messages", "bytes");
            case TRAFFIC -> List.of("messages sent", "bytes sent", "messages received", "bytes received");
            case MATRIX -> List.of("messages", "bytes", "waiting");
            case GRID -> List.of("computing", "waiting", "bytes");
            case OUTLIERS -> {
                Functions functions = new Functions(trace);
                yield Stream.concat(
                                Stream.of("distance", "computing", "idle"),
                                IntStream.range(0, functions.count())
                                        .mapToObj(functions::name)
                                        .sorted())
                        .distinct()
                        .toList();
            }
            case COUNTER, SCATTER ->
                ColourBy.offered(trace).stream()
                        .filter(each -> !each.counter().isEmpty())
                        .sorted(Comparator.comparing(
                                each -> !each.counter().matches("(?is).*(memory|mem_|maxrss|resident).*")))
                        .map(ColourBy::id)
                        .toList();
        };
    }

    /** Whether it tells messages apart by pattern or by function. */
    public boolean splitsMessages() {
        return this == SIZES || this == TRAFFIC;
    }

    public boolean isOverRanks() {
        return this == USAGE || this == MATRIX || this == GRID || this == SCATTER;
    }

    /** As many as can be told apart in a figure of that size. */
    int binsFor(int width, int height) {
        int room = height - FigureLayout.MARGINS;
        return Math.max(
                2,
                switch (this) {
                    case FUNCTIONS, OUTLIERS -> room / FigureLayout.ROW;
                    case MATRIX -> Math.min(128, room / 2);
                    case GRID -> Math.min(64, room / 3);
                    default -> Math.min(256, width / 6);
                });
    }

    /** Why a trace cannot have it. */
    Optional<String> lack(Trace trace) {
        String reason =
                switch (this) {
                    case FUNCTIONS, TIME, UTILISATION, USAGE, OUTLIERS ->
                        trace.calls().count() == 0 && !trace.isSummary() ? "calls" : "";
                    case TREE, DURATIONS, GRID, HANG -> trace.calls().count() == 0 ? "calls" : "";
                    case SIZES, TRAFFIC -> trace.messages().count() == 0 ? "point-to-point messages" : "";
                    case MATRIX ->
                        trace.actions().count() + trace.messages().count() == 0 ? "point-to-point messages" : "";
                    case COUNTER, SCATTER -> measures(trace).isEmpty() ? "counters and no memory use" : "";
                };
        return Optional.of(
                        (trace.isSummary() ? "A Charm++ summary records no " : "The trace records no ") + reason + ".")
                .filter(any -> !reason.isEmpty());
    }
}
