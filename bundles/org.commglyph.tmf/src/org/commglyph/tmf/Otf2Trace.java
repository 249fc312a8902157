package org.commglyph.tmf;

/** The trace type of OTF2 archives. */
public final class Otf2Trace extends ParallelTrace {
    public Otf2Trace() {
        super("otf2");
    }
}
