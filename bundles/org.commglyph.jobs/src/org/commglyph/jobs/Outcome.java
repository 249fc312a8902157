package org.commglyph.jobs;

/** How a job has ended. */
public enum Outcome {
    COMPLETED,
    /** Also by a signal, a time limit or a node's failure. */
    FAILED,
    /** By its user, or by preemption. */
    CANCELLED,
    /** It waits or runs. */
    UNFINISHED,
    UNKNOWN
}
