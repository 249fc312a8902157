package org.commglyph.formats.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** Reads tar files, compressed or not, and zip files. */
public final class Archives {
    private static final int MAX_FILES = 1 << 24;
    /** An archive may expand to this many times its size, plus {@link #ALWAYS_ALLOWED}. Traces reach about 100. */
    private static final long MAX_EXPANSION = 2000;

    private static final long ALWAYS_ALLOWED = 256L << 20;

    /** Is shown the regular files of an archive. */
    public interface Visitor {
        /** Returns whether to go on. */
        boolean visit(ArchiveEntry entry, InputStream content) throws IOException;
    }

    private Archives() {}

    public static boolean isArchive(byte[] head) {
        return TarArchiveInputStream.matches(head, head.length) || isZip(head);
    }

    private static boolean isZip(byte[] head) {
        return ZipArchiveInputStream.matches(head, head.length);
    }

    /** Links and devices are passed over. */
    public static void walk(Input input, Visitor visitor) throws IOException {
        if (isZip(Input.peek(input.stream(), Integer.BYTES))) {
            ZipArchiveInputStream zip = new ZipArchiveInputStream(input.stream());
            ZipArchiveEntry entry = zip.getNextEntry();
            while (entry != null && (entry.isDirectory() || visitor.visit(entry, zip))) {
                entry = zip.getNextEntry();
            }
        } else {
            TarArchiveInputStream tar = new TarArchiveInputStream(input.stream(), StandardCharsets.UTF_8.name());
            TarArchiveEntry entry = tar.getNextEntry();
            while (entry != null && (!isRegular(entry) || visitor.visit(entry, tar))) {
                entry = tar.getNextEntry();
            }
        }
    }

    private static boolean isRegular(TarArchiveEntry entry) {
        return entry.isFile()
                && !entry.isSymbolicLink()
                && !entry.isLink()
                && !entry.isCharacterDevice()
                && !entry.isBlockDevice()
                && !entry.isFIFO();
    }

    /** Unpacks into an empty folder, and never outside it. Returns false if the archive ends early. */
    public static boolean unpack(Path archive, Path folder, Progress progress) throws IOException {
        long limit = ALWAYS_ALLOWED + MAX_EXPANSION * Files.size(archive);
        AtomicLong bytes = new AtomicLong();
        AtomicLong files = new AtomicLong();
        byte[] buffer = new byte[1 << 16];
        try (Input input = new Input(archive)) {
            walk(input, (entry, content) -> {
                if (files.incrementAndGet() > MAX_FILES) {
                    throw new TraceException(archive, "holds more than " + Words.count(MAX_FILES, "file"));
                }
                Path file = placeFor(entry.getName(), archive, folder);
                try (OutputStream out = Files.newOutputStream(file)) {
                    for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
                        if (bytes.addAndGet(read) > limit) {
                            throw new TraceException(
                                    archive, "expands to more than " + Words.bytes(limit) + "; unpack it yourself");
                        }
                        out.write(buffer, 0, read);
                        progress.at("Unpacking", input.done());
                    }
                }
                // Only that tells when a flight recorder was dumped.
                file.toFile()
                        .setLastModified(Math.max(0, entry.getLastModifiedDate().getTime()));
                return true;
            });
            return !input.isCutShort();
        } catch (EOFException e) {
            return false;
        } catch (IOException e) {
            // Commons Compress has no exception of its own for this.
            if (String.valueOf(e.getMessage()).startsWith("Truncated")) {
                return false;
            }
            throw e;
        }
    }

    private static Path placeFor(String name, Path archive, Path folder) throws IOException {
        try {
            Path file = folder.resolve(name.replaceFirst("^/+", "")).normalize();
            if (file.startsWith(folder) && !file.equals(folder)) {
                Files.createDirectories(file.getParent());
                return file;
            }
        } catch (InvalidPathException e) {
            throw new TraceException(archive, "this system cannot name the file " + name);
        }
        throw new TraceException(archive, "the entry " + name + " points outside the archive");
    }
}
