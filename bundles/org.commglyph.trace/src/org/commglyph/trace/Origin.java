package org.commglyph.trace;

/**
 * What wrote a trace, as far as that matters for reading it. Either field is empty if there is nothing to say.
 *
 * @param timeUnit what the times were taken to be in, for a format that does not state it
 */
public record Origin(String format, String producer, String timeUnit) {}
