package org.commglyph.trace;

import org.commglyph.trace.store.Stored;

/** What a tracer does that an analysis must allow for. Only the readers know which tracer has which. */
@Stored("Habit")
public enum Habit {
    /** It simulates the run: all ranks have one clock, and nothing disturbs them. */
    SIMULATES,

    /** It records nothing for probes and some other calls that wait, which leave gaps. */
    SILENT_WAITS,

    /** It records nothing for some Sendrecv calls, so that one recorded end of a message implies the other. */
    SILENT_SENDRECVS,

    /** It records nothing for some collective calls, such as those that make windows. */
    SILENT_COLLECTIVES,

    /** It records no MPI_Init and no MPI_Finalize, but a rank's time between them. */
    WITHIN_MPI,

    /** Its functions have the names of their source already, and no longer all that these were found by. */
    NAMES_AS_IN_SOURCE,
    /** It records when a rank launches its communication, but not when that ends. */
    UNTIMED,
    /** It has kept only what was unfinished when it stopped. */
    ONLY_UNFINISHED,
    /** It records a stretch from the middle of the run, and another on each rank. */
    EXCERPTS,
    /** Its call paths have the program's own frames alone, and none of a library's wrappers. */
    OWN_FRAMES,
    /** It names each collective after its purpose and its group, wherever that is called. */
    NAMES_BY_PURPOSE,
    /** Its programs launch all their communication, and compute beside it. */
    LAUNCHES,
    /** Its programs repeat their communication for each layer of a model, many times in an iteration. */
    LAYERS
}
