package org.commglyph.trace;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.commglyph.trace.store.Claim;
import org.commglyph.trace.store.Crew;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The tasks of a job, as one of them sees them. Whichever claims a chore writes its results into the annex.
 * So they need not know of each other, and may come and die at any time. What it has read lives until it is closed.
 */
public final class TaskCrew implements Crew, AutoCloseable {
    private final Annex annex;
    private final double place;
    private final Queue<StoreReader> opened = new ConcurrentLinkedQueue<>();

    /**
     * @param place from 0 up to 1, where among the chores this task begins. It thus has mostly the same ranks in each
     *     pass, and reads only their part of the store.
     */
    public TaskCrew(Annex annex, double place) {
        this.annex = annex;
        this.place = place;
    }

    @Override
    public void share(String name, int count, String task, Progress progress, Chores chores) {
        Queue<Integer> left = new ConcurrentLinkedQueue<>();
        Workers.forEach(count, task, progress, turn -> {
            int index = (turn + (int) (place * count)) % count;
            if (!read(name, index, chores)) {
                try (Claim claim = Claim.ask(annex.fileOf(endingOf(name, index)))) {
                    if (!settle(name, index, chores, claim)) {
                        left.add(index);
                    }
                }
            }
        });
        for (int index : left) {
            if (!read(name, index, chores)) {
                try (Claim claim = Claim.orAwait(annex.fileOf(endingOf(name, index)), progress.between(1, 1))) {
                    // The task that has failed at it had as much room and memory as this one.
                    require(settle(name, index, chores, claim));
                }
            }
        }
    }

    private static String endingOf(String name, int index) {
        return "chore." + name + "." + index;
    }

    /** Returns false if the chore is another's, and has no results. */
    private boolean settle(String name, int index, Chores chores, Claim claim) {
        // Another task may have finished it a moment ago.
        boolean isRead = read(name, index, chores);
        if (!isRead && claim.isGranted()) {
            chores.take(
                    index, Optional.empty(), results -> require(annex.write(endingOf(name, index), results::writeTo)));
        }
        return isRead || claim.isGranted();
    }

    private boolean read(String name, int index, Chores chores) {
        Optional<StoreReader> found = annex.open(endingOf(name, index));
        found.ifPresent(results -> {
            opened.add(results);
            chores.take(index, Optional.<Sections>of(results), again -> {});
        });
        return found.isPresent();
    }

    @Override
    public void keep(String name, BooleanSupplier writing) {
        try (Claim first = Claim.orAwait(annex.fileOf(name), Progress.NONE)) {
            require(writing.getAsBoolean());
        }
    }

    private void require(boolean isWritten) {
        if (!isWritten || !Files.exists(annex.origin())) {
            throw new UncheckedIOException(new TraceException(
                    annex.origin(),
                    isWritten ? "has been deleted" : "a task lacks the room or the memory for its results"));
        }
    }

    @Override
    public void close() {
        opened.forEach(StoreReader::close);
    }
}
