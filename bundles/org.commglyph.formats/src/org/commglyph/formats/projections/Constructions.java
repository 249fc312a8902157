package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.commglyph.builder.Mentions;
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
    static void check(Mentions mentions, Sts sts, Definitions definitions) {
        Int2IntOpenHashMap constructions = new Int2IntOpenHashMap();
        IntSet constructors = sts.constructors();
        Long2IntOpenHashMap latest = new Long2IntOpenHashMap();
        latest.defaultReturnValue(-1);
        for (int row = 0; row < mentions.size(); row++) {
            if (!mentions.isReceive(row) || !constructors.contains(mentions.tag(row))) {
                continue;
            }
            int chare = mentions.chare(row);
            int before = latest.put(PairIds.pack(mentions.rank(row), mentions.tag(row)), row);
            // A constructor that an inline call interrupts begins again with the same cause.
            boolean resumes = before >= 0
                    && mentions.chare(before) == chare
                    && mentions.sender(before) == mentions.sender(row)
                    && mentions.link(before) == mentions.link(row);
            if (chare != Definitions.NONE && !resumes && constructions.addTo(chare, 1) == 1) {
                mentions.damage().add(Damage.Kind.MERGED_ARRAYS, definitions.chare(chare)::toString);
            }
        }
    }
}
