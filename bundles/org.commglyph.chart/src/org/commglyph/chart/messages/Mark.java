package org.commglyph.chart.messages;

import org.commglyph.analysis.patterns.Deviant;

/** Where an exception is marked in a picture, in pixels. */
public record Mark(double x, double y, Deviant deviant) {}
