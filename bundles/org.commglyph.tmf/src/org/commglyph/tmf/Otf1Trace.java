package org.commglyph.tmf;

/** The trace type of OTF version 1. */
public final class Otf1Trace extends ParallelTrace {
    public Otf1Trace() {
        super("otf1");
    }
}
