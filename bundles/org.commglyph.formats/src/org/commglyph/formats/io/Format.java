package org.commglyph.formats.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.work.Progress;

/** A trace format: how to recognise it and how to decode it. */
public interface Format {
    /** The name in JSON, such as "otf2". */
    String id();

    /** Whether a file that begins so is the one that stands for a trace. */
    boolean isEntry(Head head);

    /** Whether an empty file stands for a trace, as one that the tracer fills only at the end may. */
    default boolean isEmptyEntry(Path file) throws IOException {
        return false;
    }

    /** If a file is named like one of those that each rank writes, the extension of the entry that it needs. */
    default Optional<String> entryOfPiece(Path file) {
        return Optional.empty();
    }

    /** Whether the entry file is all of a trace. */
    default boolean isOneFile() {
        return true;
    }

    /** Whether a trace is a folder, with a file for each rank. Any of those may stand for it too. */
    default boolean isFolder() {
        return false;
    }

    /** Where the entry file may be, if {@code file} is another file of a trace in this format. */
    default List<Path> entriesNear(Path file) {
        return List.of();
    }

    /** All files of the trace. When one changes, the store is rebuilt. */
    default List<Path> files(Path entry) throws IOException {
        return List.of(entry);
    }

    default boolean statesTimeUnit() {
        return true;
    }

    /** {@code unit} is the user's choice, for a format that states none. */
    void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException;

    /**
     * Reads so many bytes of each file, if the format allows, and tells the builder up to when all ranks are then
     * known. Returns whether there is such a time.
     */
    default boolean readBeginning(
            Path entry, Optional<TimeUnit> unit, long bytes, TraceBuilder builder, Progress progress)
            throws IOException {
        return false;
    }
}
