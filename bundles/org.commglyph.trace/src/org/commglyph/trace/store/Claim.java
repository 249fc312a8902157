package org.commglyph.trace.store;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.commglyph.trace.work.Progress;

/**
 * Tells other processes that this one is at work on a file, by an empty file beside it that it keeps touching. Locks
 * would not do, since other nodes may not see them. A claim only saves work: two that make one file make the same.
 */
public final class Claim implements AutoCloseable {

    private static final Duration BEAT = Duration.ofSeconds(1);

    /** One that has not been touched for so long is a dead process's. */
    private static final Duration LAPSE = BEAT.multipliedBy(10);

    private static final Duration TICK = Duration.ofMillis(20);

    private static final ScheduledExecutorService TIMER = new ScheduledThreadPoolExecutor(1, work -> {
        Thread thread = new Thread(work, "Commglyph claims");
        thread.setDaemon(true);
        return thread;
    });

    private final Path file;
    private final Optional<Future<?>> beating;

    private Claim(Path work, boolean isGranted) {
        file = fileFor(work);
        beating = isGranted
                ? Optional.of(TIMER.scheduleAtFixedRate(() -> touch(file), 0, BEAT.toMillis(), TimeUnit.MILLISECONDS))
                : Optional.empty();
    }

    /** It is not {@linkplain #isGranted granted} if another process has one. */
    public static Claim ask(Path work) {
        return new Claim(work, take(work));
    }

    /** For work that this process does in any case. Any other claim on it is probably that of its last life. */
    public static Claim insist(Path work) {
        take(work);
        return new Claim(work, true);
    }

    private static Path fileFor(Path work) {
        return Path.of(work + ".claim");
    }

    private static boolean take(Path work) {
        try {
            Files.createFile(fileFor(work));
            return true;
        } catch (FileAlreadyExistsException e) {
            // All who wait see it lapse at once, so they ask for a claim on taking it over.
            long touched = fileFor(work).toFile().lastModified();
            boolean isTaken = !isHeld(work) && take(isGone(work) ? work : Path.of(work + "." + touched));
            if (isTaken) {
                touch(fileFor(work));
            }
            return isTaken;
        } catch (IOException e) {
            // Nobody hears of it, so others may do the same work.
            return true;
        }
    }

    private static void touch(Path file) {
        file.toFile().setLastModified(System.currentTimeMillis());
    }

    private static boolean isGone(Path work) {
        return !Files.exists(fileFor(work), LinkOption.NOFOLLOW_LINKS);
    }

    public boolean isGranted() {
        return beating.isPresent();
    }

    private static boolean isHeld(Path work) {
        // Opening a file makes NFS ask for its time anew.
        try {
            Files.newByteChannel(fileFor(work)).close();
        } catch (IOException e) {
            return false;
        }
        return Math.abs(System.currentTimeMillis() - fileFor(work).toFile().lastModified()) < LAPSE.toMillis();
    }

    /** Waits until no living process has one, and returns whether one had. */
    public static boolean await(Path work, Progress progress) {
        boolean wasHeld = false;
        for (; isHeld(work); rest(progress)) {
            wasHeld = true;
        }
        return wasHeld;
    }

    /** Lets a moment pass, between two looks at what other processes do. */
    public static void rest(Progress progress) {
        progress.at("Waiting for the other tasks", 0);
        LockSupport.parkNanos(TICK.toNanos());
    }

    /**
     * Waits while another process has one. It is granted if nobody has had one, or that process has died; and not if
     * that has ended its work, well or badly.
     */
    public static Claim orAwait(Path work, Progress progress) {
        Claim claim = ask(work);
        while (!claim.isGranted()) {
            rest(progress);
            await(work, progress);
            if (isGone(work)) {
                break;
            }
            claim = ask(work);
        }
        return claim;
    }

    @Override
    public void close() {
        if (beating.filter(own -> own.cancel(false)).isPresent()) {
            file.toFile().delete();
        }
    }
}
