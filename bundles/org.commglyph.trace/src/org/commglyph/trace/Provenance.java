package org.commglyph.trace;

import org.commglyph.trace.store.Stored;

/**
 * What wrote a trace, as far as that matters for reading it. A text is empty if there is nothing to say.
 *
 * @param timeUnit what the times were taken to be in, for a format that does not state it
 * @param tracer whose habits the events have: the producer, or for an export that of the original
 */
@Stored("Origin")
public record Provenance(String format, String producer, String timeUnit, String tracer) {
    public static final String CHARM = "Charm++";
    public static final Provenance UNKNOWN = new Provenance("", "", "", "");
}
