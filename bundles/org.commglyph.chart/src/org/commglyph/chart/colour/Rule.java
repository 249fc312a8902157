package org.commglyph.chart.colour;

import java.util.List;
import java.util.Optional;
import org.commglyph.display.draw.Key;

/** Gives each interval one of some keys. Any thread may ask. */
interface Rule {
    List<Key> keys();

    int keyOf(Cell cell);

    /** The time up to which the key holds, unless the call changes before. */
    default long until(Cell cell) {
        return Long.MAX_VALUE;
    }

    /** Present if the keys are the levels of a scale, after a first one for no value. */
    default Optional<Scale> scale() {
        return Optional.empty();
    }
}
