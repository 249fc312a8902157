package org.commglyph.trace.work;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Some tasks, which the caller and the threads of its pool take one by one. While the caller waits for the last of
 * them, it takes the tasks that those start. A parallel stream would leave its core idle.
 */
final class Dispatch {
    /** That of the task that a thread runs. */
    private static final ThreadLocal<Optional<Dispatch>> CURRENT = ThreadLocal.withInitial(Optional::empty);

    private final Thread caller = Thread.currentThread();
    private final Optional<Dispatch> outer = CURRENT.get();
    private final Queue<Dispatch> inner = new ConcurrentLinkedQueue<>();
    private final int tasks;
    private final AtomicInteger next = new AtomicInteger();

    /** The threads that may be at a task. */
    private final AtomicInteger busy = new AtomicInteger();

    /** The earliest task that has failed, and how. Keeping them takes no memory, since that may be what is lacking. */
    private int failed = Integer.MAX_VALUE;

    private @Nullable Throwable failure;

    /** It is let go of in the end, since a pool may still hold this. */
    private volatile IntConsumer task;

    Dispatch(int tasks, IntConsumer task) {
        this.tasks = tasks;
        this.task = task;
    }

    /** Throws the failure of the earliest task, so that it does not depend on which is quicker. */
    void run(int threads) {
        Deque<ForkJoinTask<?>> offers = new ArrayDeque<>();
        outer.ifPresent(dispatch -> dispatch.inner.add(this));
        try {
            for (Optional<Dispatch> dispatch = outer; dispatch.isPresent(); dispatch = dispatch.get().outer) {
                LockSupport.unpark(dispatch.get().caller);
            }
            for (int helpers = Math.min(tasks, threads) - 1; helpers > 0; helpers--) {
                offers.push(ForkJoinTask.adapt((Runnable) this::work).fork());
            }
            work();
        } finally {
            next.set(tasks);
            awaitOthers();
            offers.forEach(ForkJoinTask::tryUnfork);
            outer.ifPresent(dispatch -> dispatch.inner.remove(this));
            task = index -> {};
        }
        rethrow();
    }

    private synchronized void fail(int index, Throwable cause) {
        next.set(tasks);
        if (index < failed) {
            failed = index;
            failure = cause;
        }
    }

    private synchronized void rethrow() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private void awaitOthers() {
        boolean isInterrupted = false;
        while (busy.get() > 0) {
            try {
                if (!helpInner()) {
                    LockSupport.park(this);
                    isInterrupted |= Thread.interrupted();
                }
            } catch (OutOfMemoryError e) {
                // The others still read what the caller would unmap.
                fail(tasks, e);
            }
        }
        if (isInterrupted) {
            caller.interrupt();
        }
    }

    /** Returns whether there was anything to do. */
    private boolean helpInner() {
        for (Dispatch dispatch : inner) {
            if (dispatch.work() || dispatch.helpInner()) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether any task was left. */
    private boolean work() {
        if (next.get() >= tasks) {
            return false;
        }
        Optional<Dispatch> before = CURRENT.get();
        CURRENT.set(Optional.of(this));
        busy.incrementAndGet();
        int index = next.getAndIncrement();
        try {
            for (; index < tasks; index = next.getAndIncrement()) {
                task.accept(index);
            }
        } catch (RuntimeException | Error e) {
            fail(index, e);
        } finally {
            busy.decrementAndGet();
            LockSupport.unpark(caller);
            CURRENT.set(before);
        }
        return true;
    }
}
