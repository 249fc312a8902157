package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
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
    private final Trace trace;
    private final Calls calls;
    private final Messages messages;
    private final BitSet named = new BitSet();

    /** The gaps that may hide a wait which cannot be inferred, and their time before the message is sent. */
    private final List<Gap> doubted = new ArrayList<>();

    private final BitSet filled = new BitSet();
    private final List<Wait> waits = new ArrayList<>();

    /** Between two outermost calls with names. Its {@code place} is the second. */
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

    /** It lasts from a time until the call {@code next}, and has the line of the call {@code placed}. */
    private record Wait(int next, int placed, long from) {}

    private InferredWaits(TraceBuilder builder, Trace trace) {
        this.builder = builder;
        this.trace = trace;
        calls = trace.calls();
        messages = trace.messages();
        Definitions definitions = builder.definitions();
        IntStream.range(0, definitions.pathCount())
                .filter(path ->
                        !definitions.function(definitions.functionOf(path)).isAnonymous())
                .forEach(named::set);
    }

    /** Those of the trace that a builder has written. It counts them there, and the gaps that are in doubt. */
    static InferredWaits of(TraceBuilder builder, Trace trace) {
        InferredWaits found = new InferredWaits(builder, trace);
        found.findProbes();
        found.findCompletions();
        found.waits.sort(Comparator.comparingInt(Wait::next));
        double all = (double) trace.ranks() * (builder.latest() - builder.earliest());
        if (found.doubted.stream().mapToDouble(gap -> gap.sent - gap.from).sum() > NOTABLE * all) {
            found.doubted.forEach(gap -> builder.damage().add(Damage.Kind.UNRECORDED_WAIT, gap.rank, gap.from));
        }
        return found;
    }

    boolean areNone() {
        return waits.isEmpty();
    }

    /** A receive that follows a probe is never posted before its send, and always after a sleep. */
    private void findProbes() {
        Long2ObjectLinkedOpenHashMap<List<Gap>> bySite = new Long2ObjectLinkedOpenHashMap<>();
        LongOpenHashSet plain = new LongOpenHashSet();
        for (int index = 0; index < trace.slabs().size(); index++) {
            Messages own = trace.slab(index).messages();
            for (int message = 0; message < own.count(); message++) {
                int call = own.send(message) == Actions.NONE ? Calls.NONE : own.postingCall(message);
                int path = calls.path(call);
                // With no lines, a tag is all that tells two sites apart.
                long site = PairIds.pack(path, builder.definitions().hasLine(path) ? 0 : own.tag(message));
                if (call == Calls.NONE || plain.contains(site)) {
                    continue;
                }
                Optional<Gap> gap = gapBefore(own.receiver(message), call, own.sendTime(message))
                        .filter(each -> each.length() >= SLEEP && each.lag() >= 0);
                if (gap.isPresent()) {
                    bySite.computeIfAbsent(site, any -> new ArrayList<>()).add(gap.get());
                } else {
                    plain.add(site);
                    bySite.remove(site);
                }
            }
        }
        bySite.values().stream()
                .map(gaps -> gaps.stream()
                        .sorted(Comparator.comparingInt(Gap::place))
                        .toList())
                .sorted(Comparator.comparingInt(gaps -> gaps.get(0).place))
                .forEach(this::judgeProbes);
    }

    private boolean isOutermost(int call) {
        return named.get(calls.path(call)) && !named.get(calls.path(calls.parent(call)));
    }

    /** Of its location; or {@link Calls#NONE}. */
    private int outermostBefore(int call) {
        int first = calls.first(calls.location(call));
        int before = call - 1;
        while (before >= first && !isOutermost(before)) {
            before--;
        }
        return before < first ? Calls.NONE : before;
    }

    private Optional<Gap> gapBefore(int rank, int call, long sent) {
        int before = isOutermost(call) ? outermostBefore(call) : Calls.NONE;
        return before == Calls.NONE
                ? Optional.empty()
                : Optional.of(new Gap(rank, call, calls.end(before), calls.start(call), sent));
    }

    /** Computing that is always a little longer than the sender's looks the same, unless the gaps follow the sends. */
    private void judgeProbes(List<Gap> gaps) {
        List<Gap> polled = gaps.stream()
                .filter(gap -> gap.holdsTheSend()
                        && gap.lag() <= 2 * (SLEEP + Math.sqrt(2.0 * SLEEP * trace.ranks() * gap.length())))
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
        IntStream.range(0, trace.summary().count(Damage.Kind.INFERRED_RECEIVE) == 0 ? 0 : messages.count())
                .filter(message -> messages.evidence(message) == Messages.Evidence.INFERRED_RECEIVE)
                .boxed()
                .flatMap(message -> gapAround(messages.receiver(message), messages.sendTime(message)).stream())
                .filter(gap -> gap.holdsTheSend()
                        && !filled.get(gap.place)
                        && !trace.function(gap.place).role().polls())
                .forEach(gap -> (gap.lag() <= PROMPT * gap.length() ? prompt : others)
                        .merge(gap.place, gap, (one, other) -> one.sent > other.sent ? one : other));
        Map<Integer, LongArrayList> usual = new HashMap<>();
        prompt.keySet().forEach(place -> usual.put(pathBefore(place), new LongArrayList()));
        for (int call = 0; call < calls.count() && !usual.isEmpty(); call++) {
            int before = isOutermost(call) ? outermostBefore(call) : Calls.NONE;
            LongArrayList lengths = before == Calls.NONE ? null : usual.get(calls.path(before));
            if (lengths != null && !prompt.containsKey(call)) {
                lengths.add(calls.start(call) - calls.end(before));
            }
        }
        Int2LongOpenHashMap computing = new Int2LongOpenHashMap();
        usual.forEach((path, lengths) -> computing.put(path.intValue(), quantile(lengths.longStream(), 0.5)));
        prompt.values().stream()
                .filter(gap -> gap.from + computing.get(pathBefore(gap.place)) < gap.sent)
                .forEach(gap -> fill(gap, computing.get(pathBefore(gap.place))));
        others.values().stream().filter(gap -> !filled.get(gap.place)).forEach(doubted::add);
    }

    /** The one before the first call that a rank begins after a time. */
    private Optional<Gap> gapAround(int rank, long sent) {
        int location = trace.locations().first(rank);
        return location == trace.locations().first(rank + 1)
                ? Optional.empty()
                : IntStream.range(calls.firstFrom(location, sent + 1), calls.first(location + 1))
                        .filter(this::isOutermost)
                        .limit(1)
                        .boxed()
                        .flatMap(call -> gapBefore(rank, call, sent).stream())
                        .findFirst();
    }

    private int pathBefore(int place) {
        return calls.path(outermostBefore(place));
    }

    /** The call before one in the same call, such as a state "computing"; or {@link Calls#NONE}. */
    private int previous(int call) {
        int before = call == calls.first(calls.location(call)) ? Calls.NONE : call - 1;
        while (before != Calls.NONE && before != calls.parent(call) && calls.parent(before) != calls.parent(call)) {
            before = calls.parent(before);
        }
        return before == calls.parent(call) ? Calls.NONE : before;
    }

    /** The wait overlaps no state. */
    private void fill(Gap gap, long computing) {
        int next = gap.place;
        while (previous(next) != Calls.NONE && calls.start(previous(next)) > Math.max(gap.from, gap.sent)) {
            next = previous(next);
        }
        long free = previous(next) == Calls.NONE ? calls.start(next) : calls.end(previous(next));
        long from = Math.max(gap.from + computing, free);
        if (gap.holdsTheSend() && free >= gap.sent) {
            doubted.add(gap);
        } else if (!filled.get(gap.place) && from < calls.start(next)) {
            filled.set(gap.place);
            waits.add(new Wait(next, gap.place, from));
            builder.damage().add(Damage.Kind.INFERRED_WAIT, gap.rank, from);
        }
    }

    /**
     * Gives the builder of a block a call for each of its waits. That takes the line of the next call, which is the
     * nearest that is known.
     *
     * @param firstCall the id in the trace of the block's first
     */
    void insertInto(TraceBuilder block, int firstCall) {
        Timelines timelines = block.timelines;
        SortedCalls sorted = timelines.sorted(
                block.locationsByRank(block.scratch).places(timelines.count(), block.scratch), block.portion);
        IntColumn asRead = block.scratch.ints(sorted.paths().size());
        IntStream.range(0, timelines.calls())
                .filter(call -> sorted.ids().applyAsInt(call) >= 0)
                .forEach(call -> asRead.set(sorted.ids().applyAsInt(call), call));
        Definitions definitions = block.definitions();
        IntUnaryOperator firstFrom = call -> Search.first(0, waits.size(), at -> waits.get(at).next >= call);
        for (Wait wait :
                waits.subList(firstFrom.applyAsInt(firstCall), firstFrom.applyAsInt(firstCall + asRead.size()))) {
            int next = asRead.get(wait.next - firstCall);
            int path = definitions.definePath(
                    timelines.path(timelines.parent(next)),
                    definitions.define(Function.INFERRED_WAIT),
                    definitions.lineOf(timelines.path(asRead.get(wait.placed - firstCall))));
            timelines.insert(next, path, wait.from);
        }
    }

    /** The lower one; of nothing, 0. */
    private static long quantile(LongStream values, double share) {
        long[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[(int) (share * (sorted.length - 1))];
    }
}
