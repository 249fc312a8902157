package org.commglyph.formats.pytorch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Search;

/** Infers the groups of gloo's launches, which a profile does not name, from what the other ranks do meanwhile. */
final class GlooGroups {
    /** So many launches of a worker are compared, with so many members of each group. */
    private static final int LAUNCHES = 32;

    private static final int MEMBERS = 16;
    /** Gloo starts so many workers for each group, so their ids rise with the groups. */
    private static final int WORKERS = 2;
    /** A launch that fits a group also fits its subgroups, so a larger one is so much likelier. A misfit costs 1. */
    private static final double FOR_SIZE = 0.2;

    private static final double FOR_DISTANCE = 0.4;

    private final SortedMap<Integer, Profile> profiles;
    /** For each rank, its launches that could be of one collective or on one channel, by their ends. */
    private final Map<List<Object>, List<Launch>> alike = new HashMap<>();
    /**
     * The misfits of all ranks' launches with one signature to their first, second... groups. Ranks run one program.
     */
    private final Map<List<Object>, DoubleSummaryStatistics> pooled = new HashMap<>();

    private GlooGroups(SortedMap<Integer, Profile> profiles) {
        this.profiles = profiles;
        profiles.forEach((rank, profile) -> profile.launches().stream()
                .filter(launch -> launch.worker != Launch.NONE)
                .sorted(Comparator.comparingLong(launch -> launch.end))
                .forEach(launch -> alike.computeIfAbsent(
                                keyOf(rank, launch, launch.primitive, launch.place), any -> new ArrayList<>())
                        .add(launch)));
    }

    private static List<Object> keyOf(int rank, Launch launch, Primitive primitive, int place) {
        return primitive.isMessage()
                ? List.of(rank, primitive, place, launch.tag, launch.bytes)
                : List.of(rank, launch.signature());
    }

    /** Returns the first rank for whose collectives there was a choice. */
    static OptionalInt infer(SortedMap<Integer, Profile> profiles) {
        GlooGroups all = new GlooGroups(profiles);
        Map<Integer, List<List<Launch>>> workers = new TreeMap<>();
        profiles.forEach((rank, profile) -> {
            if (profile.groups().size() == 1) {
                profile.launches().stream()
                        .filter(launch -> launch.group == Group.UNKNOWN)
                        .forEach(launch -> launch.group = profile.groups().get(0));
            }
            List<List<Launch>> own = List.copyOf(profile.launches().stream()
                    .filter(launch -> launch.worker != Launch.NONE && launch.primitive.isCollective())
                    .collect(Collectors.groupingBy(launch -> launch.worker, TreeMap::new, Collectors.toList()))
                    .values());
            if (profile.groups().size() > 1
                    && own.stream().flatMap(List::stream).anyMatch(launch -> launch.group == Group.UNKNOWN)) {
                workers.put(rank, own);
            }
        });
        workers.forEach(all::pool);
        workers.forEach(all::assignWorkers);
        all.alike.forEach((key, launches) -> all.assignChannel((Integer) key.get(0), launches));
        return workers.keySet().stream()
                .mapToInt(rank -> rank)
                .filter(any -> profiles.size() > 1)
                .findFirst();
    }

    private List<Group> groupsOf(int rank) {
        return Objects.requireNonNull(profiles.get(rank)).groups();
    }

    private void pool(int rank, List<List<Launch>> workers) {
        List<Group> groups = groupsOf(rank);
        workers.stream()
                .flatMap(launches -> launches.stream().limit(LAUNCHES))
                .forEach(launch -> IntStream.range(0, groups.size())
                        .forEach(at -> pooled.computeIfAbsent(
                                        List.of(launch.signature(), at), any -> new DoubleSummaryStatistics())
                                .accept(misfit(rank, launch, groups.get(at)))));
    }

    private IntStream othersIn(Group group, int rank) {
        return IntStream.iterate(0, at -> at < group.members.length, at -> at + 1 + group.members.length / MEMBERS)
                .map(group::rankAt)
                .filter(other -> other != rank && profiles.containsKey(other));
    }

    /** All members have such a launch, at the same time if it needs them all, and end it together. */
    private double misfit(int rank, Launch launch, Group group) {
        if (launch.group != Group.UNKNOWN) {
            return launch.group == group ? -1 : 1;
        }
        DoubleSummaryStatistics distances = othersIn(group, rank)
                .mapToDouble(other -> {
                    List<Launch> theirs =
                            alike.getOrDefault(keyOf(other, launch, launch.primitive, launch.place), List.of());
                    int after = Search.first(0, theirs.size(), at -> theirs.get(at).end >= launch.end);
                    return theirs.subList(Math.max(0, after - 1), Math.min(theirs.size(), after + 1)).stream()
                            .filter(near -> !launch.primitive.needsAll()
                                    || near.start <= launch.end && launch.start <= near.end)
                            .mapToDouble(near -> FOR_DISTANCE
                                    * Math.abs(near.end - launch.end)
                                    / (1.0 + Math.abs(near.end - launch.end) + launch.end - launch.start))
                            .min()
                            .orElse(1);
                })
                .summaryStatistics();
        return distances.getCount() == 0
                ? 1
                : distances.getMax() == 1
                        ? 1
                        : distances.getAverage() + FOR_SIZE / Math.log(1.0 + group.members.length);
    }

    /** The cheapest way to give the workers to the groups, both in their order. */
    private void assignWorkers(int rank, List<List<Launch>> workers) {
        List<Group> groups = groupsOf(rank);
        int most = Math.max(WORKERS, (workers.size() + groups.size() - 1) / groups.size());
        // By a group and a worker: the least misfit of those from there on, and how many workers that group takes for
        // it.
        double[][] least = new double[groups.size() + 1][workers.size() + 1];
        int[][] taken = new int[groups.size()][workers.size() + 1];
        Arrays.fill(least[groups.size()], 0, workers.size(), Double.POSITIVE_INFINITY);
        for (int group = groups.size() - 1; group >= 0; group--) {
            int at = group;
            double[] misfits = workers.stream()
                    .mapToDouble(launches -> launches.stream()
                            .limit(LAUNCHES)
                            .mapToDouble(launch -> misfit(rank, launch, groups.get(at))
                                    + Objects.requireNonNull(pooled.get(List.of(launch.signature(), at)))
                                            .getAverage())
                            .sum())
                    .toArray();
            for (int worker = 0; worker < workers.size(); worker++) {
                least[group][worker] = least[group + 1][worker];
                for (int count = 1; count <= Math.min(most, workers.size() - worker); count++) {
                    double sum =
                            Arrays.stream(misfits, worker, worker + count).sum() + least[group + 1][worker + count];
                    taken[group][worker] = sum <= least[group][worker] ? count : taken[group][worker];
                    least[group][worker] = Math.min(sum, least[group][worker]);
                }
            }
        }
        for (int group = 0, worker = 0; group < groups.size(); worker += taken[group++][worker]) {
            Group own = groups.get(group);
            workers.subList(worker, worker + taken[group][worker]).stream()
                    .flatMap(List::stream)
                    .filter(launch -> launch.group == Group.UNKNOWN
                            && othersIn(own, rank).findAny().isPresent())
                    .forEach(launch -> launch.group = own);
        }
    }

    /** A peer is a place in some group. It is the one in which that rank has the other ends, and soonest. */
    private void assignChannel(int rank, List<Launch> launches) {
        Launch first = launches.get(0);
        if (!first.primitive.isMessage() || first.group != Group.UNKNOWN) {
            return;
        }
        Primitive opposite = first.primitive == Primitive.SEND ? Primitive.RECV : Primitive.SEND;
        java.util.function.Function<Group, List<Launch>> ends = group -> alike.getOrDefault(
                keyOf(group.rankAt(first.place), first, opposite, group.placeOf(rank)),
                alike.getOrDefault(keyOf(group.rankAt(first.place), first, opposite, Launch.ANY), List.of()));
        groupsOf(rank).stream()
                .filter(group ->
                        group.rankAt(first.place) != rank && !ends.apply(group).isEmpty())
                .min(Comparator.<Group>comparingInt(
                                group -> Math.abs(ends.apply(group).size() - launches.size()))
                        .thenComparingLong(group -> Math.abs(ends.apply(group).get(0).end - first.end)))
                .ifPresent(group -> launches.forEach(launch -> launch.group = group));
    }
}
