package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.commglyph.trace.work.Workers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WorkersTest {
    private static void onCores(int cores, Runnable work) throws InterruptedException, ExecutionException {
        ForkJoinPool pool = new ForkJoinPool(cores);
        try {
            pool.submit(work).get();
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void nestedTasksRunOnceEach() throws InterruptedException, ExecutionException {
        for (int cores : List.of(1, 2, 7)) {
            AtomicIntegerArray runs = new AtomicIntegerArray(20 * 20 * 20);
            onCores(
                    cores,
                    () -> Workers.forEach(
                            20,
                            outer -> Workers.forEach(
                                    20,
                                    middle -> Workers.forEach(
                                            20, inner -> runs.incrementAndGet(400 * outer + 20 * middle + inner)))));
            assertEquals(
                    List.of(1),
                    IntStream.range(0, runs.length())
                            .map(runs::get)
                            .distinct()
                            .boxed()
                            .toList());
        }
    }

    /** Two tasks that wait for each other end only on two threads. */
    @Test
    void aCallerThatWaitsHelpsTheTaskThatItWaitsFor() throws InterruptedException, ExecutionException {
        Phaser both = new Phaser(2);
        onCores(2, () -> {
            Thread caller = Thread.currentThread();
            Workers.forEach(2, outer -> {
                both.arriveAndAwaitAdvance();
                if (Thread.currentThread() != caller) {
                    Workers.forEach(2, inner -> both.arriveAndAwaitAdvance());
                }
            });
        });
        assertEquals(2, both.getPhase());
    }

    @Test
    void theEarliestFailureIsThrownOnceNoTaskRuns() throws InterruptedException, ExecutionException {
        AtomicInteger running = new AtomicInteger();
        Phaser all = new Phaser(3);
        onCores(3, () -> {
            RuntimeException failure = assertThrows(
                    IllegalStateException.class,
                    () -> Workers.forEach(100, task -> {
                        running.incrementAndGet();
                        all.arriveAndAwaitAdvance();
                        running.decrementAndGet();
                        throw new IllegalStateException("task " + task);
                    }));
            assertEquals("task 0", failure.getMessage());
            assertEquals(0, running.get());
        });
    }
}
