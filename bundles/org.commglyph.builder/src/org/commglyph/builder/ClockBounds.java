package org.commglyph.builder;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.commglyph.trace.Correction;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.IntColumn;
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

    final IntColumn earlier;
    final IntColumn later;
    private final LongColumn earlierTimes;
    private final LongColumn laterTimes;
    private final LongColumn gaps;

    private final List<ClockEvidence> slabs;
    private final int ranks;
    private final Scratch scratch;
    private int nodes;

    /** Where in the run each bound lies, by the corrected clocks. */
    final LongColumn moments;

    /** None so far. */
    ClockBounds(List<ClockEvidence> slabs, int ranks, Scratch scratch) {
        this.slabs = slabs;
        this.ranks = ranks;
        this.scratch = scratch;
        earlier = scratch.ints();
        later = scratch.ints();
        earlierTimes = scratch.longs();
        laterTimes = scratch.longs();
        moments = scratch.longs();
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
        return earlier.size();
    }

    /** The time from a bound's earlier end to its later, as last measured. It should not be negative. */
    long gap(int bound) {
        return gaps.get(bound);
    }

    /** Takes the gaps of corrected times, and returns by up to how much those miss the bounds. */
    long measure(Correction correction) {
        gaps.lengthen(size() - gaps.size());
        Workers.inRanges(size(), Workers.ROWS, (first, end) -> {
            for (int bound = first; bound < end; bound++) {
                gaps.set(
                        bound,
                        timeOf(later.get(bound), laterTimes.get(bound), correction)
                                - timeOf(earlier.get(bound), earlierTimes.get(bound), correction));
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
    long gather(Correction correction, Choice choice, Progress progress) {
        try (Scratch room = scratch.temporary()) {
            for (LongColumn some : Workers.mapRanges(ranks, Synchroniser.TASK, progress, (first, end) -> {
                LongColumn found = room.longs();
                IntStream.range(first, end)
                        .forEach(rank -> tightestTo(rank, correction, choice).forEach(found::add));
                return found;
            })) {
                for (int at = 0; at < some.size(); at++) {
                    addMessage(slabs.get(PairIds.first(some.get(at))), (int) some.get(at), correction);
                }
            }
            gatherCollectives(correction, choice.reach, room);
        }
        return measure(correction);
    }

    /** Each is a slab's index, packed with its message. */
    private LongArrayList tightestTo(int rank, Correction correction, Choice choice) {
        Long2IntOpenHashMap places = new Long2IntOpenHashMap();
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
        return tightest;
    }

    /** How far the choice has come among one communicator's collectives, and the tightest of the part so far. */
    private static final class Tightest {
        int count;
        int passed;
        long gap = ClockEvidence.OPEN;
        int slab;
        int collective;
    }

    private void gatherCollectives(Correction correction, long reach, Scratch room) {
        List<LongColumn> gaps = Workers.map(slabs.size(), "", Progress.NONE, index -> {
            Rendezvous own = slabs.get(index).collectives;
            return room.longs(own.count(), collective -> own.gap(collective, correction));
        });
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

    private void addMessage(ClockEvidence slab, int message, Correction correction) {
        int receiver = slab.receivers.get(message);
        long time = slab.receiveTimes.get(message);
        add(slab.senders.get(message), slab.sendTimes.get(message), receiver, time, correction.apply(receiver, time));
    }

    private void addCollective(Rendezvous all, int collective, Correction correction) {
        Rendezvous.Moments in = all.arrivals;
        Rendezvous.Moments out = all.departures;
        long moment = out.corrected(out.ranks().start(collective), correction);
        for (int place = in.ranks().start(collective); place < in.ranks().end(collective); place++) {
            add(in.ranks().item(place), in.times().get(place), nodes, 0, moment);
        }
        for (int place = out.ranks().start(collective); place < out.ranks().end(collective); place++) {
            add(nodes, 0, out.ranks().item(place), out.times().get(place), moment);
        }
        nodes++;
    }

    private void add(int from, long fromTime, int to, long toTime, long moment) {
        earlier.add(from);
        earlierTimes.add(fromTime);
        later.add(to);
        laterTimes.add(toTime);
        moments.add(moment);
    }
}
