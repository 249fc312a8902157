package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.Words;

/** Recognises exchanges with neighbours, on a grid or without one. Each takes what it names out of a list. */
final class Halos {
    /** A message of at most so many bytes before the data holds a count. */
    private static final int COUNT = 16;

    /** The share of a fixed graph's sends whose partner follows from the two before. */
    private static final double FORESEEN = 0.5;

    /** The sends of one halo are in one function, or one file, or failing that anywhere. */
    private static final List<java.util.function.Function<Sends, Object>> SCOPES = List.of(
            Halos::placeOf,
            sends -> List.of(sends.site().caller(), sends.site().file()),
            sends -> sends.site().file());

    private Halos() {}

    /** Without lines, a piece is no place of its own. */
    private static Object placeOf(Sends sends) {
        return sends.site().call().isKnown() ? sends : sends.site();
    }

    static List<Named> onGrid(List<Sends> open, ProcessGrid grid) {
        Set<Sends> directions = directionsAmong(open, grid);
        List<Sends> near = new ArrayList<>(open.stream()
                .filter(sends -> (directions.contains(sends) || new OnGrid(sends, grid).mayBelong())
                        && !ByHand.isRooted(sends)
                        && (sends.shareOf(Kind.BUTTERFLY) < Threshold.MOST
                                || grid.grid().isTorus() && !grid.hasLongAxis()))
                .toList());
        // Across an axis of two ranks, either of two calls seems to go both ways. One that reaches corners is a halo
        // all the same.
        List<Sends> halos = new ArrayList<>();
        if (!grid.hasLongAxis()) {
            halos.addAll(take(near, open, sends -> reachesCorners(new OnGrid(sends, grid)), List.of(Sends::site)));
        }
        halos.addAll(take(
                near,
                open,
                sends -> isHalo(new OnGrid(sends, grid), true),
                SCOPES.subList(grid.hasLongAxis() ? 0 : 1, SCOPES.size())));
        if (halos.isEmpty()) {
            halos.addAll(take(near, open, sends -> isHalo(new OnGrid(sends, grid), true), List.of(any -> "")));
        }
        halos.addAll(
                take(near, open, sends -> isHalo(new OnGrid(sends, grid), false), SCOPES.subList(1, SCOPES.size())));
        halos.replaceAll(halo -> withCoarseLevels(new OnGrid(halo, grid), near, open));
        return named(halos, sends -> describe(new OnGrid(sends, grid)), OperationKind.HALO, "Halo exchange");
    }

    /**
     * Where all ranks are neighbours, a line that sends to one edge or corner is known only by its function's other
     * lines. Among four ranks, irregular ones may look so by chance.
     */
    private static Set<Sends> directionsAmong(List<Sends> open, ProcessGrid grid) {
        List<Sends> single = open.stream()
                .filter(sends -> !grid.hasLongAxis()
                        && sends.site().call().isKnown()
                        && sends.degree() <= 1
                        && (grid.axes() > 2 || sends.shareOf(Kind.IRREGULAR) < Threshold.MOST))
                .toList();
        return Sends.group(single, SCOPES.get(1)).stream()
                .filter(group -> new OnGrid(Sends.of(group), grid).mayBelong())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
    }

    /** Where a multigrid's coarse levels leave ranks idle, they may have calls of their own. */
    private static Sends withCoarseLevels(OnGrid halo, List<Sends> near, List<Sends> open) {
        List<Sends> coarse = near.stream()
                .filter(sends -> sends.site().file().equals(halo.sends.site().file()) && halo.levels() > 1)
                .toList();
        near.removeAll(coarse);
        open.removeAll(coarse);
        return Sends.of(Stream.concat(Stream.of(halo.sends), coarse.stream()).toList());
    }

    /** Whether one call makes whole rounds that cross all axes and some corners. */
    private static boolean reachesCorners(OnGrid on) {
        return on.hasDiagonals()
                && on.axes() == on.grid.axes()
                && on.sends.pieces.stream()
                        .allMatch(piece -> piece.pattern.sources().size() == 1)
                && (isHalo(on, true) || isHalo(on, false));
    }

    /** One that is not whole goes both ways along an axis, or is a stencil. */
    private static boolean isHalo(OnGrid on, boolean isWhole) {

        boolean isShaped = isWhole
                ? on.isWhole()
                : on.fits()
                        && (on.axesBothWays() > 0 && on.directions().size() > 1
                                || on.sends.shareOf(Kind.STENCIL) > Threshold.MOST);
        return isShaped && !(on.grid.hasLongAxis() ? ByHand.isButterfly(on.sends) : mayBeButterfly(on));
    }

    /** On axes of two ranks: one exchange on each in turn, all from one call. */
    private static boolean mayBeButterfly(OnGrid on) {
        return on.grid.grid().periodicAxes() == 0
                && on.sends.shareOf(formula -> formula.kind() == Kind.BUTTERFLY || formula.kind() == Kind.EXCHANGE)
                        > Threshold.MOST
                && on.sends.split(piece -> piece.path).size() == 1;
    }

    private static String describe(OnGrid on) {
        int levels = on.levels();
        return Formula.join(
                on.label(),
                on.isByAxis() ? "by axis" : "",
                levels > 1 ? Words.count(levels, "level") : on.isDeep() ? "2 deep" : "");
    }

    static List<Named> unstructured(List<Sends> open) {
        List<Sends> irregular = new ArrayList<>(open.stream()
                .filter(sends -> sends.shareOf(Kind.IRREGULAR) > Threshold.MOST && repeats(sends))
                .toList());
        List<Sends> halos =
                take(irregular, open, sends -> sends.symmetry() > Threshold.MOST && sends.degree() > 1, SCOPES);
        halos.addAll(take(irregular, open, sends -> sends.degree() >= 2, SCOPES.subList(0, 1)));
        return named(
                halos,
                sends -> sends.symmetry() > Threshold.AS_GOOD_AS_ALL ? "symmetric" : "",
                OperationKind.UNSTRUCTURED_HALO,
                "Unstructured halo");
    }

    /** Whether the ranks go through the same partners time after time. Random ones recur too, but in no order. */
    static boolean repeats(Sends sends) {
        long all = 0;
        long foreseen = 0;
        for (List<Sends.End> own : sends.byRank()) {
            int[] partners = own.stream()
                    .filter(Sends.End::sends)
                    .mapToInt(Sends.End::partner)
                    .toArray();
            Long2IntOpenHashMap successors = new Long2IntOpenHashMap();
            successors.defaultReturnValue(-1);
            int firstTurn = (int) IntStream.of(partners).distinct().count();
            for (int at = 2; at < partners.length; at++) {
                boolean isKnown =
                        successors.put(PairIds.pack(partners[at - 2], partners[at - 1]), partners[at]) == partners[at];
                all += at < firstTurn + 2 ? 0 : 1;
                foreseen += isKnown ? 1 : 0;
            }
        }
        return all > sends.pairs.size() / 2 && foreseen >= FORESEEN * all;
    }

    /** Scope after scope, joins the candidates that happen at one time, and takes those that then pass a test. */
    private static List<Sends> take(
            List<Sends> candidates,
            List<Sends> open,
            Predicate<Sends> test,
            List<java.util.function.Function<Sends, Object>> scopes) {
        List<Sends> taken = new ArrayList<>();
        for (java.util.function.Function<Sends, Object> scope : scopes) {
            for (List<Sends> group : Sends.group(candidates, scope)) {
                Sends joined = Sends.of(group);
                if (test.test(joined)) {
                    taken.add(joined);
                    candidates.removeAll(group);
                    open.removeAll(group);
                }
            }
        }
        return taken;
    }

    /** Counts and the data that follow them are one operation. */
    private static List<Named> named(
            List<Sends> halos, java.util.function.Function<Sends, String> detail, OperationKind kind, String name) {
        List<Sends> inOrder = new ArrayList<>(halos);
        inOrder.sort(Comparator.comparingInt(Sends::firstStep));
        List<Named> named = new ArrayList<>();
        for (int at = 0; at < inOrder.size(); at++) {
            Sends own = inOrder.get(at);
            boolean counts = at + 1 < inOrder.size() && announces(own, inOrder.get(at + 1));
            named.add(
                    counts
                            ? new Named(
                                    Sends.of(List.of(own, inOrder.get(++at))),
                                    kind,
                                    name,
                                    Formula.join(detail.apply(own), "counts and data"))
                            : new Named(own, kind, name, detail.apply(own)));
        }
        return named;
    }

    private static boolean announces(Sends counts, Sends data) {
        return counts.site().file().equals(data.site().file())
                && counts.messages >= data.messages
                && counts.lastStep() >= data.firstStep()
                && counts.sends().allMatch(send -> send.bytes() > 0 && send.bytes() <= COUNT);
    }
}
