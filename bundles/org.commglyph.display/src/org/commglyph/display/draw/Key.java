package org.commglyph.display.draw;

import org.commglyph.trace.store.Stored;

/** A colour of the intervals, as ARGB, and what it stands for. */
@Stored("Key")
public record Key(String name, int colour) {}
