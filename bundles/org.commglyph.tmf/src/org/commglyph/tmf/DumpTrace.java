package org.commglyph.tmf;

/** The trace type of a folder of dumps of PyTorch's flight recorder. */
public final class DumpTrace extends ParallelTrace {
    public DumpTrace() {
        super("flight-recorder");
    }
}
