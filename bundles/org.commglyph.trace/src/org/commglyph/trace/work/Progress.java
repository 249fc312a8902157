package org.commglyph.trace.work;

import java.util.concurrent.CancellationException;

/** Hears how far long work has come, and cancels it by throwing a {@link CancellationException}. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (task, done) -> {};

    /** {@code done} runs from 0 to 1. */
    void at(String task, double done);

    /** The progress of a part of the work, which makes up the stretch between two shares of the whole. */
    default Progress between(double from, double to) {
        return (task, done) -> at(task, from + (to - from) * Math.min(1, done));
    }

    /** The progress of one of some equal parts of the work. */
    default Progress of(int part, int parts) {
        return between((double) part / parts, (part + 1.0) / parts);
    }

    /** Reports from an inner loop, at only some of its turns. */
    default void count(String task, long turn, long turns) {
        if ((turn & 0xFFFF) == 0) {
            at(task, (double) turn / Math.max(1, turns));
        }
    }
}
