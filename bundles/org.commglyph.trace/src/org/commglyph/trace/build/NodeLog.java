package org.commglyph.trace.build;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import org.commglyph.trace.Interned;
import org.commglyph.trace.store.StoreWriter;

/** Collects on which node each rank ran. */
public final class NodeLog {
    private final Interned<String> names = new Interned<>("");
    private final IntArrayList ofRank = new IntArrayList();

    /** The rank has been declared. */
    public void place(int rank, String node) {
        ofRank.size(Math.max(ofRank.size(), rank + 1));
        ofRank.set(rank, names.idOf(node));
    }

    void writeTo(StoreWriter store) throws IOException {
        store.ints("ranks.node", ofRank.size(), ofRank::getInt);
        store.texts("nodes", names.values());
    }
}
