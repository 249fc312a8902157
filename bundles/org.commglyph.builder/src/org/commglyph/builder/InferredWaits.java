package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Search;

/**
 * SimGrid writes nothing for a probe, MPI_Waitsome, or an MPI_Sendrecv with MPI_PROC_NULL. It has one clock, so a gap
 * between calls that ends as a message comes gives such a call away. The gap may hold computing too: as much as the
 * gaps at the same place in the program that wait for nothing.
 */
final class InferredWaits {
    /** Each probe sleeps this long, and once more for each that has failed before it on any rank. Times are rounded. */
    private static final long SLEEP = 99_000;

    /** Fewer receives may never come early by chance. */
    private static final int FEWEST_RECEIVES = 8;

    /** A gap ends as its message comes if what follows the send is at most this share of it. */
    private static final double PROMPT = 0.1;

    /** Doubts about less of the ranks' time are not worth a word. */
    private static final double NOTABLE = 0.01;

    private final TraceBuilder builder;
    private final Timelines timelines;
    private final Records records;

    /** Each rank's outermost calls that have names. A gap has the place of the call that follows it. */
    private final Buckets calls;

    /** For each call, the one before it in the same call, such as a state "computing"; or {@link Calls#NONE}. */
    private final IntColumn previous;

    /** The gaps that may hide a wait which cannot be inferred, and their time before the message is sent. */
    private final List<Gap> doubted = new ArrayList<>();

    private final BitSet filled = new BitSet();

    private record Gap(int rank, int place, long from, long to, long sent) {
        long length() {
            return to - from;
        }

        boolean holdsTheSend() {
            return sent > from;
        }

        long lag() {
            return to - sent;
        }
    }

    private InferredWaits(TraceBuilder builder, Records records) {
        this.builder = builder;
        this.records = records;
        timelines = builder.timelines;
        Definitions definitions = builder.definitions();
        BitSet named = new BitSet();
        IntStream.range(0, definitions.pathCount())
                .filter(path ->
                        !definitions.function(definitions.functionOf(path)).isAnonymous())
                .forEach(named::set);
        calls = Buckets.sort(
                timelines.calls(),
                records.ranks(),
                call -> named.get(timelines.path(call)) && !named.get(timelines.path(timelines.parent(call)))
                        ? timelines.rank(timelines.location(call))
                        : -1,
                builder.scratch);
        previous = builder.scratch.ints(timelines.calls());
        int[] last = new int[timelines.count()];
        Arrays.fill(last, Calls.NONE);
        for (int call = 0; call < timelines.calls(); call++) {
            int before = last[timelines.location(call)];
            while (before != Calls.NONE
                    && before != timelines.parent(call)
                    && timelines.parent(before) != timelines.parent(call)) {
                before = timelines.parent(before);
            }
            previous.set(call, before == timelines.parent(call) ? Calls.NONE : before);
            last[timelines.location(call)] = call;
        }
    }

    /** Adds a call for each wait that can be inferred, and counts the gaps that are in doubt. */
    static void addTo(TraceBuilder builder, Records matched) {
        InferredWaits waits = new InferredWaits(builder, matched);
        waits.findProbes();
        waits.findCompletions();
        double all = (double) matched.ranks() * (builder.latest() - builder.earliest());
        if (waits.doubted.stream().mapToDouble(gap -> gap.sent - gap.from).sum() > NOTABLE * all) {
            waits.doubted.forEach(gap -> builder.damage().add(Damage.Kind.UNRECORDED_WAIT, gap.rank, gap.from));
        }
    }

    /** A receive that follows a probe is never posted before its send, and always after a sleep. */
    private void findProbes() {
        Requests requests = new Requests(records, builder.definitions(), builder.scratch);
        IntColumn places = calls.places(timelines.calls(), builder.scratch);
        Long2ObjectLinkedOpenHashMap<List<Gap>> bySite = new Long2ObjectLinkedOpenHashMap<>();
        LongOpenHashSet plain = new LongOpenHashSet();
        for (int row = 0; row < records.size(); row++) {
            boolean isReceived = records.kind(row) == Program.Kind.RECEIVE && records.partners.get(row) >= 0;
            int call = isReceived ? requests.callOf(row) : Calls.NONE;
            if (call != Calls.NONE && !plain.contains(siteOf(call, row))) {
                long sent = records.times.get(records.partners.get(row));
                Optional<Gap> gap = gapAt(records.rank(row), places.get(call), sent)
                        .filter(own -> own.length() >= SLEEP && own.to == timelines.start(call) && own.lag() >= 0);
                if (gap.isPresent()) {
                    bySite.computeIfAbsent(siteOf(call, row), any -> new ArrayList<>())
                            .add(gap.get());
                } else {
                    plain.add(siteOf(call, row));
                    bySite.remove(siteOf(call, row));
                }
            }
        }
        bySite.values().forEach(this::judgeProbes);
    }

    /** With no lines, a tag is all that tells two sites apart. */
    private long siteOf(int call, int receive) {
        int path = timelines.path(call);
        return PairIds.pack(path, builder.definitions().hasLine(path) ? 0 : records.tag(receive));
    }

    private Optional<Gap> gapAt(int rank, int place, long sent) {
        return place <= calls.start(rank) || place >= calls.end(rank)
                ? Optional.empty()
                : Optional.of(new Gap(
                        rank, place, timelines.end(calls.item(place - 1)), timelines.start(calls.item(place)), sent));
    }

    /** Computing that is always a little longer than the sender's looks the same, unless the gaps follow the sends. */
    private void judgeProbes(List<Gap> gaps) {
        List<Gap> polled = gaps.stream()
                .filter(gap -> gap.holdsTheSend()
                        && gap.lag() <= 2 * (SLEEP + Math.sqrt(2.0 * SLEEP * records.ranks() * gap.length())))
                .toList();
        long lag = quantile(polled.stream().mapToLong(Gap::lag), 0.5);
        DoubleToLongFunction length = share -> quantile(gaps.stream().mapToLong(Gap::length), share);
        if (gaps.size() >= FEWEST_RECEIVES
                && 2 * polled.size() >= gaps.size()
                && 2 * lag < length.applyAsLong(0.5)
                && 2 * lag < length.applyAsLong(0.75) - length.applyAsLong(0.25)) {
            // Even the one probe that finds a message at once may sleep longer, so the shorter of those gaps count.
            long computing = Math.max(
                    0,
                    quantile(gaps.stream().filter(gap -> !gap.holdsTheSend()).mapToLong(Gap::length), 1 / 3.0) - SLEEP);
            gaps.forEach(gap -> fill(gap, Math.min(computing, gap.length() - SLEEP)));
        } else {
            doubted.addAll(polled);
        }
    }

    /** A receive that no call is recorded to complete may have been waited for in the gap in which it was sent. */
    private void findCompletions() {
        SortedMap<Integer, Gap> prompt = new TreeMap<>();
        SortedMap<Integer, Gap> others = new TreeMap<>();
        for (int row = 0; row < records.size(); row++) {
            int partner = records.partners.get(row);
            if (records.kind(row).sends()
                    && (partner == Records.SILENT || partner >= 0 && records.peers.get(partner) == Records.INFERRED)) {
                int rank = records.receiver(row);
                long sent = records.times.get(row);
                gapAt(
                                rank,
                                Search.first(
                                        calls.start(rank),
                                        calls.end(rank),
                                        at -> timelines.start(calls.item(at)) > sent),
                                sent)
                        .filter(gap -> gap.holdsTheSend() && !filled.get(gap.place))
                        .filter(gap -> !builder.definitions()
                                .roleOf(timelines.path(calls.item(gap.place)))
                                .polls())
                        .ifPresent(gap -> (gap.lag() <= PROMPT * gap.length() ? prompt : others)
                                .merge(gap.place, gap, (one, other) -> one.sent > other.sent ? one : other));
            }
        }
        Map<Integer, LongArrayList> usual = new HashMap<>();
        prompt.keySet().forEach(place -> usual.put(pathBefore(place), new LongArrayList()));
        for (int rank = 0; rank < records.ranks() && !usual.isEmpty(); rank++) {
            for (int place = calls.start(rank) + 1; place < calls.end(rank); place++) {
                LongArrayList lengths = usual.get(pathBefore(place));
                if (lengths != null && !prompt.containsKey(place)) {
                    lengths.add(timelines.start(calls.item(place)) - timelines.end(calls.item(place - 1)));
                }
            }
        }
        Int2LongOpenHashMap computing = new Int2LongOpenHashMap();
        usual.forEach((path, lengths) -> computing.put(path.intValue(), quantile(lengths.longStream(), 0.5)));
        prompt.values().stream()
                .filter(gap -> gap.from + computing.get(pathBefore(gap.place)) < gap.sent)
                .forEach(gap -> fill(gap, computing.get(pathBefore(gap.place))));
        others.values().stream().filter(gap -> !filled.get(gap.place)).forEach(doubted::add);
    }

    private int pathBefore(int place) {
        return timelines.path(calls.item(place - 1));
    }

    /** The wait takes the line of the next call, which is the nearest that is known. It overlaps no state. */
    private void fill(Gap gap, long computing) {
        int next = calls.item(gap.place);
        int placed = next;
        while (previous.get(next) != Calls.NONE && timelines.start(previous.get(next)) > Math.max(gap.from, gap.sent)) {
            next = previous.get(next);
        }
        long free = previous.get(next) == Calls.NONE ? timelines.start(next) : timelines.end(previous.get(next));
        long from = Math.max(gap.from + computing, free);
        if (gap.holdsTheSend() && free >= gap.sent) {
            doubted.add(gap);
        } else if (!filled.get(gap.place) && from < timelines.start(next)) {
            filled.set(gap.place);
            Definitions definitions = builder.definitions();
            int line = definitions.define(
                    definitions.callerOf(timelines.path(placed)).call());
            timelines.insert(
                    next,
                    definitions.definePath(
                            timelines.path(timelines.parent(next)), definitions.define(Function.INFERRED_WAIT), line),
                    from);
            builder.damage().add(Damage.Kind.INFERRED_WAIT, gap.rank, from);
        }
    }

    /** The lower one; of nothing, 0. */
    private static long quantile(LongStream values, double share) {
        long[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[(int) (share * (sorted.length - 1))];
    }
}
