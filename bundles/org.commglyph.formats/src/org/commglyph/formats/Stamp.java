package org.commglyph.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** What tells that a file has changed. {@code modified} is in milliseconds. */
record Stamp(long bytes, long modified) {
    /** Zeros if it is missing. Not by a File, which cannot name one whose name is in another encoding. */
    static Stamp of(Path file) {
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            return new Stamp(facts.size(), facts.lastModifiedTime().toMillis());
        } catch (IOException e) {
            return new Stamp(0, 0);
        }
    }

    /** Stores hold it, so it must not depend on the JVM. */
    @Override
    public String toString() {
        return bytes + " " + modified;
    }
}
