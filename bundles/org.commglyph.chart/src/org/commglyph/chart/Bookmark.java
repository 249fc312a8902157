package org.commglyph.chart;

/** A time or a stretch that the user has named, in the trace's time. Its colour is ARGB. */
public record Bookmark(String label, long time, long duration, int colour) {}
