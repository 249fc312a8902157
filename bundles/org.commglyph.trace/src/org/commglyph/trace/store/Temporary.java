package org.commglyph.trace.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;

/**
 * A new file that goes when this is closed, unless it has been given a name. Its permissions are those that the umask
 * and the folder give. It is locked, which tells it from one that a dead process left.
 */
public final class Temporary implements Closeable {
    /** The lock is on a byte past any content, since on Windows it keeps writers out. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    private final Path path;
    private final FileChannel channel;

    public Temporary(Path path, FileAttribute<?>... attributes) throws IOException {
        this.path = path;
        channel = FileChannel.open(
                path,
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE),
                attributes);
        try {
            channel.tryLock(LOCKED_BYTE, 1, false);
        } catch (IOException | OverlappingFileLockException e) {
            // Some parallel file systems have no locks. The file's age then speaks for it.
        }
    }

    /** One for what {@code source} holds, and so closed to the group or to others if that is. */
    static Temporary asPrivateAs(Path source, Path path) throws IOException {
        if (!source.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return new Temporary(path);
        }
        Set<PosixFilePermission> readers = Files.getPosixFilePermissions(source);
        String others = readers.contains(PosixFilePermission.OTHERS_READ) ? "rw-" : "---";
        String group = readers.contains(PosixFilePermission.GROUP_READ) ? "rw-" : others;
        return new Temporary(
                path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-" + group + others)));
    }

    /** A name that no other process will choose: the prefix, digits and ".tmp". */
    public static String name(String prefix) {
        return prefix + Long.toUnsignedString(UUID.randomUUID().getMostSignificantBits()) + ".tmp";
    }

    /** Whether a living process is known to have such a file. */
    public static boolean isHeld(Path file) {
        try (FileChannel probe = FileChannel.open(file)) {
            return probe.tryLock(LOCKED_BYTE, 1, true) == null;
        } catch (OverlappingFileLockException e) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    public Path path() {
        return path;
    }

    public FileChannel channel() {
        return channel;
    }

    /** Replaces a file of the same folder, which is then old or new but whole, even after a loss of power. */
    public void become(Path file) throws IOException {
        // One that is itself temporary need not outlive a crash.
        boolean lasts = !file.toString().endsWith(".tmp");
        if (lasts) {
            channel.force(true);
        }
        Files.move(path, file, StandardCopyOption.ATOMIC_MOVE);
        if (lasts) {
            try (FileChannel folder = FileChannel.open(file.toAbsolutePath().getParent())) {
                folder.force(true);
            } catch (IOException e) {
                // Windows opens no folder, nor may every user. A crash may then bring back the old file.
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(path);
    }
}
