package org.commglyph.tmf;

/** The trace type of a run's digest. */
public final class DigestTrace extends ParallelTrace {
    public DigestTrace() {
        super("digest");
    }
}
