package org.commglyph.analysis.program;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Rooted;
import org.commglyph.analysis.formulas.Tree;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.Words;

/** Recognises collectives that a program makes of its own messages, and a master with its workers. */
final class ByHand {
    static final String RING_GATHER = "Allgather by ring";
    static final String RING_BROADCAST = "Broadcast by ring";

    /** A butterfly changes its partner after so many of its sends: it keeps one only as it begins anew. */
    private static final double CHANGING = 0.8;
    /** A gather doubles its size after so many of its sends: with two stages, after every second. */
    private static final double DOUBLING = 0.4;

    private final int ranks;
    private final Optional<ProcessGrid> grid;

    ByHand(int ranks, Optional<ProcessGrid> grid) {
        this.ranks = ranks;
        this.grid = grid;
    }

    private String within(Sends sends) {
        return Named.within(sends.lines(), ranks, grid);
    }

    /** A rank that nearly all the messages go to or come from, and that has three partners or more. */
    private static OptionalInt hubOf(Sends sends) {
        return sends.pairs
                .keySet()
                .longStream()
                .limit(2)
                .mapToObj(pair -> IntStream.of(PairIds.first(pair), (int) pair))
                .flatMapToInt(both -> both)
                .filter(hub -> sends.pairs.size() >= Threshold.RANKS - 1
                        && sends.shareOfPairs((sender, receiver) -> sender == hub || receiver == hub)
                                > Threshold.AS_GOOD_AS_ALL)
                .findFirst();
    }

    /** Takes the sites around one hub out of a list, if the hub mostly answers whoever it has just heard from. */
    static List<Named> farms(List<Sends> open) {
        List<Named> farms = new ArrayList<>();
        for (List<Sends> star : Sends.group(open, ByHand::hubOf)) {
            hubOf(star.get(0)).stream()
                    .filter(hub -> answers(Sends.of(star), hub))
                    .forEach(hub -> {
                        open.removeAll(star);
                        farms.add(new Named(
                                Sends.of(star),
                                OperationKind.MASTER_WORKER,
                                "Master-worker exchange",
                                star.get(0).trace().labelOf(hub) + " hands out"));
                    });
        }
        return farms;
    }

    /** Beyond the first tasks and the word to stop. The workers see that, also where the hub is not sampled. */
    private static boolean answers(Sends star, int hub) {
        Actions actions = star.trace().actions();
        Messages messages = star.trace().messages();
        List<Integer> sends = star.ends()
                .filter(end -> !end.sends() && end.partner() == hub)
                .map(end -> messages.send(actions.message(end.action())))
                .filter(send -> send != Actions.NONE)
                .toList();
        long answers = sends.stream()
                .filter(send -> IntStream.iterate(
                                send - 1, action -> action >= actions.first(hub), action -> action - 1)
                        .filter(action -> actions.kind(action).hasMessage())
                        .filter(action ->
                                !actions.kind(action).sends() || actions.receiver(action) != actions.receiver(send))
                        .limit(1)
                        .anyMatch(action -> !actions.kind(action).sends()
                                && messages.sender(actions.message(action)) == actions.receiver(send)))
                .count();
        long workers = star.ends()
                .filter(end -> end.partner() == hub)
                .mapToInt(Sends.End::rank)
                .distinct()
                .count();
        return workers >= Threshold.RANKS - 1 && sends.size() > 2 * workers && answers > Threshold.THIRD * sends.size();
    }

    /**
     * Takes the sites of a file out of a list, if they pass messages on round a ring: a token, or from a root that
     * moves.
     */
    List<Named> ringBroadcasts(List<Sends> open) {
        List<Named> found = new ArrayList<>();
        List<Sends> oneWay = open.stream()
                .filter(sends -> sends.degree() <= 2
                        && sends.symmetry() < Threshold.STRAYS
                        && sends.shareOf(formula -> formula.kind() == Kind.RING
                                        || formula.kind() == Kind.STENCIL
                                        || formula.kind() == Kind.TORUS_SHIFT)
                                < Threshold.MOST)
                .toList();
        for (List<Sends> group : Sends.group(oneWay, sends -> sends.site().file())) {
            Sends all = Sends.of(group);
            Collection<List<Sends.End>> byRank = all.byRank();
            if (all.degree() <= 2
                    && all.symmetry() < Threshold.STRAYS
                    && all.shareOf(Kind.WAVEFRONT) > 0
                    && all.isEven()
                    && byRank.stream()
                            .allMatch(own -> own.stream().anyMatch(Sends.End::sends)
                                    && !own.stream().allMatch(Sends.End::sends))) {
                open.removeAll(group);
                found.add(
                        2 * byRank.stream().filter(ByHand::isEverLast).count() > byRank.size()
                                ? new Named(
                                        all,
                                        OperationKind.BROADCAST,
                                        RING_BROADCAST,
                                        Formula.join(
                                                all.degree() > 1 ? "in rows and columns" : within(all), "moving root"))
                                : new Named(all, OperationKind.RING, "Token ring", within(all)));
            }
        }
        return found;
    }

    /** Whether a rank sometimes keeps what it receives. A token that circles is always passed on. */
    private static boolean isEverLast(List<Sends.End> own) {
        return IntStream.range(1, own.size())
                .anyMatch(at -> own.get(at - 1).sends() == own.get(at).sends());
    }

    /** Whether ranks exchange with one partner after another, at distances that double within their team. */
    static boolean isButterfly(Sends sends) {
        if (sends.shareOf(Kind.BUTTERFLY) > Threshold.MOST) {
            return true;
        }
        Sends.Lines lines = sends.lines();
        IntBinaryOperator distance = (sender, receiver) -> Math.abs(lines.placeOf(sender) - lines.placeOf(receiver));
        IntPredicate doubles = length -> Integer.bitCount(length) == 1 || Integer.bitCount(lines.size() - length) == 1;
        int stages = Integer.numberOfTrailingZeros(Integer.highestOneBit(lines.size()));
        return lines.size() >= Threshold.RANKS
                && sends.split(piece -> piece.path).size() <= 2
                && sends.degree() > stages - Threshold.STRAYS
                && sends.symmetry() > Threshold.NEARLY_ALL
                && sends.shareOfPairs((sender, receiver) -> doubles.test(distance.applyAsInt(sender, receiver)))
                        > Threshold.NEARLY_ALL
                && sends.shareOfPairs((sender, receiver) -> distance.applyAsInt(sender, receiver) == 2)
                        > Threshold.MOST / (stages + 1)
                && sends.shareOfSuccessors(
                                (one, next) -> one.partner() != next.partner() && !sends.areInOneBurst(one, next))
                        > CHANGING
                && sends.shareOf(formula -> formula.kind() == Kind.RING
                                || formula.kind() == Kind.STENCIL
                                || formula.kind() == Kind.ALL_TO_ALL)
                        < Threshold.GOOD_PART
                && sends.shareOfSuccessors((one, next) -> one.bytes() == next.bytes()) > Threshold.MOST;
    }

    /** Whether a good part of its rounds are trees or fans. */
    static boolean isRooted(Sends sends) {
        return sends.shareOf(formula -> formula.local() instanceof Rooted rooted && rooted.root() != Direct.NOBODY)
                > Threshold.GOOD_PART;
    }

    /** Whether the ranks mostly send so many times in a row that a message could pass all others of a ring. */
    static boolean makesLaps(Sends sends, int ring) {
        Actions actions = sends.trace().actions();
        List<Sends.End> all = sends.sends().toList();
        long inLaps = 0;
        for (int first = 0, end = 1; first < all.size(); first = end++) {
            while (end < all.size()
                    && all.get(end).rank() == all.get(first).rank()
                    && IntStream.range(
                                    all.get(end - 1).action() + 1, all.get(end).action())
                            .noneMatch(action ->
                                    actions.kind(action).sends() || actions.kind(action) == Program.Kind.COLLECTIVE)) {
                end++;
            }
            inLaps += end - first == ring - 1 ? end - first : 0;
        }
        return ring >= (sends.site().call().isKnown() ? Threshold.SERIES : Threshold.RANKS) && 2 * inLaps > all.size();
    }

    /** Whether ranks shift round a ring until each has heard of all, and only then compute. */
    private static boolean passesAllRound(Sends sends) {
        int lap = sends.lines().size() - 1;
        if (lap < Threshold.RANKS - 1 || sends.degree() > 1 || sends.shareOf(Kind.RING) < Threshold.MOST) {
            return false;
        }
        List<Sends.End> own = sends.byRank().iterator().next().stream()
                .filter(Sends.End::sends)
                .toList();
        Trace trace = sends.trace();
        Map<Boolean, Double> gaps = IntStream.range(1, own.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        at -> at % lap == 0,
                        Collectors.averagingLong(at -> trace.startOf(own.get(at).action())
                                - trace.startOf(own.get(at - 1).action()))));
        return own.size() >= 2 * lap
                && sends.messages % lap == 0
                && (makesLaps(sends, lap + 1)
                        || gaps.getOrDefault(true, 0.0) > Threshold.CLEARLY * gaps.getOrDefault(false, 0.0));
    }

    /** Empty if one site's sends are no collective. */
    Optional<Named> name(Sends sends) {
        if (isButterfly(sends)) {
            double doubling =
                    sends.shareOfSuccessors((one, next) -> one.bytes() > 0 && next.bytes() == 2 * one.bytes());
            double halving = sends.shareOfSuccessors((one, next) -> one.bytes() > 0 && one.bytes() == 2 * next.bytes());
            boolean grows = doubling > DOUBLING && halving < doubling;
            return Optional.of(
                    grows
                            ? new Named(sends, OperationKind.GATHER, "Gather by butterfly", within(sends))
                            : new Named(sends, OperationKind.REDUCTION, "Reduction by butterfly", within(sends)));
        }
        if (passesAllRound(sends)) {
            return Optional.of(new Named(sends, OperationKind.GATHER, RING_GATHER, within(sends)));
        }
        if (isRooted(sends) || hubOf(sends).isPresent() && sends.symmetry() < Threshold.STRAYS) {
            return Optional.of(rooted(sends));
        }
        if (sends.shareOf(Kind.ALL_TO_ALL) >= Threshold.GOOD_PART
                || sends.isComplete()
                        && Halos.repeats(sends)
                        && (!sends.site().call().isKnown() || sends.isEven())) {
            return Optional.of(allToAll(sends));
        }
        return Optional.empty();
    }

    private Named allToAll(Sends sends) {
        boolean isInTeams = sends.lines().size() < ranks
                || sends.shareOf(formula -> formula.teams().isPresent()) > 1 - Threshold.AS_GOOD_AS_ALL;
        boolean isInTurns = sends.shareOfSuccessors(sends::areInOneBurst) < Threshold.GOOD_PART;
        return isInTeams
                ? new Named(
                        sends,
                        OperationKind.TRANSPOSE,
                        "Transpose",
                        "all to all " + (within(sends).isEmpty() ? "in groups" : within(sends)))
                : new Named(
                        sends, OperationKind.ALL_TO_ALL, "All-to-all", isInTurns ? "as a run of shifts" : "by hand");
    }

    /** A tree's messages have one size in a broadcast or a reduction, and grow towards the root otherwise. */
    private Named rooted(Sends sends) {
        OptionalInt hub = hubOf(sends);
        boolean isTree = hub.isEmpty()
                && sends.shareOf(Kind.TREE) > sends.shareOf(Kind.ONE_TO_ALL) + sends.shareOf(Kind.ALL_TO_ONE);
        boolean inwards = hub.isPresent()
                ? sends.shareOfPairs((sender, receiver) -> receiver == hub.getAsInt()) > Threshold.MOST
                : sends.shareOf(formula -> formula.kind() == Kind.ALL_TO_ONE
                                || formula.local() instanceof Tree tree && tree.towardsRoot())
                        > sends.shareOf(formula -> formula.kind() == Kind.ONE_TO_ALL
                                || formula.local() instanceof Tree tree && !tree.towardsRoot());
        boolean hasOneSize = hasOneSizeAtTheRoot(sends, inwards);
        OperationKind kind = inwards
                ? isTree && hasOneSize ? OperationKind.REDUCTION : OperationKind.GATHER
                : hasOneSize ? OperationKind.BROADCAST : OperationKind.SCATTER;
        String name = isTree ? Words.capital(kind.id()) + " by tree" : inwards ? "All-to-one" : "One-to-all";
        boolean moves = hub.isEmpty()
                && sends.pieces.stream()
                                .map(piece -> piece.pattern.formula().local())
                                .flatMap(formula ->
                                        formula instanceof Rooted rooted ? Stream.of(rooted.root()) : Stream.empty())
                                .distinct()
                                .count()
                        > 1;
        return new Named(
                sends,
                kind,
                name,
                hub.isPresent()
                        ? "root " + sends.trace().nameOf(hub.getAsInt())
                        : Formula.join(within(sends), moves ? "moving root" : ""));
    }

    private static boolean hasOneSizeAtTheRoot(Sends sends, boolean inwards) {
        List<Sends.End> ends = sends.ends().toList();
        Map<Boolean, Long> alike = IntStream.range(1, ends.size())
                .filter(at -> ends.get(at - 1).rank() == ends.get(at).rank()
                        && ends.get(at - 1).partner() != ends.get(at).partner()
                        && ends.get(at - 1).sends() != inwards
                        && ends.get(at).sends() != inwards)
                .boxed()
                .collect(Collectors.partitioningBy(
                        at -> ends.get(at - 1).bytes() == ends.get(at).bytes(), Collectors.counting()));
        return alike.getOrDefault(true, 0L) >= alike.getOrDefault(false, 0L);
    }
}
