package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.commglyph.builder.LateMessages;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.store.PairIds;

/**
 * A log names an element by its class and its index, and never by its array. So two arrays of one class cannot be told
 * apart, and show only in that an element is constructed twice. The constructor for migration is not logged.
 */
final class Constructions {
    private Constructions() {}

    /** Counts each chare that is constructed more than once as damage. */
    static void check(Mentions mentions, Sts sts, TraceBuilder builder) {
        LateMessages late = new LateMessages(builder);
        Int2IntOpenHashMap constructions = new Int2IntOpenHashMap();
        IntSet constructors = sts.constructors();
        Long2IntOpenHashMap latest = new Long2IntOpenHashMap();
        latest.defaultReturnValue(-1);
        for (int row = 0; row < mentions.size(); row++) {
            if (!mentions.isExecution(row) || !constructors.contains(mentions.entries.get(row))) {
                continue;
            }
            int chare = late.chareOf(mentions.calls.get(row));
            int before = latest.put(PairIds.pack(mentions.locations.get(row), mentions.entries.get(row)), row);
            // A constructor that an inline call interrupts begins again with the same cause.
            boolean resumes = before >= 0
                    && late.chareOf(mentions.calls.get(before)) == chare
                    && mentions.causes.get(before) == mentions.causes.get(row);
            if (chare != Definitions.NONE && !resumes && constructions.addTo(chare, 1) == 1) {
                builder.damage()
                        .add(Damage.Kind.MERGED_ARRAYS, builder.definitions().chare(chare)::toString);
            }
        }
    }
}
