package org.commglyph.trace.work;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;

/** Spreads work over the cores. */
public final class Workers {
    private Workers() {}

    /**
     * Runs tasks in any order. After a failure, or a cancellation through {@code progress}, it starts no more, and
     * throws only when none is running: the caller may then unmap what they read. Progress is told on the calling
     * thread.
     */
    public static void forEach(int tasks, String name, Progress progress, IntConsumer task) {
        Thread caller = Thread.currentThread();
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        IntStream.range(0, Math.min(tasks, count())).parallel().forEach(worker -> {
            try {
                for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement()) {
                    if (Thread.currentThread() == caller) {
                        progress.at(name, (double) index / tasks);
                    }
                    task.accept(index);
                }
            } catch (RuntimeException | Error e) {
                next.set(tasks);
                failure.compareAndSet(null, e);
            }
        });
        Throwable first = failure.get();
        if (first instanceof Error error) {
            throw error;
        }
        if (first instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** Starts a task that touches no column, so that nobody need wait for it. */
    public static void start(Runnable task) {
        if (count() > 1) {
            ForkJoinPool.commonPool().execute(task);
        } else {
            task.run();
        }
    }

    /** The threads of the pool that the caller runs in, or else the cores. */
    public static int count() {
        return Thread.currentThread() instanceof ForkJoinWorkerThread worker
                ? worker.getPool().getParallelism()
                : Runtime.getRuntime().availableProcessors();
    }
}
