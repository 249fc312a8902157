package org.commglyph.builder;

import it.unimi.dsi.fastutil.longs.Long2IntLinkedOpenHashMap;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.order.families.Tally;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * What a trace says of its ranks' clocks: no message arrives before it is sent, and nobody leaves a collective before
 * those have come whom it needs. A bound leads from a time of one node to a later time of another. A node is a rank, or
 * a collective whose own time is 0, so that its bounds are not those of all pairs.
 */
final class ClockBounds {
    /** Of the collectives of a communicator, the tightest in each of so many parts of the run is kept. */
    private static final int PARTS = 256;

    private static final int SAMPLE = 15;

    final IntColumn earlier;
    final IntColumn later;
    private final LongColumn earlierTimes;
    private final LongColumn laterTimes;

    /** Where in the run each bound lies, by the corrected clocks. */
    final LongColumn moments;

    private final Records records;
    private final Repair repair;
    private final Definitions definitions;
    private final Scratch scratch;

    /** Each communicator's first collective in {@link #members}; those of one that is not usable have none. */
    private final int[] firstOfCommunicator;

    /** The rows of each collective that wait for others, or are awaited. */
    private final Buckets members;

    private int nodes;

    ClockBounds(Records records, Repair repair) {
        this.records = records;
        this.repair = repair;
        definitions = repair.definitions();
        scratch = records.scratch;
        earlier = scratch.ints();
        later = scratch.ints();
        earlierTimes = scratch.longs();
        laterTimes = scratch.longs();
        moments = scratch.longs();
        nodes = records.ranks();
        firstOfCommunicator = new int[definitions.communicatorCount() + 1];

        members = findCollectives();
    }

    /** The k-th calls on a communicator belong together, if all its ranks have equally many. */
    private Buckets findCollectives() {
        IntColumn rows = scratch.ints();
        IntColumn turns = scratch.ints();
        Tally tally = new Tally(scratch);
        PairIds used = new PairIds();
        for (int rank = 0; rank < records.ranks(); rank++) {
            for (int row = records.first(rank), end = records.first(rank + 1); row < end; row++) {
                if (records.kind(row) == Program.Kind.COLLECTIVE
                        && records.communicator(row) != Definitions.UNKNOWN_COMMUNICATOR) {
                    rows.add(row);
                    turns.add(tally.count(used.idOf(0, records.communicator(row)), rank));
                }
            }
        }
        int[] counts = new int[definitions.communicatorCount()];
        for (int at = 0; at < rows.size(); at++) {
            int communicator = records.communicator(rows.get(at));
            counts[communicator] = Math.max(counts[communicator], turns.get(at) + 1);
        }
        for (int id = 0; id < counts.length; id++) {
            boolean isUsable =
                    counts[id] > 0 && definitions.communicator(id).size() != 1 && tally.isEven(used.idOf(0, id));
            firstOfCommunicator[id + 1] = firstOfCommunicator[id] + (isUsable ? counts[id] : 0);
        }
        IntUnaryOperator collectiveOf = at -> {
            int row = rows.get(at);
            int communicator = records.communicator(row);
            int collective = firstOfCommunicator[communicator] + turns.get(at);
            return collective < firstOfCommunicator[communicator + 1] && binds(row) ? collective : -1;
        };
        Buckets found = Buckets.sort(rows.size(), firstOfCommunicator[counts.length], collectiveOf, scratch);
        IntStream.range(0, found.items().size())
                .forEach(place -> found.items().set(place, rows.get(found.item(place))));
        return found;
    }

    private MpiCall callOf(int row) {
        return definitions.inMpi(records.path(row));
    }

    /** On an inter-communicator a rank waits only for the other side. */
    private boolean binds(int row) {
        return (isAwaited(row) || awaits(row))
                && records.calls.get(row) >= 0
                && records.completions.get(row) >= Calls.NONE
                && records.tag(row) == TraceBuilder.ANY
                && !(callOf(row).begins() && records.completions.get(row) == Calls.NONE);
    }

    private boolean isRoot(int row) {
        return records.peers.get(row) == records.rank(row);
    }

    /** Nobody need wait for a rank that puts in no data. */
    private boolean isAwaited(int row) {
        MpiCall call = callOf(row);
        return call.needsAll()
                ? awaits(row)
                : records.bytes(row) > 0
                        && switch (call.operation()) {
                            case "bcast", "scatter" -> isRoot(row);
                            case "reduce", "gather", "gatherv", "allgatherv" -> true;
                            default -> false;
                        };
    }

    /** Whether it gets data from all that are awaited. */
    private boolean awaits(int row) {
        MpiCall call = callOf(row);
        return switch (call.operation()) {
            case "bcast", "scatter", "allgatherv" -> true;
            case "reduce", "gather", "gatherv" -> isRoot(row);
            default -> call.needsAll() && (call.flow() == MpiCall.Flow.BARRIER || records.bytes(row) != 0);
        };
    }

    /** The collectives in which every rank waits for every other. */
    private IntStream ofAllRanks() {
        return IntStream.range(0, members.keys())
                .filter(each -> members.size(each) == records.ranks()
                        && IntStream.of(members.toArray(each)).allMatch(row -> isAwaited(row) && awaits(row)));
    }

    /** Whether some collective says how all the clocks stand. */
    boolean joinAllRanks() {
        return ofAllRanks().findAny().isPresent();
    }

    /** Ranks leave a collective at about one time. These offsets make all do so, in the median of some of them. */
    long[] aligningEnds() {
        int[] whole = ofAllRanks().toArray();
        int[] sample = IntStream.range(0, Math.min(SAMPLE, whole.length))
                .map(at -> whole[(int) ((long) at * whole.length / Math.min(SAMPLE, whole.length))])
                .toArray();
        return IntStream.range(0, records.ranks())
                .mapToLong(rank -> IntStream.of(sample)
                        .mapToLong(each -> endOf(members.item(members.start(each)))
                                - endOf(members.item(members.start(each) + rank)))
                        .sorted()
                        .skip(sample.length / 2)
                        .findFirst()
                        .orElse(0))
                .toArray();
    }

    int nodes() {
        return nodes;
    }

    int size() {
        return earlier.size();
    }

    /** The time from a bound's earlier end to its later, which should not be negative. */
    long gap(int bound, Correction correction) {
        return timeOf(later.get(bound), laterTimes.get(bound), correction)
                - timeOf(earlier.get(bound), earlierTimes.get(bound), correction);
    }

    /** By up to how much corrected times miss the bounds that are kept. */
    long worst(Correction correction) {
        long worst = 0;
        long[] lastStarts = new long[nodes];
        long[] firstEnds = new long[nodes];
        Arrays.fill(lastStarts, Long.MIN_VALUE);
        Arrays.fill(firstEnds, Long.MAX_VALUE);
        for (int bound = 0; bound < size(); bound++) {
            long gap = gap(bound, correction);
            if (later.get(bound) >= records.ranks()) {
                lastStarts[later.get(bound)] = Math.max(lastStarts[later.get(bound)], -gap);
            } else if (earlier.get(bound) >= records.ranks()) {
                firstEnds[earlier.get(bound)] = Math.min(firstEnds[earlier.get(bound)], gap);
            } else {
                worst = Math.max(worst, -gap);
            }
        }
        return IntStream.range(records.ranks(), nodes)
                .mapToLong(node -> lastStarts[node] - firstEnds[node])
                .reduce(worst, Math::max);
    }

    private long timeOf(int node, long recorded, Correction correction) {
        return node < records.ranks() ? correction.apply(node, recorded) : 0;
    }

    /** By up to how much corrected times contradict any message or collective, and how many. */
    record Misfit(long worst, long count) {}

    /** Of the whole trace, whichever bounds are kept. */
    Misfit misfit(Correction correction, boolean trustsInference) {
        long worst = 0;
        long count = 0;
        for (int bound = 0, rows = records.size(); bound < rows + members.keys(); bound++) {
            long gap = bound >= rows
                    ? gapOfCollective(bound - rows, correction)
                    : isBound(bound, trustsInference) ? gapOfMessage(bound, correction) : 0;
            worst = Math.max(worst, -gap);
            count += gap < 0 ? 1 : 0;
        }
        return new Misfit(worst, count);
    }

    private boolean isBound(int row, boolean trustsInference) {
        return records.kind(row) == Program.Kind.RECEIVE
                && records.partners.get(row) >= 0
                && (trustsInference || records.peers.get(row) >= 0)
                && records.rank(records.partners.get(row)) != records.rank(row);
    }

    private long gapOfMessage(int receive, Correction correction) {
        int send = records.partners.get(receive);
        return correction.apply(records.rank(receive), records.times.get(receive))
                - correction.apply(records.rank(send), records.times.get(send));
    }

    private long gapOfCollective(int collective, Correction correction) {
        long lastStart = Long.MIN_VALUE;
        long firstEnd = Long.MAX_VALUE;
        for (int place = members.start(collective); place < members.end(collective); place++) {
            int row = members.item(place);
            if (isAwaited(row)) {
                lastStart = Math.max(lastStart, correction.apply(records.rank(row), startOf(row)));
            }
            if (awaits(row)) {
                firstEnd = Math.min(firstEnd, correction.apply(records.rank(row), endOf(row)));
            }
        }
        return lastStart == Long.MIN_VALUE || firstEnd == Long.MAX_VALUE ? Long.MAX_VALUE : firstEnd - lastStart;
    }

    private long startOf(int row) {
        return repair.startOf().applyAsLong(records.calls.get(row));
    }

    private long endOf(int row) {
        int completing = records.completions.get(row);
        return repair.endOf().applyAsLong(completing == Calls.NONE ? records.calls.get(row) : completing);
    }

    /** Keeps, besides the bounds so far, the tightest of each two ranks in each of some parts of the run. */
    void gather(Correction correction, boolean trustsInference, int parts) {
        for (int rank = 0; rank < records.ranks(); rank++) {
            Long2IntLinkedOpenHashMap tightest = new Long2IntLinkedOpenHashMap();
            int first = records.first(rank);
            int end = records.first(rank + 1);
            for (int row = first; row < end; row++) {
                if (isBound(row, trustsInference)) {
                    tightest.mergeInt(
                            PairIds.pack(records.rank(records.partners.get(row)), (int)
                                    ((long) (row - first) * parts / (end - first))),
                            row,
                            (one, other) ->
                                    gapOfMessage(other, correction) < gapOfMessage(one, correction) ? other : one);
                }
            }
            tightest.values().intStream().forEach(receive -> addMessage(receive, correction));
        }
        for (int id = 0; id < definitions.communicatorCount(); id++) {
            int end = firstOfCommunicator[id + 1];
            int stride = 1 + (end - firstOfCommunicator[id]) / PARTS;
            for (int first = firstOfCommunicator[id]; first < end; first += stride) {
                IntStream.range(first, Math.min(end, first + stride))
                        .filter(each -> members.size(each) > 1 && gapOfCollective(each, correction) < Long.MAX_VALUE)
                        .reduce((one, other) ->
                                gapOfCollective(other, correction) < gapOfCollective(one, correction) ? other : one)
                        .ifPresent(each -> addCollective(each, correction));
            }
        }
    }

    private void addMessage(int receive, Correction correction) {
        int send = records.partners.get(receive);
        long time = records.times.get(receive);
        add(records.rank(send), records.times.get(send), records.rank(receive), time);
        moments.add(correction.apply(records.rank(receive), time));
    }

    private void addCollective(int collective, Correction correction) {
        int any = members.item(members.start(collective));
        long moment = correction.apply(records.rank(any), endOf(any));
        for (int row : members.toArray(collective)) {
            if (isAwaited(row)) {
                add(records.rank(row), startOf(row), nodes, 0);
                moments.add(moment);
            }
            if (awaits(row)) {
                add(nodes, 0, records.rank(row), endOf(row));
                moments.add(moment);
            }
        }
        nodes++;
    }

    private void add(int from, long fromTime, int to, long toTime) {
        earlier.add(from);
        earlierTimes.add(fromTime);
        later.add(to);
        laterTimes.add(toTime);
    }
}
