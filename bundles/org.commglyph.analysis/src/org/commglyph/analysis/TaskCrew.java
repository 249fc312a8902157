package org.commglyph.analysis;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Claim;
import org.commglyph.trace.store.Crew;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The tasks of a job, as one of them sees them. Whichever claims a chore writes its results beside the trace's store.
 * So they need not know of each other, and may come and die at any time. What it has read lives until it is closed.
 */
public final class TaskCrew implements Crew, AutoCloseable {
    private final Trace trace;
    private final double place;
    private final Queue<StoreReader> opened = new ConcurrentLinkedQueue<>();

    /**
     * @param place from 0 up to 1, where among the chores this task begins. It thus has mostly the same ranks in each
     *     pass, and reads only their part of the store.
     */
    public TaskCrew(Trace trace, double place) {
        this.trace = trace;
        this.place = place;
    }

    @Override
    public void share(String name, int count, String task, Progress progress, Chores chores) {
        Queue<Integer> left = new ConcurrentLinkedQueue<>();
        Workers.forEach(count, task, progress, turn -> {
            int index = (turn + (int) (place * count)) % count;
            if (!attempt(endingOf(name, index), index, chores)) {
                left.add(index);
            }
        });
        for (int index : left) {
            while (!attempt(endingOf(name, index), index, chores)) {
                Claim.await(trace.fileBeside(endingOf(name, index)), progress.between(1, 1));
            }
        }
    }

    private static String endingOf(String name, int index) {
        return "chore." + name + "." + index;
    }

    /** Returns false if another task is at it. */
    private boolean attempt(String ending, int index, Chores chores) {
        if (read(ending, index, chores)) {
            return true;
        }
        try (Claim claim = new Claim(trace.fileBeside(ending))) {
            // Another may have finished it a moment ago.
            if (claim.isGranted() && !read(ending, index, chores)) {
                trace.writeBeside(ending, chores.take(index, Optional.empty())::writeTo);
            }
            return claim.isGranted();
        }
    }

    private boolean read(String ending, int index, Chores chores) {
        Optional<StoreReader> found = trace.openBeside(ending);
        found.ifPresent(results -> {
            opened.add(results);
            chores.take(index, Optional.<Sections>of(results));
        });
        return found.isPresent();
    }

    @Override
    public void byOne(String name, Runnable work) {
        try (Claim claim = new Claim(trace.fileBeside(name))) {
            if (claim.isGranted()) {
                work.run();
            }
        }
    }

    @Override
    public void close() {
        opened.forEach(StoreReader::close);
    }
}
