package org.commglyph.builder;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.PairIds;

/** Hashes all that a slab's steps and patterns depend on. */
final class Shapes {
    /** The paths that are known by no site, so that their tags tell their patterns apart. */
    private final BitSet siteless = new BitSet();
    /** A path's id may be another's in a later state of the trace. */
    private final long[] keysOfPaths;
    /** For a call, its location; or one number for all, if no rank has several. */
    private final IntUnaryOperator threadOf;

    Shapes(Definitions definitions, IntUnaryOperator threadOf) {
        this.threadOf = threadOf;
        IntStream.range(0, definitions.pathCount())
                .filter(path -> !definitions.siteOf(path).isKnown())
                .forEach(siteless::set);
        keysOfPaths = definitions.keysOfPaths();
    }

    /** Elsewhere it only matters which tags are equal, so those that count the iterations make no difference. */
    long of(Records matched) {
        Int2IntOpenHashMap tags = new Int2IntOpenHashMap();
        long shape = matched.size();
        for (int rank = 0; rank < matched.ranks(); rank++) {
            shape = mixed(shape, matched.first(rank), 0);
        }
        for (int row = 0, before = Calls.NONE; row < matched.size(); row++) {
            Program.Kind kind = matched.kind(row);
            int call = matched.calls.get(row);
            int path = matched.path(row);
            int place = call < 0 ? 0 : call == before ? 1 : 2 + threadOf.applyAsInt(call);
            shape = mixed(shape + keysOfPaths[path], path, place * Byte.SIZE + kind.ordinal());
            before = call;
            if (kind.hasMessage() || kind == Program.Kind.COLLECTIVE) {
                int tag = matched.tag(row);
                int number = tags.putIfAbsent(tag, tags.size() + 1);
                shape = mixed(shape, number, tag < 0 || !kind.hasMessage() || siteless.get(path) ? tag : 0);
                shape = mixed(shape, matched.peers.get(row), matched.partners.get(row));
                shape = mixed(
                        shape + matched.bytes(row),
                        matched.communicator(row),
                        matched.rounds.size() == 0 ? 0 : matched.rounds.get(row));
            }
        }
        return shape;
    }

    private static long mixed(long hash, int one, int other) {
        return HashCommon.mix(Long.rotateLeft(hash, Byte.SIZE + 1) + HashCommon.mix(PairIds.pack(one, other)));
    }
}
