package org.commglyph.builder;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.commglyph.trace.Correction;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The tightest of the slabs' {@link ClockEvidence}. A bound leads from a time of one node to a later time of another. A
 * node is a rank, or a collective whose own time is 0, so that its bounds are not those of all pairs.
 */
final class ClockBounds {
    /** Of the collectives of a communicator, the tightest in each of so many parts of the run is kept. */
    private static final int PARTS = 256;

    /** Those between the same two ranks lie side by side, in the order of time. */
    final Rows rows;

    private final LongColumn gaps;

    private final List<ClockEvidence> slabs;
    private final int ranks;
    private final Scratch scratch;
    private int nodes;

    /** @param moments where in the run each lies, by the corrected clocks */
    record Rows(
            IntColumn earlier, LongColumn earlierTimes, IntColumn later, LongColumn laterTimes, LongColumn moments) {
        Rows(Kept kept) {
            this(
                    kept.ints("earlier"),
                    kept.longs("earlierTime"),
                    kept.ints("later"),
                    kept.longs("laterTime"),
                    kept.longs("moment"));
        }

        private void add(int from, long fromTime, int to, long toTime, long moment) {
            earlier.add(from);
            earlierTimes.add(fromTime);
            later.add(to);
            laterTimes.add(toTime);
            moments.add(moment);
        }

        private void addAll(Rows more) {
            earlier.addAll(more.earlier);
            earlierTimes.addAll(more.earlierTimes);
            later.addAll(more.later);
            laterTimes.addAll(more.laterTimes);
            moments.addAll(more.moments);
        }
    }

    /** None so far. */
    ClockBounds(List<ClockEvidence> slabs, int ranks, Scratch scratch) {
        this.slabs = slabs;
        this.ranks = ranks;
        this.scratch = scratch;
        rows = new Rows(new Kept(scratch));
        gaps = scratch.longs();
        nodes = ranks;
    }

    int ranks() {
        return ranks;
    }

    int nodes() {
        return nodes;
    }

    int size() {
        return rows.earlier.size();
    }

    /** The time from a bound's earlier end to its later, as last measured. It should not be negative. */
    long gap(int bound) {
        return gaps.get(bound);
    }

    /** Takes the gaps of corrected times, and returns by up to how much those miss the bounds. */
    long measure(Correction correction) {
        IntColumn earlier = rows.earlier;
        IntColumn later = rows.later;
        gaps.lengthen(size() - gaps.size());
        Workers.inRanges(size(), Workers.ROWS, (first, end) -> {
            for (int bound = first; bound < end; bound++) {
                gaps.set(
                        bound,
                        timeOf(later.get(bound), rows.laterTimes.get(bound), correction)
                                - timeOf(earlier.get(bound), rows.earlierTimes.get(bound), correction));
            }
        });
        long worst = 0;
        long[] lastStarts = new long[nodes];
        long[] firstEnds = new long[nodes];
        Arrays.fill(lastStarts, Long.MIN_VALUE);
        Arrays.fill(firstEnds, Long.MAX_VALUE);
        for (int bound = 0; bound < size(); bound++) {
            long gap = gap(bound);
            if (later.get(bound) >= ranks) {
                lastStarts[later.get(bound)] = Math.max(lastStarts[later.get(bound)], -gap);
            } else if (earlier.get(bound) >= ranks) {
                firstEnds[earlier.get(bound)] = Math.min(firstEnds[earlier.get(bound)], gap);
            } else {
                worst = Math.max(worst, -gap);
            }
        }
        return IntStream.range(ranks, nodes)
                .mapToLong(node -> lastStarts[node] - firstEnds[node])
                .reduce(worst, Math::max);
    }

    private long timeOf(int node, long recorded, Correction correction) {
        return node < ranks ? correction.apply(node, recorded) : 0;
    }

    /**
     * Which bounds to keep: the tightest of each two ranks in each of some parts of the run.
     *
     * @param reach only if their gaps are smaller
     */
    record Choice(boolean trustsInference, int parts, long reach) {}

    /** Adds to the bounds so far, and then {@linkplain #measure measures} all. */
    long gather(Correction correction, Choice choice, Kept pass, Progress progress) {
        try (Scratch room = scratch.temporary()) {
            Kept chores = pass.aside(room);
            chores.inRanges("messages", ranks, Synchroniser.TASK, progress, (first, end, own) -> {
                        Rows found = new Rows(own);
                        for (int rank = first; own.isNew() && rank < end; rank++) {
                            addTightestTo(rank, correction, choice, found);
                        }
                        return found;
                    })
                    .forEach(rows::addAll);
            gatherCollectives(correction, choice.reach, chores);
        }
        return measure(correction);
    }

    private void addTightestTo(int rank, Correction correction, Choice choice, Rows found) {
        Long2IntOpenHashMap places = new Long2IntOpenHashMap();
        // Each is a slab's index, packed with its message.
        LongArrayList tightest = new LongArrayList();
        LongArrayList gaps = new LongArrayList();
        long actions = 0;
        for (ClockEvidence slab : slabs) {
            actions += slab.first(rank + 1) - slab.first(rank);
        }
        long passed = 0;
        for (int index = 0; index < slabs.size(); index++) {
            ClockEvidence slab = slabs.get(index);
            for (int action = slab.first(rank), end = slab.first(rank + 1); action < end; action++, passed++) {
                int message = slab.receivedBy(action);
                long gap = message != Messages.NONE && (choice.trustsInference || slab.isRecorded(message))
                        ? slab.gap(message, correction)
                        : ClockEvidence.OPEN;
                if (gap < choice.reach) {
                    long key = PairIds.pack(slab.senders.get(message), (int) (passed * choice.parts / actions));
                    int place = places.getOrDefault(key, gaps.size());
                    if (place == gaps.size()) {
                        places.put(key, place);
                        gaps.add(gap);
                        tightest.add(PairIds.pack(index, message));
                    } else if (gap < gaps.getLong(place)) {
                        gaps.set(place, gap);
                        tightest.set(place, PairIds.pack(index, message));
                    }
                }
            }
        }
        long[] keys = places.keySet().toLongArray();
        Arrays.sort(keys);
        for (long key : keys) {
            ClockEvidence slab = slabs.get(PairIds.first(tightest.getLong(places.get(key))));
            int message = (int) tightest.getLong(places.get(key));
            long time = slab.receiveTimes.get(message);
            found.add(PairIds.first(key), slab.sendTimes.get(message), rank, time, correction.apply(rank, time));
        }
    }

    /** How far the choice has come among one communicator's collectives, and the tightest of the part so far. */
    private static final class Tightest {
        int count;
        int passed;
        long gap = ClockEvidence.OPEN;
        int slab;
        int collective;
    }

    private void gatherCollectives(Correction correction, long reach, Kept chores) {
        List<LongColumn> gaps = new ArrayList<>();
        chores.inRanges(
                        "collectives",
                        slabs.size(),
                        "",
                        Progress.NONE,
                        (first, end, own) -> IntStream.range(first, end)
                                .mapToObj(index ->
                                        gapsOf(slabs.get(index).collectives, correction, own.within("" + index)))
                                .toList())
                .forEach(gaps::addAll);
        Map<Integer, Tightest> ofCommunicator = new HashMap<>();
        for (ClockEvidence slab : slabs) {
            for (int each = 0; each < slab.collectives.count(); each++) {
                ofCommunicator.computeIfAbsent(slab.collectives.communicator(each), any -> new Tightest()).count++;
            }
        }
        for (int index = 0; index < slabs.size(); index++) {
            for (int each = 0; each < gaps.get(index).size(); each++) {
                Tightest best = Objects.requireNonNull(
                        ofCommunicator.get(slabs.get(index).collectives.communicator(each)));
                if (gaps.get(index).get(each) < best.gap) {
                    best.gap = gaps.get(index).get(each);
                    best.slab = index;
                    best.collective = each;
                }
                boolean endsPart = ++best.passed % (1 + best.count / PARTS) == 0 || best.passed == best.count;
                if (endsPart && best.gap < reach) {
                    addCollective(slabs.get(best.slab).collectives, best.collective, correction);
                    best.gap = ClockEvidence.OPEN;
                }
            }
        }
    }

    private static LongColumn gapsOf(Rendezvous all, Correction correction, Kept kept) {
        LongColumn gaps = kept.longs("gaps");
        for (int each = 0; kept.isNew() && each < all.count(); each++) {
            gaps.add(all.gap(each, correction));
        }
        return gaps;
    }

    private void addCollective(Rendezvous all, int collective, Correction correction) {
        Rendezvous.Moments in = all.arrivals;
        Rendezvous.Moments out = all.departures;
        long moment = out.corrected(out.ranks().start(collective), correction);
        for (int place = in.ranks().start(collective); place < in.ranks().end(collective); place++) {
            rows.add(in.ranks().item(place), in.times().get(place), nodes, 0, moment);
        }
        for (int place = out.ranks().start(collective); place < out.ranks().end(collective); place++) {
            rows.add(nodes, 0, out.ranks().item(place), out.times().get(place), moment);
        }
        nodes++;
    }
}
