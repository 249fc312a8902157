package org.commglyph.explore;

import java.util.ArrayDeque;
import java.util.Deque;
import org.commglyph.chart.scene.Viewport;

/** The places that a user has been at, to go back and forward. */
final class History {
    /** Small moves that follow each other within so many milliseconds are one gesture. */
    private static final long PAUSE = 600;

    private static final int LONGEST = 200;

    private final Deque<Viewport> past = new ArrayDeque<>();
    private final Deque<Viewport> future = new ArrayDeque<>();
    private long gestureEnd = Long.MIN_VALUE;

    void jumpFrom(Viewport place) {
        past.push(place);
        if (past.size() > LONGEST) {
            past.removeLast();
        }
        future.clear();
        gestureEnd = Long.MIN_VALUE;
    }

    void glideFrom(Viewport place, long millis) {
        if (millis > gestureEnd) {
            jumpFrom(place);
        }
        gestureEnd = millis + PAUSE;
    }

    /** Back for a negative direction. */
    boolean has(int direction) {
        return !(direction < 0 ? past : future).isEmpty();
    }

    Viewport travel(int direction, Viewport from) {
        if (!has(direction)) {
            return from;
        }
        (direction < 0 ? future : past).push(from);
        gestureEnd = Long.MIN_VALUE;
        return (direction < 0 ? past : future).pop();
    }

    void clear() {
        past.clear();
        future.clear();
        gestureEnd = Long.MIN_VALUE;
    }
}
