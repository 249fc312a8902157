package org.commglyph.tmf;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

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
    public <R> Optional<R> use(Function<T, R> function) {
        return useAll(List.of(this), held -> function.apply(held.get(0)));
    }

    /** The same for several things at once. */
    public static <T, R> Optional<R> useAll(List<Shared<T>> all, Function<List<T>, R> function) {
        List<Shared<T>> held = all.stream().filter(Shared::hold).toList();
        try {
            return held.size() < all.size()
                    ? Optional.empty()
                    : Optional.of(
                            function.apply(held.stream().map(each -> each.value).toList()));
        } finally {
            held.forEach(Shared::drop);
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
