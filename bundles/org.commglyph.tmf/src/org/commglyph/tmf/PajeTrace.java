package org.commglyph.tmf;

/** The trace type of Paje files. */
public final class PajeTrace extends ParallelTrace {
    public PajeTrace() {
        super("paje");
    }
}
