package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.nio.file.Path;

/** One processor's file, and how far it has been read. */
final class Log {
    final Path file;
    final int location;
    /** When each bracketed user event that is open began. */
    final Long2LongOpenHashMap brackets = new Long2LongOpenHashMap(0);

    long latest = Long.MIN_VALUE;
    boolean hasEnded;

    Log(Path file, int location) {
        this.file = file;
        this.location = location;
    }
}
