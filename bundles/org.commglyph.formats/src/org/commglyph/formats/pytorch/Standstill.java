package org.commglyph.formats.pytorch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.trace.Declared;

/** Works out from the launches that are unfinished in which one each rank is stuck, and who has not come to that. */
final class Standstill {
    /**
     * A profile shows a hang as a last collective that a member never joins, and that fails after so many nanoseconds.
     */
    private static final long SHORTEST_TIMEOUT = 1_000_000_000;

    /** For the ranks that are stuck, the place among their launches of the one that they are stuck in. */
    final SortedMap<Integer, Integer> places = new TreeMap<>();

    private final Map<Integer, State> states = new TreeMap<>();
    /** Whether a rank that has no record may have come all the same, as where the user has only some files. */
    private final IntPredicate isDoubtful;
    /** Those that may be members of a group which no file lists. */
    private final List<Integer> unseen;

    private final Map<List<Object>, List<Integer>> awaitedIn = new HashMap<>();
    private final Map<List<Object>, Boolean> overtakenIn = new HashMap<>();
    private final Map<List<Object>, List<Integer>> stuckIn = new LinkedHashMap<>();
    private final Map<List<Object>, Launch> examples = new HashMap<>();
    private final List<Integer> overtaken = new ArrayList<>();

    /** An unfinished launch, and its place among its rank's. */
    private record Pending(Launch launch, int place) {}

    /** How far a rank has come. */
    private static final class State {
        /** The first of each group's collectives and of each channel, in their order. */
        final Map<Object, Pending> pending = new LinkedHashMap<>();

        final Map<Group, Long> issued = new IdentityHashMap<>();
        final Map<Group, Long> completed;

        /**
         * In each group, the last finished collective but one of those that need all. The last may only have failed.
         */
        final Map<Group, Long> passed = new IdentityHashMap<>();

        /** The place of the first that the rank has not gone past, or else of the last. */
        int current;

        State(int rank, List<Launch> launches, Map<Group, Long> completed) {
            this.completed = completed;
            boolean isFound = false;
            Map<Group, Long> finished = new IdentityHashMap<>();
            for (int place = 0; place < launches.size(); place++) {
                Launch launch = launches.get(place);
                if (launch.primitive.isCollective()) {
                    issued.put(launch.group, launch.number);
                }
                if (launch.primitive.needsAll() && !launch.isUnfinished && launch.number != Launch.NONE) {
                    Optional.ofNullable(finished.put(launch.group, launch.number))
                            .ifPresent(before -> passed.put(launch.group, before));
                }
                if (launch.isUnfinished) {
                    pending.putIfAbsent(
                            launch.primitive.isCollective() ? launch.group : launch.channel(rank),
                            new Pending(launch, place));
                    current = isFound ? current : place;
                    isFound |= !launch.isPassed;
                }
            }
        }
    }

    /** {@code completed} gives for a rank what it says of its groups besides. */
    Standstill(
            IntStream ranks,
            IntFunction<List<Launch>> launches,
            IntFunction<Map<Group, Long>> completed,
            IntPredicate isDoubtful,
            List<Integer> unseen) {
        this.isDoubtful = isDoubtful;
        this.unseen = unseen;
        ranks.forEach(rank -> states.put(rank, new State(rank, launches.apply(rank), completed.apply(rank))));
        states.forEach((rank, state) -> state.pending.values().stream()
                .filter(each -> isOvertaken(rank, state, each.launch))
                .findFirst()
                .ifPresent(first -> {
                    overtaken.add(rank);
                    places.put(rank, first.place);
                }));
        Set<Integer> stopped = Set.copyOf(overtaken);
        IntPredicate isEnd = rank -> stopped.contains(rank)
                || Optional.ofNullable(states.get(rank))
                        .map(state -> state.pending.isEmpty())
                        .orElse(true);
        states.forEach((rank, state) -> {
            if (!isEnd.test(rank)) {
                choose(rank, state, isEnd);
            }
        });

        // Where nobody waits, the dumps were only taken at different moments.
        if (stuckIn.isEmpty()) {
            dismiss();
        }
    }

    /** For the records of a job that was at work, which only end at different points of it. */
    void dismiss() {
        stuckIn.clear();
        places.clear();
        overtaken.clear();
    }

    boolean hasWaiting() {
        return !stuckIn.isEmpty();
    }

    /**
     * Whether most ranks have gone on after their dumps, since a partner has finished collectives that those lack. A
     * few such dumps may be left from an earlier time, by ranks that have died since.
     */
    boolean hasGoneOn() {
        Map<Group, Long> most = new IdentityHashMap<>();
        states.values().forEach(state -> state.passed.forEach((group, number) -> most.merge(group, number, Math::max)));
        return 2
                        * states.values().stream()
                                .filter(state -> state.issued.entrySet().stream()
                                        .anyMatch(last -> last.getValue() != Launch.NONE
                                                && last.getValue() < most.getOrDefault(last.getKey(), 0L)))
                                .count()
                > states.size();
    }

    /** Whether ranks are in different collectives under one number, which cannot end. */
    boolean disagree() {
        List<List<Object>> keys = examples.values().stream()
                .filter(launch -> launch.primitive.isCollective())
                .map(launch -> List.<Object>of(launch.group, launch.number))
                .toList();
        return Set.copyOf(keys).size() < keys.size();
    }

    /** Of profiles alone. It numbers their collectives. */
    static Standstill of(SortedMap<Integer, Profile> profiles) {
        Map<List<Object>, Primitive> all = new HashMap<>();
        Map<Integer, List<Launch>> counted = new HashMap<>();
        profiles.forEach((rank, profile) -> {
            Map<Group, Long> counts = new IdentityHashMap<>();
            counted.put(
                    rank,
                    profile.launches().stream()
                            .map(launch -> {
                                Launch copy = new Launch(launch.primitive, launch.launched, launch.enqueued);
                                copy.learn(launch);
                                copy.number = launch.primitive.isCollective() && launch.isMatched
                                        ? counts.merge(launch.group, 1L, Long::sum)
                                        : Launch.NONE;
                                all.put(List.of(rank, copy.group, copy.number), copy.primitive);
                                return copy;
                            })
                            .toList());
        });
        profiles.forEach((rank, profile) -> {
            int last = profile.launches().size() - 1;
            if (last >= 0
                    && profile.launches().get(last).end - profile.launches().get(last).start >= SHORTEST_TIMEOUT) {
                Launch launch = counted.getOrDefault(rank, List.of()).get(last);
                launch.isUnfinished = launch.number != Launch.NONE
                        && launch.primitive.needsAll()
                        && IntStream.of(launch.group.members)
                                .filter(profiles::containsKey)
                                .anyMatch(other ->
                                        all.get(List.of(other, launch.group, launch.number)) != launch.primitive
                                                && Objects.requireNonNull(profiles.get(other))
                                                                .slices()
                                                                .window()
                                                                .to()
                                                        > launch.launched + SHORTEST_TIMEOUT / 2);
            }
        });
        return new Standstill(
                profiles.keySet().stream().mapToInt(rank -> rank),
                rank -> counted.getOrDefault(rank, List.of()),
                rank -> Map.of(),
                rank -> true,
                List.of());
    }

    /**
     * The rank's launch waits for a rank that waits for nobody, or is its current one, or else is one that it went
     * past.
     */
    private void choose(int rank, State state, IntPredicate isEnd) {
        List<Pending> reached = state.pending.values().stream()
                .filter(each -> each.place <= state.current)
                .toList();
        Pending chosen = reached.stream()
                .filter(each -> awaited(rank, each).stream().anyMatch(isEnd::test))
                .findFirst()
                .or(() -> reached.stream()
                        .filter(each -> !awaited(rank, each).isEmpty())
                        .reduce((earlier, later) -> later))
                .orElse(reached.get(reached.size() - 1));
        places.put(rank, chosen.place);
        stuckIn.computeIfAbsent(keyOf(rank, chosen.launch), any -> new ArrayList<>())
                .add(rank);
        examples.put(keyOf(rank, chosen.launch), chosen.launch);
    }

    private static List<Object> keyOf(int rank, Launch launch) {
        return launch.primitive.isCollective()
                ? List.of(launch.group, launch.number, launch.signature())
                : List.of(launch.channel(rank), launch.primitive);
    }

    /** Whether a partner has finished what needs this rank. So its device has done its part, and has then failed. */
    private boolean isOvertaken(int rank, State state, Launch launch) {
        long last = state.issued.getOrDefault(launch.group, launch.number);
        return launch.primitive.needsAll()
                && overtakenIn.computeIfAbsent(
                        List.of(keyOf(rank, launch), last),
                        any -> IntStream.of(launch.group.members).anyMatch(other -> isThrough(other, launch, last)));
    }

    /** A status beyond the last that this rank has launched counts sends and receives. */
    private boolean isThrough(int rank, Launch launch, long last) {
        State state = states.get(rank);
        if (state == null) {
            return false;
        }
        Pending first = state.pending.get(launch.group);
        long completed = state.completed.getOrDefault(launch.group, (long) Launch.NONE);
        return first != null
                ? first.launch.number > launch.number
                : state.issued.containsKey(launch.group)
                        ? state.issued.getOrDefault(launch.group, 0L) >= launch.number
                        : completed >= launch.number && completed <= last;
    }

    private List<Integer> awaited(int rank, Pending own) {
        Launch launch = own.launch;
        return awaitedIn.computeIfAbsent(keyOf(rank, launch), any -> {
            List<Integer> absent = (launch.primitive.isCollective()
                            ? IntStream.of(launch.group.members)
                                    .filter(other -> !isIn(other, launch.group, launch)
                                            && !isThrough(other, launch, launch.number))
                            : IntStream.of(launch.partner())
                                    .filter(peer -> peer >= 0 && !isIn(peer, launch.channel(rank), launch)))
                    .sorted()
                    .boxed()
                    .toList();
            List<Integer> sure = absent.stream()
                    .filter(other -> states.containsKey(other) || !isDoubtful.test(other))
                    .toList();
            return absent.isEmpty() && launch.group.isGathered ? unseen : sure.isEmpty() ? absent : sure;
        });
    }

    /** A host runs ahead of its device. A rank that has only enqueued a launch behind another has not come to it. */
    private boolean isIn(int rank, Object key, Launch launch) {
        State state = states.get(rank);
        Pending own = state == null ? null : state.pending.get(key);
        return state != null
                && own != null
                && own.place <= state.current
                && (launch.primitive.isMessage()
                        || own.launch.number == launch.number
                                && own.launch.signature().equals(launch.signature()));
    }

    /** Numbers that were only counted are not told. */
    Declared.Standstill declare(boolean hasNumbers) {
        List<Declared.Stuck> stuck = stuckIn.entrySet().stream()
                .map(each -> {
                    Launch launch = Objects.requireNonNull(examples.get(each.getKey()));
                    boolean isCollective = launch.primitive.isCollective();
                    return new Declared.Stuck(
                            each.getValue(),
                            awaitedIn.getOrDefault(each.getKey(), List.of()),
                            isCollective,
                            isCollective && hasNumbers
                                    ? "number " + launch.number + " of group " + launch.group.name
                                    : "");
                })
                .toList();
        return new Declared.Standstill(
                stuck,
                overtaken,
                stuck.stream()
                        .flatMap(each -> each.waitingFor().stream())
                        .filter(rank -> !states.containsKey(rank))
                        .distinct()
                        .sorted()
                        .toList());
    }
}
