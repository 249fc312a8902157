package org.commglyph.tmf;

/** The trace type of a folder of PyTorch's profiles, with any dumps beside them. */
public final class ProfileTrace extends ParallelTrace {
    public ProfileTrace() {
        super("pytorch-profile");
    }
}
