package org.commglyph.analysis.delays;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.analysis.program.Extent;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Digraph;
import org.commglyph.trace.store.Scratch;

/**
 * Finds a hang in the graph of who waits for whom at the end. Its culprits are where that graph ends: in ranks that do
 * nothing any more, or in a cycle. A file that is cut short has none, and nor has a run that still makes progress.
 */
final class HangFinder {
    private final Trace trace;
    private final Extent extent;
    private final LastCalls last;
    private final Map<Integer, WaitingFor.Awaited> blocked;
    private final Optional<Declared.Standstill> declared;
    private final long usualSilence;

    /** Whether all ranks have come to a standstill. Else only what is recorded of each may show it to be stuck. */
    private final boolean isStill;

    private HangFinder(Trace trace, Extent extent, CallFacts facts, LastCalls last) {
        this.trace = trace;
        this.extent = extent;
        this.last = last;
        declared = trace.declared().map(Declared::standstill);
        blocked = declared.map(known -> WaitingFor.declaredIn(known, last.blockedIn))
                .orElseGet(() -> new WaitingFor(trace, extent, facts, last.blockedIn).all());

        Summary summary = trace.summary();
        long silence = summary.end() - LongStream.of(last.progress).max().orElseThrow();
        // The usual one takes a pass over all calls, and is of no account where every silence is short.
        boolean areShort = silence < LastCalls.SHORTEST_SILENCE
                && IntStream.range(0, trace.ranks())
                        .allMatch(rank -> last.horizons[rank] - last.progress[rank] < LastCalls.SHORTEST_SILENCE);
        usualSilence = areShort ? LastCalls.SHORTEST_SILENCE : last.longestUsualSilence();
        boolean cannotEnd = extent.active()
                .allMatch(rank -> extent.isFinalised(rank)
                        || Optional.ofNullable(blocked.get(rank))
                                .filter(WaitingFor.Awaited::cannotEnd)
                                .isPresent());
        // A simulator stops as soon as nobody can go on, and then ends the ranks within their calls.
        boolean wasStopped = trace.habits().contains(Habit.SIMULATES)
                && summary.count(Damage.Kind.UNCLOSED_CALL) == 0
                && blocked.keySet().stream()
                        .anyMatch(
                                rank -> trace.calls().unclosed(trace.locations().first(rank)) != Calls.NONE);
        isStill = declared.isPresent()
                || wasStopped
                || silence >= (cannotEnd ? LastCalls.SHORTEST_SILENCE : usualSilence);
    }

    /**
     * It marks as {@code stuck} the calls that wait until the trace ends: those of the hang, and any whose partner has
     * not come.
     */
    static Optional<Hang> find(
            Trace trace, Extent extent, CallFacts facts, PollingLoops loops, BitSet stuck, Scratch scratch) {
        boolean isCut =
                trace.summary().count(Damage.Kind.CUT_SHORT) + trace.summary().count(Damage.Kind.MISSING_FILE) > 0;
        if (trace.declared().map(own -> own.standstill().stuck().isEmpty()).orElse(isCut)
                || extent.active().allMatch(extent::isFinalised)) {
            return Optional.empty();
        }
        LastCalls last = new LastCalls(trace, extent, facts, loops);
        return IntStream.of(last.blockedIn).allMatch(call -> call == Calls.NONE)
                ? Optional.empty()
                : new HangFinder(trace, extent, facts, last).ending(stuck, scratch);
    }

    private Optional<Hang> ending(BitSet stuck, Scratch scratch) {
        Optional<Hang> hang = find(scratch);

        hang.ifPresent(found -> found.stuck().forEach(group -> group.calls().forEach(stuck::set)));
        blocked.forEach((rank, awaited) -> {
            if (awaited.cannotEnd()) {
                stuck.set(last.blockedIn[rank]);
            }
        });
        return hang;
    }

    private boolean isSilent(int rank) {
        return isStill || extent.isFinalised(rank) || last.horizons[rank] - last.progress[rank] >= usualSilence;
    }

    /** A receive that has never been made before may be for any rank that does not come. */
    private Map<Integer, WaitingFor.Awaited> edges() {
        WaitingFor.Awaited anyone = new WaitingFor.Awaited(
                extent.active()
                        .filter(rank -> !blocked.containsKey(rank) && !extent.isFinalised(rank))
                        .boxed()
                        .toList(),
                false,
                true,
                false);
        Map<Integer, WaitingFor.Awaited> edges = new TreeMap<>();
        blocked.forEach((rank, awaited) -> {
            if (isSilent(rank)
                    && (isStill || !awaited.isInferred() && !awaited.ranks().isEmpty())) {
                edges.put(
                        rank,
                        awaited.ranks().isEmpty() && !awaited.isCollective() && declared.isEmpty() ? anyone : awaited);
            }
        });
        return edges;
    }

    /** What ranks wait for together is a node after the ranks', so that a collective has no edge for each pair. */
    private Optional<Hang> find(Scratch scratch) {
        Map<Integer, WaitingFor.Awaited> edges = edges();
        Map<WaitingFor.Awaited, Integer> nodes = new IdentityHashMap<>();
        Digraph graph = new Digraph(trace.ranks() + edges.size(), scratch);
        edges.forEach((rank, awaited) -> {
            if (!awaited.ranks().isEmpty()) {
                if (!nodes.containsKey(awaited)) {
                    int node = trace.ranks() + nodes.size();
                    nodes.put(awaited, node);
                    awaited.ranks().forEach(other -> graph.link(node, other));
                }
                graph.link(rank, nodes.getOrDefault(awaited, 0));
            }
        });
        Digraph.Components components = graph.components();
        BitSet awaited = new BitSet();
        nodes.keySet().forEach(each -> each.ranks().forEach(awaited::set));
        Map<Integer, List<Integer>> ends = IntStream.range(0, trace.ranks())
                .filter(rank -> components.edges().size(components.of(rank)) == 0)
                .filter(rank ->
                        edges.containsKey(rank) || awaited.get(rank) && !blocked.containsKey(rank) && isSilent(rank))
                .boxed()
                .collect(Collectors.groupingBy(components::of));
        BitSet dead = new BitSet();
        ends.keySet().forEach(dead::set);
        for (int component = components.count() - 1; component >= 0; component--) {
            int own = component;
            components.forEachSuccessor(own, next -> dead.set(own, dead.get(own) || dead.get(next)));
        }
        edges.keySet().removeIf(rank -> !dead.get(components.of(rank)));
        return edges.isEmpty()
                ? Optional.empty()
                : Optional.of(describe(
                        ends.values().stream()
                                .flatMap(end -> culpritsOf(end, edges))
                                .sorted()
                                .toList(),
                        edges));
    }

    /** Where ranks are in different collectives, the fewer have strayed. Where all are in one, nobody has. */
    private static Stream<Integer> culpritsOf(List<Integer> end, Map<Integer, WaitingFor.Awaited> edges) {
        Map<WaitingFor.Awaited, List<Integer>> groups = new IdentityHashMap<>();
        for (int rank : end) {
            WaitingFor.Awaited awaited = edges.get(rank);
            if (awaited == null || !awaited.isCollective()) {
                return end.stream();
            }
            groups.computeIfAbsent(awaited, any -> new ArrayList<>()).add(rank);
        }
        int most = groups.values().stream().mapToInt(List::size).max().orElse(0);
        boolean isTied =
                groups.values().stream().filter(group -> group.size() == most).count() > 1;
        return groups.values().stream()
                .filter(group -> isTied || group.size() < most)
                .flatMap(List::stream);
    }

    private Hang describe(List<Integer> culprits, Map<Integer, WaitingFor.Awaited> edges) {
        Interned<WaitingFor.Awaited> distinct = new Interned<>();
        Map<WaitingFor.Awaited, Integer> ids = new IdentityHashMap<>();
        Map<List<Object>, List<Integer>> groups = new LinkedHashMap<>();
        edges.forEach((rank, awaited) -> groups.computeIfAbsent(
                        List.of(
                                Place.of(trace.definitions(), trace.calls().path(last.blockedIn[rank])),
                                ids.computeIfAbsent(awaited, distinct::idOf)),
                        any -> new ArrayList<>())
                .add(rank));
        int[] distances = distancesTo(culprits, groups.values(), edges);
        return new Hang(
                culprits,
                groups.values().stream()
                        .map(ranks ->
                                stuck(ranks, Objects.requireNonNull(edges.get(ranks.get(0))), distances[ranks.get(0)]))
                        .sorted(Comparator.comparingInt(Hang.Stuck::distance)
                                .thenComparingInt(each -> -each.ranks().size()))
                        .toList(),
                culprits.stream()
                        .filter(rank -> !edges.containsKey(rank))
                        .map(this::absent)
                        .toList());
    }

    /** For each rank, over how many others it waits for a culprit. It is 1 for one that waits for none. */
    private int[] distancesTo(
            List<Integer> culprits, Collection<List<Integer>> groups, Map<Integer, WaitingFor.Awaited> edges) {
        Map<Integer, List<List<Integer>>> waiting = new HashMap<>();
        groups.forEach(ranks -> Objects.requireNonNull(edges.get(ranks.get(0)))
                .ranks()
                .forEach(other ->
                        waiting.computeIfAbsent(other, any -> new ArrayList<>()).add(ranks)));
        int[] distances = new int[trace.ranks()];
        Arrays.fill(distances, 1);
        culprits.forEach(rank -> distances[rank] = 0);
        Set<Integer> reached = new HashSet<>(culprits);
        Set<List<Integer>> passed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Integer> queue = new ArrayDeque<>(culprits); !queue.isEmpty(); ) {
            int awaited = queue.removeFirst();
            waiting.getOrDefault(awaited, List.of()).stream()
                    .filter(passed::add)
                    .flatMap(List::stream)
                    .filter(reached::add)
                    .forEach(rank -> {
                        distances[rank] = distances[awaited] + 1;
                        queue.add(rank);
                    });
        }
        return distances;
    }

    private Hang.Stuck stuck(List<Integer> ranks, WaitingFor.Awaited awaited, int distance) {
        int call = last.blockedIn[ranks.get(0)];
        return new Hang.Stuck(
                List.copyOf(ranks),
                ranks.stream().map(rank -> last.blockedIn[rank]).toList(),
                awaited.ranks(),
                awaited.isInferred() && !awaited.ranks().isEmpty(),
                trace.summary().end() - last.since(call),
                awaited.which(),
                distance);
    }

    private Hang.Absent absent(int rank) {
        Calls calls = trace.calls();
        int location = trace.locations().first(rank);
        long silence = trace.summary().end() - last.progress[rank];
        if (extent.isFinalised(rank)) {
            return new Hang.Absent(
                    rank, calls.firstFrom(location, extent.finish(rank) + 1) - 1, Hang.State.AFTER, silence);
        }
        int open = calls.unclosed(location) != Calls.NONE
                ? calls.unclosed(location)
                : calls.around(last.lastOf(location), last.progress[rank]);
        boolean isInside = !trace.function(open).isAnonymous();
        int call = isInside ? open : last.lastOf(location);
        Hang.State state = isInside ? Hang.State.INSIDE : Hang.State.AFTER;
        if (declared.isPresent()) {
            state = declared.get().overtaken().contains(rank)
                    ? Hang.State.OVERTAKEN
                    : declared.get().unrecorded().contains(rank)
                            ? Hang.State.UNRECORDED
                            : call == Calls.NONE ? Hang.State.IDLE : state;
            silence = isInside ? trace.summary().end() - calls.start(call) : silence;
        }
        return new Hang.Absent(rank, call, state, silence);
    }
}
