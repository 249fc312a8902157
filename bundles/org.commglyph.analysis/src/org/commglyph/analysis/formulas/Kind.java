package org.commglyph.analysis.formulas;

import java.util.Locale;
import org.commglyph.trace.store.Stored;

/** The kinds of pattern. Their ids are public, as JSON values. */
@Stored("PatternKind")
public enum Kind {
    OFFSET,
    RING,
    EXCHANGE,
    STENCIL,
    TORUS_SHIFT,
    GRID_SHIFT,
    TRANSPOSE,
    WAVEFRONT,
    BUTTERFLY,
    TREE,
    ONE_TO_ALL,
    ALL_TO_ONE,
    ALL_TO_ALL,
    /** A collective among the neighbours in a topology, which traces do not record. */
    NEIGHBOURHOOD,
    IRREGULAR;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
