package org.commglyph.order.steps;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.order.families.Families;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Join;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Permutation;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.store.Values;

/**
 * The calls of MPI collectives, sorted into acts. The calls of a function that begin on one step are one act, also on
 * several communicators. They are summed up here, rank after rank, since that is the order of the store.
 */
public final class Collectives {

    /**
     * @param bytes what the ranks put in, or {@link Messages#UNKNOWN_SIZE}
     * @param root a world rank, {@link #NO_ROOT} or {@link #SEVERAL_ROOTS}
     * @param callers how many ranks call it on each communicator
     */
    public record Act(
            int lowestRank,
            int highestRank,
            int firstStep,
            int lastStep,

            long bytes,
            int root,
            int[] paths,
            Int2IntOpenHashMap callers) {}

    /** It has none, or the trace does not say. */
    public static final int NO_ROOT = -1;
    /** The root differs between its groups or its occurrences. */
    public static final int SEVERAL_ROOTS = -2;

    private static final int LOWEST_RANK = 0;
    private static final int HIGHEST_RANK = 1;
    private static final int FIRST_STEP = 2;
    private static final int LAST_STEP = 3;
    private static final int BYTES = 4;
    private static final int ROOT = 5;

    private static final long[] EMPTY = {Integer.MAX_VALUE, -1, Integer.MAX_VALUE, -1, Messages.UNKNOWN_SIZE, NO_ROOT};

    private final LongColumn sums;
    private final IntColumn firstCalls;

    /** For each call its action, rank, path and communicator, act after act. */
    private final IntColumn actionsInOrder;

    private final IntColumn ranks;

    private final IntColumn paths;
    private final IntColumn communicators;

    /** The act of each of some calls, by their actions, and the number of acts. */
    record Sorting(IntColumn acts, int count) {}

    Collectives(
            Trace trace,
            Steps steps,
            Function<IntColumn, Sorting> sort,
            Table results,
            Scratch scratch,
            Scratch temporary) {
        Actions all = trace.actions();
        IntColumn actions = temporary.ints();
        IntColumn rankOfCall = temporary.ints();

        for (int rank = 0; rank < all.ranks(); rank++) {
            for (int action = all.first(rank), end = all.first(rank + 1); action < end; action++) {
                if (all.kind(action) == Program.Kind.COLLECTIVE) {
                    actions.add(action);
                    rankOfCall.add(rank);
                }
            }
        }
        Sorting acts = sort.apply(actions);
        IntColumn pathOfCall = temporary.ints(actions.size(), each -> all.path(actions.get(each)));
        IntColumn actOf = acts.acts;
        sums = scratch.longs(Capacity.of(acts.count, EMPTY.length, "collective"), at -> EMPTY[at % EMPTY.length]);
        for (int each = 0; each < actions.size(); each++) {
            sum(actOf.get(each) * EMPTY.length, rankOfCall.get(each), actions.get(each), trace, steps);
        }
        Permutation byAct = Permutation.sort(actions.size(), acts.count, actOf::get, temporary);
        firstCalls = scratch.ints(acts.count + 1, byAct.starts()::get);
        actionsInOrder = byAct.apply(actions, scratch);
        ranks = byAct.apply(rankOfCall, scratch);
        paths = byAct.apply(pathOfCall, scratch);
        communicators =
                byAct.apply(temporary.ints(actions.size(), each -> all.communicator(actions.get(each))), scratch);
        results.with("acts.sums", sums)
                .with("acts.firstCall", firstCalls)
                .with("acts.action", actionsInOrder)
                .with("acts.rank", ranks)
                .with("acts.path", paths)
                .with("acts.communicator", communicators);
    }

    public Collectives(Sections stored) {
        sums = stored.longs("acts.sums");
        firstCalls = stored.ints("acts.firstCall");
        actionsInOrder = stored.ints("acts.action");
        ranks = stored.ints("acts.rank");
        paths = stored.ints("acts.path");
        communicators = stored.ints("acts.communicator");
    }

    /** Adds the columns of a trace's acts, given its slabs'. Returns how their acts make those. */
    static Join join(List<Sections> slabs, Join actions, Join.Shift toStep, Table whole, Scratch scratch) {
        Join acts = Join.inTurn(slabs, slab -> slab.ints("acts.firstCall").size() - 1, scratch);
        Join calls = Join.inTurn(slabs, "acts.rank", scratch);
        IntFunction<LongColumn> sums = acts.opening(slab -> slab.longs("acts.sums"));
        whole.with(
                "acts.sums", scratch.lazyLongs(Capacity.of(acts.size(), EMPTY.length, "collective"), Values.of(at -> {
                    int slab = acts.partOf(at / EMPTY.length);
                    int field = at % EMPTY.length;
                    return sums.apply(slab).get(at - acts.shift(slab, 0) * EMPTY.length)
                            + (field == FIRST_STEP || field == LAST_STEP ? toStep.of(slab, 0) : 0);
                })));
        whole.with("acts.firstCall", acts.bounds("acts.firstCall", calls))
                .with("acts.action", calls.pointingInto(actions, "acts.action", "acts.rank"));
        Stream.of("acts.rank", "acts.path", "acts.communicator").forEach(name -> whole.with(name, calls.ints(name)));
        return acts;
    }

    static Sorting byFamily(IntColumn actions, Trace trace, Steps steps, Families families, Scratch scratch) {
        IntColumn firstSteps = scratch.ints(families.count(), family -> Integer.MAX_VALUE);
        for (int each = 0; each < actions.size(); each++) {
            int family = families.of(actions.get(each));
            firstSteps.set(family, Math.min(firstSteps.get(family), steps.ofAction(actions.get(each))));
        }
        PairIds acts = new PairIds();
        IntColumn actOf = scratch.ints(
                actions.size(),
                each -> acts.idOf(
                        firstSteps.get(families.of(actions.get(each))),
                        trace.definitions().functionOf(trace.actions().path(actions.get(each)))));
        return new Sorting(actOf, acts.size());
    }

    private void sum(int row, int rank, int action, Trace trace, Steps steps) {

        widen(row + LOWEST_RANK, row + HIGHEST_RANK, rank, rank);
        widen(row + FIRST_STEP, row + LAST_STEP, steps.ofAction(action), steps.ofAction(action));

        sums.set(
                row + BYTES,
                Messages.addSizes(sums.get(row + BYTES), trace.actions().contribution(action)));
        sums.set(
                row + ROOT,
                commonRoot(
                        (int) sums.get(row + ROOT),
                        Math.max(NO_ROOT, trace.actions().root(action))));
    }

    private void widen(int low, int high, long from, long to) {
        sums.set(low, Math.min(sums.get(low), from));
        sums.set(high, Math.max(sums.get(high), to));
    }

    public int count() {
        return firstCalls.size() - 1;
    }

    /** The ranks that call it. */
    public IntStream ranks(int act) {
        return IntStream.range(firstCalls.get(act), firstCalls.get(act + 1)).map(ranks::get);
    }

    /** In the order of {@link #ranks}. */
    public IntStream actions(int act) {
        return IntStream.range(firstCalls.get(act), firstCalls.get(act + 1)).map(actionsInOrder::get);
    }

    public Act act(int act) {
        IntOpenHashSet distinct = new IntOpenHashSet();
        Int2IntOpenHashMap callers = new Int2IntOpenHashMap();
        for (int place = firstCalls.get(act), end = firstCalls.get(act + 1); place < end; place++) {
            distinct.add(paths.get(place));
            callers.addTo(communicators.get(place), 1);
        }
        int row = act * EMPTY.length;
        return new Act(
                (int) sums.get(row + LOWEST_RANK),
                (int) sums.get(row + HIGHEST_RANK),
                (int) sums.get(row + FIRST_STEP),
                (int) sums.get(row + LAST_STEP),
                sums.get(row + BYTES),
                (int) sums.get(row + ROOT),
                distinct.toIntArray(),
                callers);
    }

    /** The root that stands for two. */
    public static int commonRoot(int one, int other) {
        return one == other || other == NO_ROOT ? one : one == NO_ROOT ? other : SEVERAL_ROOTS;
    }
}
