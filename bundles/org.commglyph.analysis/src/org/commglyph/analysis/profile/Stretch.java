package org.commglyph.analysis.profile;

/** A part of one location's life: the calls that count, from one up to another, and the times that they are cut to. */
public record Stretch(long from, long to, int firstCall, int endCall) {}
