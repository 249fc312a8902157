package org.commglyph.trace;

import java.util.List;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Sections;

/** The machine's nodes on which the ranks ran, as far as the trace names them. */
public final class Nodes {
    /** The node of a rank of which the trace does not say. Its name is empty. */
    public static final int UNKNOWN = 0;

    private final List<String> names;
    /** Reaches only as far as the last rank that has a node. */
    private final IntColumn ofRank;

    Nodes(Sections store) {
        ofRank = store.ints("ranks.node");
        names = store.list("nodes.names", String.class);
    }

    public boolean areKnown() {
        return names.size() > 1;
    }

    public int of(int rank) {
        return rank < ofRank.size() ? ofRank.get(rank) : UNKNOWN;
    }

    public String name(int node) {
        return names.get(node);
    }
}
