package org.commglyph.analysis.compare;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What can change about a pattern. The ids are public, as JSON values. */
public enum Trait {
    KIND,
    STRIDE,
    GROUP,
    GRID,
    /** Anything else about who sends to whom. */
    FORMULA,
    OCCURRENCES,
    MESSAGES,
    BYTES,
    WAITING;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it says how much, and not what. */
    public boolean isAmount() {
        return compareTo(FORMULA) > 0;
    }

    /** Those that have a field in JSON and CSV. */
    public static Stream<Trait> fields() {
        return Stream.of(values()).filter(trait -> trait != FORMULA);
    }

    public String field() {
        return this == WAITING ? "waitNs" : id();
    }

    /** NaN if a run lacks the pattern, or does not know this of it. */
    public Object of(Optional<Sighting> own) {
        return own.map(Sighting::traits).orElse(Map.of()).getOrDefault(this, Double.NaN);
    }
}
