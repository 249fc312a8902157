package org.commglyph.tmf;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A thing in mapped memory, which is released once its owner and every user are done with it. */
public final class Shared<T> {
    private final T value;
    private final Runnable release;
    private final AtomicInteger holders = new AtomicInteger(1);

    /** The caller is its first holder. */
    Shared(T value, Runnable release) {
        this.value = value;
        this.release = release;
    }

    /** Applies a function to the thing, unless it is gone. The result must not refer to its memory. */
    public <R> Optional<R> use(java.util.function.Function<T, R> function) {
        if (!hold()) {
            return Optional.empty();
        }
        try {
            return Optional.of(function.apply(value));
        } finally {
            drop();
        }
    }

    /** Returns false if the thing is gone. */
    boolean hold() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void drop() {
        if (holders.decrementAndGet() == 0) {
            release.run();
        }
    }
}
