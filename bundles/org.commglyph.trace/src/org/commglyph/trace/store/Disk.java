package org.commglyph.trace.store;

import java.io.IOException;
import java.nio.file.Path;
import org.commglyph.trace.text.Words;

/** The room on the disk that holds the stores. */
public final class Disk {
    /** The disk has too little room. */
    public static final class FullException extends IOException {
        private static final long serialVersionUID = 1;

        FullException(Path folder, long bytes) {
            super(folder + ": the disk is full; at least " + Words.bytes(bytes) + " more are needed");
        }
    }

    private Disk() {}

    static void require(Path folder, long bytes) throws FullException {
        if (folder.toFile().getUsableSpace() < bytes) {
            throw new FullException(folder, bytes);
        }
    }

    /** The failure of a write, or that the disk is full if it is. */
    static IOException explain(Path folder, long bytes, IOException failure) {
        try {
            require(folder, bytes);
            return failure;
        } catch (FullException e) {
            return e;
        }
    }
}
