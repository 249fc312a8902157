package org.commglyph.tmf;

/** The trace type of pj_dump's CSV. */
public final class PjDumpTrace extends ParallelTrace {
    public PjDumpTrace() {
        super("pjdump");
    }
}
