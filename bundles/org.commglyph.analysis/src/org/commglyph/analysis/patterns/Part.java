package org.commglyph.analysis.patterns;

/** The messages of one direction of a round, with their formula. */
record Part(Fit fit, int[] messages) {}
