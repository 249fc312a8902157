package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Optional;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Topology;
import org.commglyph.trace.store.Sink;

/**
 * Collects where each rank ran: on which node, and at which place of the program's topology or of its framework's
 * layout.
 */
public final class NodeLog {
    private final Interned<String> names = new Interned<>("");
    private final IntArrayList ofRank = new IntArrayList();
    private Optional<Topology> topology = Optional.empty();
    private Optional<Declared> declared = Optional.empty();

    /** The rank has been declared. */
    public void place(int rank, String node) {
        while (ofRank.size() <= rank) {
            ofRank.add(0);
        }
        ofRank.set(rank, names.idOf(node));
    }

    public void arrange(Topology ofAllRanks) {
        topology = Optional.of(ofAllRanks);
    }

    public void declare(Declared ofRun) {
        declared = Optional.of(ofRun);
    }

    void writeTo(Sink store) {
        store.ints("ranks.node", ofRank.size(), ofRank::getInt);
        store.put("nodes.names", names.values());
        topology.ifPresent(known -> store.put("topology", known));
        declared.ifPresent(known -> store.put("declared", known));
    }
}
