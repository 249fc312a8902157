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
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Threshold;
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

    /** Every message of the round is in exactly one of the candidates. */
    List<Candidate> candidatesOf(int round) {
        return candidatesOf(steps.rounds().families(round));
    }

    private List<Candidate> candidatesOf(List<int[]> families) {
        int[] all = join(families);
        Candidate whole = name(all);
        if (whole.isExact() || families.size() == 1) {
            return List.of(whole);
        }
        // On a periodic axis of one rank, a rank is its own neighbour.
        Map<Boolean, List<int[]>> toItself = families.stream()
                .collect(Collectors.partitioningBy(ids -> IntStream.of(ids).allMatch(id -> displacement(id) == 0)));
        if (toItself.values().stream().noneMatch(List::isEmpty)) {
            return toItself.values().stream()
                    .flatMap(some -> candidatesOf(some).stream())
                    .toList();
        }
        if (whole.isNamed()) {
            return List.of(whole);
        }
        Collection<List<int[]>> calls = families.stream()
                .collect(Collectors.groupingBy(ids -> callOf(ids[0]), LinkedHashMap::new, Collectors.toList()))
                .values();
        List<Candidate> each = calls.stream()
                .flatMap(call -> nameFamilies(call, calls.size() > 1))
                .toList();
        return each.stream().allMatch(Candidate::isExact)
                ? each
                : byDirection(all, families.size()).orElseGet(() -> sift(each));
    }

    private List<Object> callOf(int message) {
        return List.of(trace.definitions().siteOf(steps.traffic().path(message)), messages.tag(message));
    }

    /** The families of one call and tag may be a ring's body and its wrap-around. */
    private Stream<Candidate> nameFamilies(List<int[]> families, boolean tryTogether) {
        Optional<Candidate> together = tryTogether && families.size() > 1
                ? Optional.of(name(join(families))).filter(Candidate::isNamed)
                : Optional.empty();
        return together.map(Stream::of).orElseGet(() -> families.stream().map(this::name));
    }

    private int displacement(int message) {
        return messages.receiver(message) - messages.sender(message);
    }

    /** Where ranks go through their neighbours in orders of their own, the families mix the directions. */
    private Optional<List<Candidate>> byDirection(int[] ids, int families) {
        Map<Integer, IntArrayList> directions = new TreeMap<>();
        for (int id : ids) {
            directions
                    .computeIfAbsent(Math.floorMod(displacement(id), worldSize), any -> new IntArrayList())
                    .add(id);
            if (directions.size() > families) {
                return Optional.empty();
            }
        }
        List<Candidate> each = directions.values().stream()
                .map(some -> name(some.toIntArray()))
                .toList();
        return each.stream().allMatch(Candidate::isExact) ? Optional.of(each) : Optional.empty();
    }

    /** Keeps the names that stand, and joins the other candidates as one that is irregular. */
    private static List<Candidate> sift(List<Candidate> each) {
        // Exceptions in several directions are no accident, but the edges of a shape that has no name here.
        boolean systematic = each.size() > 2
                && each.stream().filter(candidate -> candidate.exceptions() > 0).count() > 1;
        Predicate<Candidate> stands = systematic ? Candidate::isExact : Candidate::isNamed;
        List<Candidate> named = new ArrayList<>(each.stream().filter(stands).toList());
        int[] rest = Candidate.messagesOf(each.stream().filter(stands.negate()).toList());
        // A few directions of an irregular round are whole by chance.
        if (each.size() - named.size() > 1
                && rest.length
                        > Threshold.GOOD_PART
                                * each.stream().mapToInt(Candidate::size).sum()) {
            return List.of(Candidate.irregular(Candidate.messagesOf(each)));
        }
        if (rest.length > 0) {
            named.add(Candidate.irregular(rest));
        }
        return named;
    }

    private static int[] join(List<int[]> families) {
        return families.size() == 1
                ? families.get(0)
                : families.stream().flatMapToInt(IntStream::of).toArray();
    }

    private Candidate name(int[] ids) {
        Candidate best = namer.name(ids);
        Kind kind = best.formula().kind();
        // Ranks that wait in turn are what a tree is, but make anything else a pipeline.
        if (kind == Kind.IRREGULAR
                || kind == Kind.TREE
                || kind == Kind.ALL_TO_ALL
                || !Wavefronts.isPipeline(ids, messages, steps)) {
            return best;
        }
        boolean sweeps = best.parts().size() <= Wavefronts.MOST_AXES
                && best.parts().stream().allMatch(each -> each.fit().formula().kind() == Kind.OFFSET);
        return sweeps ? Wavefronts.along(best.parts()) : Candidate.irregular(ids);
    }
}
