package org.commglyph.jobs.read;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.commglyph.trace.text.Words;

/** Counts what is wrong with a log, each kind with the place where it is first seen. It keeps no text of the log. */
final class Flaws {
    static final String CUT_SHORT = "files end early; what comes before was read";

    private record Tally(long count, String first) {}

    private final Map<String, Tally> byKind = new LinkedHashMap<>();
    private Supplier<String> position = () -> "";

    void follow(Supplier<String> place) {
        position = place;
    }

    /** {@code kind} is a sentence without its stop, such as "rows are cut". */
    void add(String kind) {
        Tally before = byKind.get(kind);
        byKind.put(kind, before == null ? new Tally(1, position.get()) : new Tally(before.count + 1, before.first));
    }

    List<String> sentences() {
        return byKind.entrySet().stream()
                .map(each -> "Some " + each.getKey() + " (" + Words.count(each.getValue().count) + "; first: "
                        + each.getValue().first + ").")
                .toList();
    }
}
