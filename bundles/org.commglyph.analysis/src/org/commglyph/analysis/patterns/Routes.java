package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Teams;
import org.commglyph.trace.Ends;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.PairIds;
import org.eclipse.jdt.annotation.Nullable;

/** All that the name of some messages rests on, and so equal for rounds that repeat. They count from 0 here. */
final class Routes implements Ends {
    private final long[] pairs;
    /** That of all their communicators; 0 if those differ in it. */
    final int communicatorSize;

    private Routes(long[] pairs, int communicatorSize) {
        this.pairs = pairs;
        this.communicatorSize = communicatorSize;
    }

    static Routes of(int[] ids, Trace trace) {
        Messages messages = trace.messages();
        long[] pairs = new long[ids.length];
        int size = 0;
        for (int at = 0; at < ids.length; at++) {
            pairs[at] = PairIds.pack(messages.sender(ids[at]), messages.receiver(ids[at]));
            int own = trace.definitions()
                    .communicator(messages.communicator(ids[at]))
                    .size();
            size = at == 0 || own == size ? own : 0;
        }
        return new Routes(pairs, size);
    }

    /** Some of them, between their ranks' places in a team. */
    Routes within(Teams teams, int[] ids) {
        long[] places = new long[ids.length];
        Arrays.setAll(places, at -> PairIds.pack(teams.placeOf(sender(ids[at])), teams.placeOf(receiver(ids[at]))));
        return new Routes(places, 0);
    }

    int size() {
        return pairs.length;
    }

    int[] ids() {
        return IntStream.range(0, pairs.length).toArray();
    }

    @Override
    public int sender(int message) {
        return PairIds.first(pairs[message]);
    }

    @Override
    public int receiver(int message) {
        return (int) pairs[message];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Routes routes
                && communicatorSize == routes.communicatorSize
                && Arrays.equals(pairs, routes.pairs);
    }

    @Override
    public int hashCode() {
        long hash = 0;
        for (long pair : pairs) {
            hash = HashCommon.mix(hash + pair + 1);
        }
        return Long.hashCode(hash);
    }
}
