package org.commglyph.analysis.compare;

import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.trace.Trace;

/** A run that is to be compared, and what the user knows it by. */
public record Entrant(String name, Run run, Delays delays) {

    Trace trace() {
        return run.trace();
    }
}
