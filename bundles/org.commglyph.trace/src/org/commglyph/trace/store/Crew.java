package org.commglyph.trace.store;

import java.util.Optional;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** The processes that run one analysis side by side. One of them does each chore, and the others read its results. */
public interface Crew {

    /** A process that does all chores itself. */
    Crew ALONE = new Crew() {
        @Override
        public void share(String name, int count, String task, Progress progress, Chores chores) {
            Workers.forEach(count, task, progress, index -> chores.take(index, Optional.empty()));
        }

        @Override
        public void byOne(String name, Runnable work) {
            work.run();
        }
    };

    /** Some chores that do not depend on each other. */
    interface Chores {
        /** Does one and returns its results, unless it is given those that another process has {@code found}. */
        Kept take(int index, Optional<Sections> found);
    }

    /** Takes each chore once, on any thread. Their name is the same in all processes, and no other chores have it. */
    void share(String name, int count, String task, Progress progress, Chores chores);

    /** Does some work unless another process is at it, and waits for none. */
    void byOne(String name, Runnable work);
}
