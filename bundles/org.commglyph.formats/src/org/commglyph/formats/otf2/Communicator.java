package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import org.commglyph.trace.build.TraceBuilder;

/**
 * A communicator, with its members as world ranks.
 *
 * @param id its id in {@link Definitions}
 * @param members none if peers are world ranks already, as in an archive that defines no groups
 * @param remote the other side of an intercommunicator; else none
 * @param local the ranks in {@code members}, for an intercommunicator
 */
record Communicator(int id, boolean isSelf, int[] members, int[] remote, IntOpenHashSet local) {
    /** The world rank of a peer that {@code rank} names, or {@link TraceBuilder#ANY}. */
    int worldRank(int peer, int rank) {
        int[] peers = local.contains(rank) ? remote : members;
        if (isSelf) {
            return rank;
        }
        if (peer < 0) {
            return TraceBuilder.ANY;
        }
        return peers.length == 0 ? peer : peer < peers.length ? peers[peer] : TraceBuilder.ANY;
    }
}
