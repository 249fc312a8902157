package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Optional;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Definitions;

/**
 * A communicator, with its members as world ranks.
 *
 * @param id its id in {@link Definitions}
 * @param second the other side of an inter-communicator
 */
record Communicator(int id, Group first, Optional<Group> second) {

    /**
     * @param isSelf whether it is MPI_COMM_SELF's, whose one member the archive does not name
     * @param members none if peers are world ranks already, as in an archive that defines no groups
     * @param set the same, for a side of an inter-communicator
     */
    record Group(boolean isSelf, int[] members, IntOpenHashSet set) {
        int size() {
            return isSelf ? 1 : members.length;
        }
    }

    boolean isOnSecondSide(int rank) {
        return second.isPresent()
                && (second.get().isSelf
                        ? !first.set.contains(rank)
                        : second.get().set.contains(rank));
    }

    /** The group in which {@code rank} names its peers. */
    Group peersOf(int rank) {
        return second.isEmpty() || isOnSecondSide(rank) ? first : second.get();
    }

    /** The world rank of a peer that {@code rank} names, or {@link TraceBuilder#ANY}. */
    int worldRank(int peer, int rank) {
        Group peers = peersOf(rank);
        if (peers.isSelf) {
            return second.isEmpty() ? rank : TraceBuilder.ANY;
        }
        if (peer < 0) {
            return TraceBuilder.ANY;
        }
        return peers.members.length == 0 ? peer : peer < peers.members.length ? peers.members[peer] : TraceBuilder.ANY;
    }
}
