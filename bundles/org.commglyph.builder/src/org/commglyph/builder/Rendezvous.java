package org.commglyph.builder;

import org.commglyph.trace.Correction;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Sections;

/**
 * Of a slab's collectives, when those come who are awaited and when those leave who wait for them.
 */
final class Rendezvous {
    final Moments arrivals;
    final Moments departures;

    /** That of each collective. Those of one follow each other in time. */
    private final IntColumn communicators;

    /** Some ranks' recorded times: collective after collective, and there by rank. */
    record Moments(Buckets ranks, LongColumn times) {
        long corrected(int place, Correction correction) {
            return correction.apply(ranks.item(place), times.get(place));
        }
    }

    Rendezvous(Sections slab) {
        Sections own = slab.within("rendezvous.");
        communicators = own.ints("communicator");
        arrivals = new Moments(own.buckets("arrivals"), own.longs("arrivals.time"));
        departures = new Moments(own.buckets("departures"), own.longs("departures.time"));
    }

    int count() {
        return communicators.size();
    }

    int communicator(int collective) {
        return communicators.get(collective);
    }

    /** Whether each of so many ranks waits in it for every other. */
    boolean joins(int collective, int ranks) {
        return arrivals.ranks().size(collective) == ranks && departures.ranks().size(collective) == ranks;
    }

    /** From the last arrival to the first departure. */
    long gap(int collective, Correction correction) {
        long last = Long.MIN_VALUE;
        long first = Long.MAX_VALUE;
        for (int place = arrivals.ranks().start(collective),
                        end = arrivals.ranks().end(collective);
                place < end;
                place++) {
            last = Math.max(last, arrivals.corrected(place, correction));
        }
        for (int place = departures.ranks().start(collective),
                        end = departures.ranks().end(collective);
                place < end;
                place++) {
            first = Math.min(first, departures.corrected(place, correction));
        }
        return last == Long.MIN_VALUE || first == Long.MAX_VALUE ? ClockEvidence.OPEN : first - last;
    }
}
