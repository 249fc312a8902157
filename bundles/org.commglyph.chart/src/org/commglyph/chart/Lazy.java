package org.commglyph.chart;

import java.util.Optional;
import java.util.function.Supplier;

/** A value that is computed when it is first asked for. Others who ask meanwhile wait. */
final class Lazy<T> {
    private final Supplier<T> source;
    private Optional<T> value = Optional.empty();

    Lazy(Supplier<T> source) {
        this.source = source;
    }

    synchronized T get() {
        value = Optional.of(value.orElseGet(source));
        return value.orElseThrow();
    }
}
