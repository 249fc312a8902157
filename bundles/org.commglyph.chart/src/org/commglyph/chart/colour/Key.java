package org.commglyph.chart.colour;

/** A colour of the intervals, as ARGB, and what it stands for. */
public record Key(String name, int colour) {}
