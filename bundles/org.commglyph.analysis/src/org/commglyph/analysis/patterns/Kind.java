package org.commglyph.analysis.patterns;

import java.util.Locale;

/** The kinds of pattern. Their ids are public, as JSON values. */
public enum Kind {
    OFFSET,
    RING,
    EXCHANGE,
    IRREGULAR;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
