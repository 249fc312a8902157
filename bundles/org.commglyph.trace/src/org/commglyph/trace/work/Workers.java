package org.commglyph.trace.work;

import it.unimi.dsi.fastutil.ints.IntIntBiConsumer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Spreads work over the cores. */
public final class Workers {
    /** So many rows of a table are worth a task. */
    public static final int ROWS = 1 << 16;

    /** So many tasks keep all cores busy, whatever their number. */
    public static final int TASKS = 64;

    /** The tasks of a pass have at most so many sums on the heap together. */
    private static final int MOST_SUMS = 1 << 23;

    /** Takes the things from one up to another. */
    public interface OfRange<T> {
        T apply(int first, int end);
    }

    private Workers() {}

    /**
     * Runs tasks in any order. After a failure, or a cancellation through {@code progress}, it starts no more, and
     * throws only when none is running: the caller may then unmap what they read. Progress is told on the calling
     * thread.
     */
    public static void forEach(int tasks, String name, Progress progress, IntConsumer task) {
        if (tasks == 1) {
            progress.at(name, 0);
            task.accept(0);
            return;
        }
        Thread caller = Thread.currentThread();
        new Dispatch(tasks, index -> {
                    if (Thread.currentThread() == caller) {
                        progress.at(name, (double) index / tasks);
                    }
                    task.accept(index);
                })
                .run(count());
    }

    /** The threads of the pool that the caller runs in, or else the cores. */
    public static int count() {
        return Thread.currentThread() instanceof ForkJoinWorkerThread worker
                ? worker.getPool().getParallelism()
                : Runtime.getRuntime().availableProcessors();
    }

    /** The same with no progress. */
    public static void forEach(int tasks, IntConsumer task) {
        forEach(tasks, "", Progress.NONE, task);
    }

    /** Gives each task a range of some things: from one up to another, and at most {@code length}. */
    public static void inRanges(int things, int length, IntIntBiConsumer task) {
        forEach(
                (int) ((things + length - 1L) / length),
                index -> task.accept(index * length, (int) Math.min(things, (index + 1L) * length)));
    }

    /** The results of some tasks, in their order. */
    public static <T> List<T> map(int tasks, String name, Progress progress, IntFunction<T> task) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(tasks);
        forEach(tasks, name, progress, index -> results.set(index, task.apply(index)));
        return IntStream.range(0, tasks).mapToObj(results::get).toList();
    }

    /**
     * Each task's own progress. It tells only on the thread that asks for this, as its share of all tasks. Once that
     * has been cancelled, so are the others.
     */
    public static IntFunction<Progress> sharesOf(Progress progress, int tasks) {
        Thread caller = Thread.currentThread();
        AtomicBoolean isCancelled = new AtomicBoolean();
        return index -> (task, done) -> {
            try {
                if (Thread.currentThread() == caller) {
                    progress.of(index, tasks).at(task, done);
                } else if (isCancelled.get()) {
                    throw new CancellationException();
                }
            } catch (CancellationException e) {
                isCancelled.set(true);
                throw e;
            }
        };
    }

    /** The results of two tasks that run side by side. */
    public record Both<A, B>(A first, B second) {}

    public static <A, B> Both<A, B> both(Progress progress, Function<Progress, A> first, Function<Progress, B> second) {
        AtomicReference<Optional<A>> one = new AtomicReference<>(Optional.empty());
        AtomicReference<Optional<B>> other = new AtomicReference<>(Optional.empty());
        IntFunction<Progress> shares = sharesOf(progress, 2);
        forEach(2, task -> {
            if (task == 0) {
                one.set(Optional.of(first.apply(shares.apply(task))));
            } else {
                other.set(Optional.of(second.apply(shares.apply(task))));
            }
        });
        return new Both<>(one.get().orElseThrow(), other.get().orElseThrow());
    }

    /** Into how many tasks a pass over some rows is divided, if each has so many sums of its own. */
    public static int tasksFor(int rows, long sums) {
        return (int) Math.max(1, Math.min(TASKS, Math.min(rows, MOST_SUMS) / (1 + sums)));
    }

    /** How many of so many ranks one task takes. */
    public static int ranksFor(int ranks) {
        return 1 + ranks / TASKS;
    }

    /** The results of some tasks that each take a range of ranks or locations, in their order. */
    public static <T> List<T> mapRanges(int things, String name, Progress progress, OfRange<T> task) {
        int length = ranksFor(things);
        return map(
                (things + length - 1) / length,
                name,
                progress,
                index -> task.apply(index * length, Math.min(things, (index + 1) * length)));
    }

    /** Gives a task each of some ranks or locations. One thread has a range of them. */
    public static void forRanks(int ranks, String name, Progress progress, IntConsumer task) {
        int length = ranksFor(ranks);
        forEach((ranks + length - 1) / length, name, progress, index -> {
            for (int rank = index * length; rank < Math.min(ranks, (index + 1) * length); rank++) {
                task.accept(rank);
            }
        });
    }
}
