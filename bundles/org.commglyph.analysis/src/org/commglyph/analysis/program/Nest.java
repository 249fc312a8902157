package org.commglyph.analysis.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * The beats of some acts, one for each level, and which of them a user would call the time step.
 *
 * @param levels the innermost first
 * @param isShown whether {@link Branches} has a sign of the step, which counts for more than the rules for nested loops
 */
record Nest(Score score, List<Beat> levels, int main, boolean isShown) {
    /** So many of the most frequent symbols, pairs of symbols and functions are tried. */
    private static final int TRIED = 200;

    /** The beats of one level are passed about equally often: a lesser count is more than this share of the greater. */
    private static final double SAME_LEVEL = 0.6;

    /** A level covers at least this share of the time of the best. */
    private static final double COVERING = 0.6;

    /** People do something rare after a round number of steps. Other counts, up to so many, are the stages of one. */
    private static final int MOST_STAGES = 30;

    /** The time of a loop of input or output counts only so much, unless it is this share of all. */
    private static final double ASIDE = 0.25;

    private static final double MOST_OF_ALL = 0.7;

    /** A run with so many exchanges has them in its main loop. */
    private static final int MANY_EXCHANGES = 10;

    /** Of fewer turns, most may be alike by chance. */
    private static final int FEW = 8;
    /** A function of the program is a better beat than one act, and a pair of acts a worse. */
    private static final double FUNCTION_WEIGHT = 1.5;

    private static final double PAIR_WEIGHT = 0.9;
    /** Merits are whole numbers, so many for a factor of e. */
    private static final int MERITS = 8;

    private record Rated(Beat beat, double time, double acts, double merit) {}

    /** Among the acts from one up to another. */
    static Optional<Nest> of(Score score, int from, int to, Scratch scratch) {
        List<Rated> all = new ArrayList<>();
        PairIds pairs = new PairIds();
        IntColumn pairOf = scratch.ints(
                to - from,
                at -> at == 0 || score.symbol(from + at - 1) == score.symbol(from + at)
                        ? -1
                        : pairs.idOf(score.symbol(from + at - 1), score.symbol(from + at)));
        Buckets bySymbol = Buckets.sort(to - from, score.symbolCount(), at -> score.symbol(from + at), scratch);
        placesOf(bySymbol, from)
                .forEach(acts -> rate(score, acts, Definitions.NONE, 1).ifPresent(all::add));
        if (hasLayers(score)) {
            placesOf(bySymbol, from)
                    .map(Nest::burstsOf)
                    .filter(acts -> acts.length > 1)
                    .forEach(acts ->
                            rate(score, acts, Definitions.NONE, PAIR_WEIGHT).ifPresent(all::add));
        }
        placesOf(Buckets.sort(to - from, pairs.size(), pairOf::get, scratch), from - 1)
                .forEach(
                        acts -> rate(score, acts, Definitions.NONE, PAIR_WEIGHT).ifPresent(all::add));
        rateFunctions(score, FunctionBeats.of(score, from, to), all);
        Optional<Rated> longest = all.stream().max(Comparator.comparingDouble(Rated::time));
        all.removeIf(each -> !covers(each, longest.orElseThrow())
                || isAside(score, each.beat)
                        && each.beat.time(score) < MOST_OF_ALL * (score.time(to) - score.time(from)));
        all.sort(
                Comparator.comparingDouble((Rated each) -> -each.merit).thenComparingInt(each -> each.beat.firstAct()));
        List<Beat> beats = all.stream().map(Rated::beat).toList();
        Branches branches = new Branches(score, beats);
        Optional<Beat> step = branches.step();
        List<Beat> levels = new ArrayList<>();
        Stream.concat(step.stream(), beats.stream()).forEach(beat -> {
            if (levels.stream().allMatch(level -> areNested(level, beat) || areNested(beat, level))) {
                levels.add(beat);
            }
        });
        levels.sort(Comparator.comparingInt(beat -> -beat.count()));
        int main = step.map(levels::indexOf).orElse(0);
        for (int outer = main + 1; outer < levels.size() && step.isEmpty(); outer++) {
            Beat inner = levels.get(main);
            main = isStep(score, inner, levels.get(outer)) && !branches.isInCallee(inner, levels.get(outer))
                    ? outer
                    : main;
        }
        return levels.isEmpty() ? Optional.empty() : Optional.of(new Nest(score, levels, main, step.isPresent()));
    }

    /** Nearly as much time, or nearly as many acts: a turn of the longest may span a slow part of the set-up. */
    private static boolean covers(Rated one, Rated longest) {
        return one.time >= COVERING * longest.time
                || one.time >= ASIDE * COVERING * longest.time && one.acts >= COVERING * longest.acts;
    }

    private static boolean hasLayers(Score score) {
        return score.run.trace().habits().contains(Habit.LAYERS);
    }

    /** Where the passes over a model's layers begin, since no act may happen only once in a step. */
    private static int[] burstsOf(int[] acts) {
        int[] gaps = IntStream.range(1, acts.length)
                .map(at -> acts[at] - acts[at - 1])
                .sorted()
                .toArray();
        return IntStream.range(0, acts.length)
                .filter(at -> at == 0 || acts[at] - acts[at - 1] >= 2 * gaps[(gaps.length - 1) / 2])
                .map(at -> acts[at])
                .toArray();
    }

    private static Stream<int[]> placesOf(Buckets buckets, int offset) {
        return IntStream.range(0, buckets.keys())
                .filter(key -> buckets.size(key) > 1)
                .boxed()
                .sorted(Comparator.comparingInt(key -> -buckets.size(key)))
                .limit(TRIED)
                .map(key -> IntStream.of(buckets.toArray(key))
                        .map(at -> at + offset)
                        .toArray());
    }

    /**
     * One that only hands out or collects, or has none of the run's messages, is likely part of the input or output.
     */
    static boolean isAside(Score score, Beat beat) {
        return isInputOrOutput(score, beat)
                || score.exchanges(beat.usual()[0], beat.usual()[1]) == 0
                        && IntStream.range(0, score.size())
                                        .filter(act -> score.exchanges(act, act + 1) > 0
                                                && !score.operation(act).kind().isRooted())
                                        .limit(MANY_EXCHANGES)
                                        .count()
                                == MANY_EXCHANGES;
    }

    /** What speaks for it as the main loop. */
    static double timeOf(Score score, Beat beat) {
        return beat.time(score) * (isAside(score, beat) ? ASIDE : 1);
    }

    /** Of functions that go together, the first that is a beat stands for all. */
    private static void rateFunctions(Score score, List<FunctionBeats> functions, List<Rated> all) {
        List<FunctionBeats> taken = new ArrayList<>();
        int tried = 0;
        for (FunctionBeats each : functions) {
            if (taken.stream().noneMatch(each::goesWith) && tried++ < TRIED) {
                rate(score, each.acts(), each.path(), FUNCTION_WEIGHT + each.share())
                        .ifPresent(rated -> {
                            all.add(rated);
                            taken.add(each);
                        });
            }
        }
    }

    private static Optional<Rated> rate(Score score, int[] acts, int path, double weight) {
        // Of a few passes the first may be a trial, with other things after it.
        return Beat.of(score, acts, path)
                .or(() -> acts.length == Threshold.SERIES
                        ? Beat.of(score, Arrays.copyOfRange(acts, 1, acts.length), path)
                        : Optional.empty())
                .filter(beat -> beat.count() > 2 || happensTwice(score, beat))
                // A multigrid passes each of its levels several times in a cycle.
                .filter(beat ->
                        beat.length() > 1 || score.operation(beat.usual()[0]).levels() == 1)
                .map(beat -> {
                    double time = timeOf(score, beat);
                    // Merits that differ by the noise of a turn are equal, and the beat that comes first begins the
                    // turn. A count that a user may have typed is worth one more.
                    return new Rated(
                            beat,
                            time,
                            beat.acts(score),
                            Math.round(MERITS * Math.log(weight * Math.sqrt(time * beat.acts(score))))
                                    + (Periods.isHundreds(beat.count()) ? 2 : 1)
                                    - 1.0 / beat.count());
                });
    }

    private static boolean happensTwice(Score score, Beat beat) {
        int length = beat.lastAct() - beat.firstAct();
        return beat.lastAct() + length <= score.size()
                && score.exchanges(beat.firstAct(), beat.lastAct()) > 0
                && score.tally(beat.firstAct(), beat.lastAct()) == score.tally(beat.lastAct(), beat.lastAct() + length);
    }

    private static boolean isInputOrOutput(Score score, Beat beat) {
        return IntStream.range(beat.usual()[0], beat.usual()[1])
                .mapToObj(score::operation)
                .allMatch(operation -> operation.kind() == OperationKind.BARRIER
                        || operation.kind().isRooted()
                                && operation.kind() != OperationKind.REDUCTION
                                && !operation.name().startsWith("Allgather"));
    }

    private static boolean areNested(Beat inner, Beat outer) {
        int[] turns = IntStream.of(inner.turnsIn(outer))
                .filter(count -> count > 0)
                .sorted()
                .toArray();
        return outer.count() <= SAME_LEVEL * inner.count()
                && IntStream.of(turns).filter(count -> count > 1).count()
                        >= Math.max(Math.min(2, outer.count() - 1), turns.length / FEW)
                && 2 * IntStream.of(turns).asLongStream().sum()
                        >= (long) inner.count() * (outer.count() - 1) / outer.count();
    }

    /**
     * Whether the inner beat's turns are the stages or the solver of the outer's. Else that only adds something rare.
     */
    private static boolean isStep(Score score, Beat inner, Beat outer) {
        int[] one = inner.usual();
        int[] all = outer.usual();
        int within = (int) inner.passes().stream()
                .flatMapToInt(IntStream::of)
                .filter(act -> act >= all[0] && act < all[1])
                .count();
        if (outer.count() <= Threshold.SERIES) {
            return outer.count() == Threshold.SERIES && outer.isExact() && within > 1 && within < Periods.ROUND;
        }
        // Layers and microbatches come in round numbers too. What such a program does rarely is to log a few figures.
        if (hasLayers(score) && score.large(all[0], all[1]) > within * score.large(one[0], one[1])) {
            return true;
        }
        int reductions = score.reductions(one[0], one[1]);
        int moreExchanges = score.exchanges(all[0], all[1]) - within * score.exchanges(one[0], one[1]);
        BitSet added = score.symbols(all[0], all[1]);
        added.andNot(score.symbols(one[0], one[1]));
        List<Integer> more = IntStream.range(all[0], all[1])
                .filter(act -> added.get(score.symbol(act)))
                .boxed()
                .toList();
        // A gather or a broadcast by MPI is more likely output or input.
        boolean addsMessages = more.stream().anyMatch(act -> score.exchanges(act, act + 1) > 0);
        boolean addsCollective = score.reductions(all[0], all[1]) > within * reductions
                || more.stream()
                        .anyMatch(act -> score.exchanges(act, act + 1) > 0
                                && score.operation(act).kind().isRooted());
        // Where the inner beat's count is a multiple of the outer's, no turn of it is left over.
        boolean areStages = outer.isExact()
                        && (outer.steadiness() == 1 || outer.count() >= FEW)
                        && within > 1
                        && within <= MOST_STAGES
                        && !Periods.isRound(within)
                        // Something rare may take the place of one turn.
                        && !(within > FEW && addsMessages && Periods.isRound(within + 1))
                        && inner.count() - within * outer.count()
                                < Math.max(within / 2 + 1, inner.count() / Threshold.VASTLY)
                || within < Threshold.SERIES && inner.length() == 1
                || score.isWithin(one[0], outer.path()) && !(outer.isExact() && Periods.isRound(within));
        int fixed = inner.fixedTurnsIn(outer);
        // After a round number of turns, a few figures more are a log, whatever else varies between them.
        boolean isPaced = fixed > 0 && Periods.isRound(fixed) && !score.isWithin(one[0], outer.path());
        boolean isFixed =
                isPaced || reductions > 1 && outer.isExact() && (outer.steadiness() == 1 || outer.count() >= FEW);
        boolean addsEnough = isFixed
                ? addsMessages && addsCollective
                : addsCollective || addsMessages && (reductions > 1 || inner.length() == 2);
        boolean isSolver = (reductions > 1 || reductions > 0 && !outer.isExact()) && addsEnough;
        boolean addsMuch = within > 2
                && moreExchanges > 1
                && moreExchanges > Threshold.GOOD_PART * score.exchanges(all[0], all[1]);
        boolean sweeps = IntStream.range(one[0], one[1])
                .anyMatch(act -> score.operation(act).kind() == OperationKind.WAVEFRONT);
        return areStages || isSolver && !sweeps || addsMuch || within > 1 && outer.isExact() && !inner.isExact();
    }

    /** A beat that is passed once or twice in a turn is no loop of its own. */
    boolean isWorthSaying(int level) {
        Beat beat = levels.get(level);
        return level > main
                ? beat.count() > 2
                : beat.whole(score).count() >= Threshold.CLEARLY * mainBeat().count()
                        && (beat.steadiness() > Threshold.BULK || beat.path() != Definitions.NONE);
    }

    Beat mainBeat() {
        return levels.get(main);
    }
}
