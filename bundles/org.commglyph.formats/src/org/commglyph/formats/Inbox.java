package org.commglyph.formats;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * How the command hands its arguments to the IDE that has a workspace: as a file in a folder of that workspace. Only
 * its owner can read the file, and the IDE takes only those of its own user.
 */
public record Inbox(Path workspace) {
    /** The beginnings of arguments, which are also those of an IDE's start. A path follows. */
    public static final String OPEN = "--commglyph-open=";

    public static final String SOURCE = "--commglyph-source=";

    private static final String ENDING = ".request";
    /** No path has this. */
    private static final String SEPARATOR = "\0";

    private static final long POLL_NANOS = 20_000_000;

    private Path folder() throws IOException {
        Path folder = Files.createDirectories(workspace.resolve(".metadata").resolve(".commglyph-inbox"));
        Stores.closeToOthers(folder);
        return folder;
    }

    /** Whether another process holds Eclipse's lock on the workspace. The IDE must not ask: it would lose its lock. */
    public boolean isInUse() throws IOException {
        try (FileChannel lock =
                FileChannel.open(workspace.resolve(".metadata").resolve(".lock"), StandardOpenOption.READ)) {
            return lock.tryLock(0, 1, true) == null;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Returns whether the arguments were taken in time. If not, they are withdrawn. */
    public boolean send(List<String> arguments, Duration patience) throws IOException {
        Path draft = Files.writeString(Files.createTempFile(folder(), "", ".tmp"), String.join(SEPARATOR, arguments));
        Path request = Files.move(draft, Path.of(draft + ENDING), StandardCopyOption.ATOMIC_MOVE);
        request.toFile().deleteOnExit();
        long end = System.nanoTime() + patience.toNanos();
        while (Files.exists(request) && System.nanoTime() - end < 0) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        return !Files.deleteIfExists(request);
    }

    /** Passes on what is there and what comes, until the thread is interrupted. */
    public void serve(Consumer<List<String>> receiver) throws IOException, InterruptedException {
        Path folder = folder();
        Path probe = Files.createTempFile(folder, "", ".tmp");
        UserPrincipal user = Files.getOwner(probe);
        Files.delete(probe);
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            WatchKey key = folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            do {
                try (DirectoryStream<Path> requests = Files.newDirectoryStream(folder, "*" + ENDING)) {
                    for (Path request : requests) {
                        take(request, user, receiver);
                    }
                }
                watcher.take().pollEvents();
            } while (key.reset());
        }
    }

    private static void take(Path request, UserPrincipal user, Consumer<List<String>> receiver) throws IOException {
        try {
            if (Files.isRegularFile(request, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(request, LinkOption.NOFOLLOW_LINKS).equals(user)) {
                String text = Files.readString(request);
                Files.delete(request);
                receiver.accept(Stream.of(text.split(SEPARATOR))
                        .filter(argument -> !argument.isEmpty())
                        .toList());
            }
        } catch (NoSuchFileException e) {
            // It was withdrawn.
        }
    }
}
