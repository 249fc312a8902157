package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.commglyph.builder.DamageLog;
import org.commglyph.trace.work.Progress;
import org.eclipse.jdt.annotation.Nullable;

/** LOCATION.def: how a location's ids map to the global ones, and how its clock differs. */
final class LocalDefinitions {
    /** The kinds of mapping table that we use. */
    static final int REGION = 3;

    static final int METRIC = 5;
    static final int COMM = 6;
    static final int RMA_WINDOW = 8;
    static final int CODE_LOCATION = 9;
    static final int CALLING_CONTEXT = 10;

    private static final int MAPPING_TABLE = 5;
    private static final int CLOCK_OFFSET = 6;

    private final @Nullable Int2IntOpenHashMap[] tables = new Int2IntOpenHashMap[CALLING_CONTEXT + 1];
    private final LongArrayList times = new LongArrayList();
    private final LongArrayList offsets = new LongArrayList();
    private int segment;

    static LocalDefinitions read(Anchor anchor, long location, RecordStream in, DamageLog damage) throws IOException {
        LocalDefinitions local = new LocalDefinitions();
        Path file = anchor.file(location, ".def");
        if (Files.exists(file)) {
            in.read(file, anchor.definitionChunk(), damage, Progress.NONE, record -> local.decode(record, in));
        }
        return local;
    }

    private void decode(int record, RecordStream in) throws IOException {
        int end = in.recordEnd();
        if (record == MAPPING_TABLE) {
            decodeTable(in, end);
        } else if (record == CLOCK_OFFSET) {
            long time = in.fixed(Long.BYTES);
            long offset = in.packed();
            if (times.isEmpty() || time > times.getLong(times.size() - 1)) {
                times.add(time);
                offsets.add(offset);
            }
        }
        in.seek(end);
    }

    private void decodeTable(RecordStream in, int end) throws IOException {
        int kind = in.u8();
        int count = in.count(end);
        boolean sparse = in.u8() != 0;
        if (kind >= REGION && kind <= CALLING_CONTEXT) {
            Int2IntOpenHashMap table = new Int2IntOpenHashMap(count);
            for (int index = 0; index < count; index++) {
                table.put(sparse ? in.id() : index, in.id());
            }
            tables[kind] = table;
        }
    }

    int global(int kind, int id) {
        Int2IntOpenHashMap table = tables[kind];
        return table == null ? id : table.getOrDefault(id, id);
    }

    /** Interpolates the clock's offset, and extends the outer segments. Ticks must come in order. */
    long corrected(long tick) {
        if (times.size() < 2) {
            return tick;
        }
        while (segment + 2 < times.size() && tick > times.getLong(segment + 1)) {
            segment++;
        }
        long offset = offsets.getLong(segment);
        double slope = (double) (offsets.getLong(segment + 1) - offset)
                / (times.getLong(segment + 1) - times.getLong(segment));
        return tick + offset + (long) Math.rint(slope * (tick - times.getLong(segment)));
    }
}
