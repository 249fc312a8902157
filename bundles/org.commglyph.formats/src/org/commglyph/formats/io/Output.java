package org.commglyph.formats.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.commglyph.trace.store.Temporary;
import org.commglyph.trace.text.TraceException;

/** Writes a file whole or not at all. */
public final class Output {
    /** Writes the file's bytes. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Output() {}

    /** Refuses a file that cannot be written, or that is an input: those are never changed. */
    public static void check(Path output, List<Path> inputs) throws IOException {
        targetOf(output);
        for (Path own : inputs) {
            if (Files.exists(own) && Files.exists(output) && Files.isSameFile(own, output)) {
                throw new TraceException(output, "is a file of the trace itself");
            }
        }
    }

    /** Refuses a file that cannot be written, and else returns the one that a link leads to. */
    private static Path targetOf(Path file) throws IOException {
        boolean exists = Files.exists(file, LinkOption.NOFOLLOW_LINKS);
        if (exists && !Files.isRegularFile(file) || file.toString().equals("-")) {
            throw new TraceException(file, "not a regular file; the output cannot go to a folder, a device or a pipe");
        }
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        Path folder = target.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new TraceException(file, "its folder does not exist");
        }
        return target;
    }

    /**
     * If writing fails, a file of that name stays as it was. A link is followed, and only a regular file replaced, by
     * one with the same permissions.
     */
    public static void replace(Path file, Content content) throws IOException {
        Path target = targetOf(file);
        try (Temporary temporary = new Temporary(target.resolveSibling(Temporary.name(".commglyph-")))) {
            // No cache looks after this folder, so an interrupt must leave nothing in it.
            temporary.path().toFile().deleteOnExit();
            if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(target);
                if (!permissions.equals(Files.getPosixFilePermissions(temporary.path()))) {
                    Files.setPosixFilePermissions(temporary.path(), permissions);
                }
            }
            try (OutputStream out = new BufferedOutputStream(
                    CloseShieldOutputStream.wrap(Channels.newOutputStream(temporary.channel())))) {
                content.writeTo(out);
            }
            temporary.become(target);
        } catch (AccessDeniedException e) {
            throw new TraceException(file, "permission denied");
        } catch (IOException e) {
            throw new TraceException(
                    file,
                    String.valueOf(e instanceof FileSystemException failure ? failure.getReason() : e.getMessage()));
        }
    }
}
