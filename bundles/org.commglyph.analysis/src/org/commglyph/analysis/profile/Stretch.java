package org.commglyph.analysis.profile;

/** A part of one location's life: two times, and the calls that begin in it, from one up to another. */
public record Stretch(long from, long to, int firstCall, int endCall) {}
