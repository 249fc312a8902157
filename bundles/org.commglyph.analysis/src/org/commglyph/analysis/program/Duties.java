package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.UnionFind;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/**
 * Sorts the ranks by the code that they run, such as a model and its file servers, or the particle and the mesh ranks
 * of molecular dynamics. Ranks have one duty if they send the same busy {@link Pieces}, or receive them.
 */
final class Duties {
    /** More are rather pairs or teams whose messages have tags of their own. */
    private static final int MOST = 8;

    /** So many of its first sends and receives mostly show that a rank is like the others. */
    private static final int GLANCE = 1 << 12;

    private static final int NONE = -1;

    /**
     * Those of several ranks, the largest first; none if all ranks are alike. A rank that has no part in a busy piece
     * is in none.
     */
    final List<ProcessGrid.Seating> all;

    private final Pieces pieces;
    private final Actions actions;
    private final BitSet busy = new BitSet();

    Duties(Pieces pieces, List<Pieces.Piece> own, Progress progress) {
        this.pieces = pieces;
        actions = pieces.run.trace().actions();
        double left = Threshold.AS_GOOD_AS_ALL
                * own.stream().mapToLong(piece -> piece.messages).sum();
        List<Pieces.Piece> busiestFirst = new ArrayList<>(own);
        busiestFirst.sort(Comparator.comparingLong(piece -> -piece.messages));
        for (int at = 0; left > 0; left -= busiestFirst.get(at++).messages) {
            busy.set(busiestFirst.get(at).id, !mayMixDuties(busiestFirst.get(at)));
        }
        boolean areAlike = busy.isEmpty()
                || sort(pieces.sample, GLANCE, Progress.NONE).stream()
                        .allMatch(duty -> duty.size() == pieces.sample.length);
        all = areAlike
                ? List.of()
                : sort(IntStream.range(0, actions.ranks()).toArray(), Long.MAX_VALUE, progress).stream()
                        .filter(duty -> duty.size() > 1)
                        .sorted(Comparator.comparingInt(duty -> -duty.size()))
                        .limit(MOST)
                        .map(ProcessGrid.Seating::of)
                        .toList();
    }

    /**
     * A collective by hand may be of all ranks. And without lines, what goes to another duty and what comes back may be
     * one irregular pattern.
     */
    private boolean mayMixDuties(Pieces.Piece piece) {
        return switch (piece.pattern.formula().kind()) {
            case TREE, BUTTERFLY -> piece.pattern.ranks() == actions.ranks();
            case IRREGULAR -> piece.pattern.sources().isEmpty() && piece.among == actions.ranks();
            default -> false;
        };
    }

    /** By so many sends and receives of each. */
    private Collection<IntArrayList> sort(int[] ranks, long most, Progress progress) {
        UnionFind sides = new UnionFind(2 * pieces.all.size());
        int[] sideOf = new int[ranks.length];
        for (int at = 0; at < ranks.length; at++) {
            progress.at("Finding operations", (double) at / ranks.length);
            sideOf[at] = sidesOf(ranks[at]).limit(most).reduce(sides::unite).orElse(NONE);
        }
        Map<Integer, IntArrayList> duties = new TreeMap<>();
        IntStream.range(0, ranks.length)
                .filter(at -> sideOf[at] != NONE)
                .forEach(at -> duties.computeIfAbsent(sides.find(sideOf[at]), any -> new IntArrayList())
                        .add(ranks[at]));
        return duties.values();
    }

    /** A piece has two sides: its senders and its receivers. */
    private IntStream sidesOf(int rank) {
        return IntStream.range(actions.first(rank), actions.first(rank + 1))
                .filter(action -> actions.kind(action).hasMessage() && busy.get(pieces.of(actions.message(action))))
                .map(action -> 2 * pieces.of(actions.message(action))
                        + (actions.kind(action).sends() ? 0 : 1));
    }

    /** So that each part goes from one duty to one. */
    List<Sends> split(List<Sends> sites) {
        return all.isEmpty()
                ? sites
                : sites.stream()
                        .flatMap(site -> site.split(this::wayOf).stream())
                        .toList();
    }

    private Object wayOf(Pieces.Piece piece) {
        Messages messages = pieces.run.trace().messages();
        return all.stream()
                .map(duty -> List.of(duty.has(messages.sender(piece.first)), duty.has(messages.receiver(piece.first))))
                .toList();
    }

    static boolean isWithin(ProcessGrid.Seating duty, Sends sends) {
        return goes(sends, duty, duty);
    }

    private static boolean goes(Sends sends, ProcessGrid.Seating from, ProcessGrid.Seating to) {
        return sends.shareOfPairs((sender, receiver) -> from.has(sender) && to.has(receiver)) >= Threshold.NEARLY_ALL;
    }

    /** Takes the sends between two duties out of a list. Those of a function are one operation. */
    List<Named> handOvers(List<Sends> open) {
        List<Named> found = new ArrayList<>();

        for (ProcessGrid.Seating from : all) {
            for (ProcessGrid.Seating to : all) {
                List<Sends> crossing = open.stream()
                        .filter(sends -> from != to && goes(sends, from, to))
                        .toList();
                open.removeAll(crossing);
                Sends.group(
                                crossing,
                                sends -> List.of(
                                        sends.site().caller(), sends.site().file()))
                        .forEach(group -> found.add(new Named(
                                Sends.of(group),
                                OperationKind.HAND_OVER,
                                all.indexOf(from) < all.indexOf(to)
                                        ? "Hand-over to other ranks"
                                        : "Hand-over from other ranks",
                                Words.count(from.size()) + " to " + Words.count(to.size()))));
            }
        }
        return found;
    }
}
