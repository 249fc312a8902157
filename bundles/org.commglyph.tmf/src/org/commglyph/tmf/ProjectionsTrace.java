package org.commglyph.tmf;

/** The trace type of Charm++ Projections logs and summaries. */
public final class ProjectionsTrace extends ParallelTrace {
    public ProjectionsTrace() {
        super("projections");
    }
}
