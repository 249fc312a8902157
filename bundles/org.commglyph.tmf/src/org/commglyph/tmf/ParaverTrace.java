package org.commglyph.tmf;

/** The trace type of Paraver files. */
public final class ParaverTrace extends ParallelTrace {
    public ParaverTrace() {
        super("paraver");
    }
}
