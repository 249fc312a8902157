package org.commglyph.trace;

/** What to tell a user whose heap is too small. */
public final class Memory {
    /** This holds a million ranks, or a hundred million events. */
    private static final long ENOUGH_MB = 1024;

    private Memory() {}

    /** {@code option} is what goes before a size to set the heap's. */
    public static String advice(String option) {
        long has = Runtime.getRuntime().maxMemory() >> 20;
        long needs = has < 0.9 * ENOUGH_MB ? ENOUGH_MB : 2 * ENOUGH_MB * Math.round((double) has / ENOUGH_MB);
        return "out of memory in a heap of " + has + " MB; about " + needs + " MB are needed, so use " + option + needs
                + "m";
    }
}
