package org.commglyph.trace.store;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** The processes that run one analysis side by side. One of them does each chore, and the others read its results. */
public interface Crew {

    /** A process that does all chores itself. */
    Crew ALONE = new Crew() {
        @Override
        public void share(String name, int count, String task, Progress progress, Chores chores) {
            Workers.forEach(count, task, progress, index -> chores.take(index, Optional.empty(), results -> {}));
        }

        @Override
        public void keep(String name, BooleanSupplier writing) {
            writing.getAsBoolean();
        }
    };

    /** Some chores that do not depend on each other. */
    interface Chores {
        /** Does one, unless it is given what another process has {@code found} of it. {@code sink} gets its results. */
        void take(int index, Optional<Sections> found, Consumer<Kept> sink);
    }

    /** Takes each chore once, on any thread. Their name is the same in all processes, and no other chores have it. */
    void share(String name, int count, String task, Progress progress, Chores chores);

    /**
     * Has one process see to the file with the results, and the others after that. {@code writing} returns whether that
     * is there. It is all that a task works for, while a process that is alone can do without.
     */
    void keep(String name, BooleanSupplier writing);
}
