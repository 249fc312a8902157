package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;

/** Splits a round into its parts and names them. */
final class Classifier {

    private final Messages messages;
    private final Trace trace;
    private final Steps steps;
    private final Namer namer;
    private final int worldSize;

    Classifier(Trace trace, Steps steps, Namer namer) {
        this.steps = steps;
        this.namer = namer;
        messages = trace.messages();
        this.trace = trace;
        worldSize = trace.ranks();
    }

    /** Every message of the round is in exactly one of the findings. */
    List<Finding> findingsOf(int round) {
        return findingsOf(steps.rounds().strands(round));
    }

    private List<Finding> findingsOf(List<int[]> strands) {
        int[] all = join(strands);
        Finding whole = name(all);
        if (whole.isExact() || strands.size() == 1) {
            return List.of(whole);
        }
        // On a periodic axis of one rank, a rank is its own neighbour.
        Map<Boolean, List<int[]>> toItself = strands.stream()
                .collect(Collectors.partitioningBy(ids -> IntStream.of(ids).allMatch(id -> displacement(id) == 0)));
        if (toItself.values().stream().noneMatch(List::isEmpty)) {
            return toItself.values().stream()
                    .flatMap(some -> findingsOf(some).stream())
                    .toList();
        }
        if (whole.isNamed()) {
            return List.of(whole);
        }
        Collection<List<int[]>> calls = strands.stream()
                .collect(Collectors.groupingBy(ids -> callOf(ids[0]), LinkedHashMap::new, Collectors.toList()))
                .values();
        List<Finding> each = calls.stream()
                .flatMap(call -> nameStrands(call, calls.size() > 1))
                .toList();
        return each.stream().allMatch(Finding::isExact)
                ? each
                : byDirection(all, strands.size()).orElseGet(() -> sift(each));
    }

    private List<Object> callOf(int message) {
        return List.of(trace.definitions().siteOf(steps.traffic().path(message)), messages.tag(message));
    }

    /** The strands of one call and tag may be a ring's body and its wrap-around. */
    private Stream<Finding> nameStrands(List<int[]> strands, boolean tryTogether) {
        Optional<Finding> together = tryTogether && strands.size() > 1
                ? Optional.of(name(join(strands))).filter(Finding::isNamed)
                : Optional.empty();
        return together.map(Stream::of).orElseGet(() -> strands.stream().map(this::name));
    }

    private int displacement(int message) {
        return messages.receiver(message) - messages.sender(message);
    }

    /** Where ranks go through their neighbours in orders of their own, the strands mix the directions. */
    private Optional<List<Finding>> byDirection(int[] ids, int strands) {
        Map<Integer, IntArrayList> directions = new TreeMap<>();
        for (int id : ids) {
            directions
                    .computeIfAbsent(Math.floorMod(displacement(id), worldSize), any -> new IntArrayList())
                    .add(id);
            if (directions.size() > strands) {
                return Optional.empty();
            }
        }
        List<Finding> each = directions.values().stream()
                .map(some -> name(some.toIntArray()))
                .toList();
        return each.stream().allMatch(Finding::isExact) ? Optional.of(each) : Optional.empty();
    }

    /** Keeps the names that stand, and joins the other findings as one that is irregular. */
    private static List<Finding> sift(List<Finding> each) {
        // Exceptions in several directions are no accident, but the edges of a shape that has no name here.
        boolean systematic = each.size() > 2
                && each.stream().filter(finding -> finding.exceptions() > 0).count() > 1;
        Predicate<Finding> stands = systematic ? Finding::isExact : Finding::isNamed;
        List<Finding> named = new ArrayList<>(each.stream().filter(stands).toList());
        int[] rest = Finding.messagesOf(each.stream().filter(stands.negate()).toList());
        // A few directions of an irregular round are whole by chance.
        if (each.size() - named.size() > 1
                && 4L * rest.length > each.stream().mapToInt(Finding::size).sum()) {
            return List.of(Finding.irregular(Finding.messagesOf(each)));
        }
        if (rest.length > 0) {
            named.add(Finding.irregular(rest));
        }
        return named;
    }

    private static int[] join(List<int[]> strands) {
        return strands.size() == 1
                ? strands.get(0)
                : strands.stream().flatMapToInt(IntStream::of).toArray();
    }

    private Finding name(int[] ids) {
        Finding best = namer.name(ids);
        Kind kind = best.formula().kind();
        // Ranks that wait in turn are what a tree is, but make anything else a pipeline.
        if (kind == Kind.IRREGULAR
                || kind == Kind.TREE
                || kind == Kind.ALL_TO_ALL
                || !Wavefronts.isPipeline(ids, steps)) {
            return best;
        }
        boolean sweeps = best.parts().size() <= Wavefronts.MOST_AXES
                && best.parts().stream().allMatch(each -> each.fit().formula().kind() == Kind.OFFSET);
        return sweeps ? Wavefronts.along(best.parts()) : Finding.irregular(ids);
    }
}
