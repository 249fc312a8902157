package org.commglyph.analysis.program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Finds a run's loops on the rank that most of a few agree with, and cuts the run into phases by them. */
final class Phasing {
    /** A loop beside the main one is a phase if it takes this share of the run, in so many turns. */
    private static final double NOTABLE = 0.1;

    private static final int FEWEST_TURNS = 5;

    /** Further ranks are asked while they have at most so many actions together. */
    private static final long BUDGET = 500_000;
    /** A coarser view of the acts must explain so many times as many, or it only hides differences. */
    private static final double MORE_ACTS = 1.2;

    final List<Phase> phases = new ArrayList<>();
    final List<Loop> loops = new ArrayList<>();

    private final Run run;
    private final Extent extent;
    private final int[] sample;
    private final Scratch scratch;

    /** A stretch of a loop. */
    private record Stint(Nest nest, Iterations iterations) {}

    Phasing(Run run, Extent extent, OperationFinder finder, int[] sample, Scratch scratch) {
        this.run = run;
        this.extent = extent;
        this.sample = sample;
        this.scratch = scratch;
        DeclaredLoop.of(run, extent).ifPresent(this::addDeclared);
        if (run.trace().habits().contains(Habit.ONLY_UNFINISHED)) {
            cut(List.of());
        } else if (phases.isEmpty()) {
            findLoops(finder);
        }
    }

    private void addDeclared(Phase main) {
        addPlain(Phase.Type.SETUP, extent.runStart(), main.from(), 0, main.firstStep());
        loops.add(new Loop(Loop.Level.MAIN, main.turns(), phases.size(), 1, 1, List.of(), false));
        phases.add(new Phase(phases.size(), main.type(), true, main.firstIteration(), main.times(), main.steps()));
        addPlain(
                Phase.Type.OUTPUT,
                main.to(),
                extent.runEnd(),
                main.endStep(),
                run.steps().count());
    }

    private void findLoops(OperationFinder finder) {
        Actions actions = run.trace().actions();
        int few = (int) Math.max(1, BUDGET / (1 + (long) actions.count() / Math.max(1, actions.ranks())));
        List<List<Stint>> views = IntStream.of(finder.witnesses)
                .limit(few)
                .mapToObj(rank -> stintsOn(finder, rank))
                .filter(view -> !view.isEmpty())
                .toList();
        // A rank may sit out the first turn or the last, so it also agrees with those that see one more.
        ToLongFunction<List<Stint>> votes = view -> views.stream()
                .filter(other -> iterationsOf(other) == iterationsOf(view)
                        || iterationsOf(other) + 1 == iterationsOf(view) && iterationsOf(view) > Periods.FEW)
                .count();
        List<Stint> stints = views.stream()
                .max(Comparator.<List<Stint>, Boolean>comparing(
                                view -> view.get(0).nest.isShown())
                        .thenComparingLong(votes)
                        .thenComparingInt(Phasing::iterationsOf))
                .orElse(List.of());
        List<Nest> nests = stints.stream().map(Stint::nest).distinct().toList();
        Map<Nest, Integer> firstPhases = cut(stints);
        nests.forEach(nest -> addLoops(nest, nest == nests.get(0), firstPhases.getOrDefault(nest, 0)));
    }

    private static int iterationsOf(List<Stint> view) {
        return view.get(0).nest.mainBeat().count();
    }

    /** As one rank sees them, the main loop's first. */
    private List<Stint> stintsOn(OperationFinder finder, int rank) {
        List<Score> scores = Stream.of(true, false)
                .map(isFine -> new Score(run, finder, rank, isFine, scratch))
                .toList();
        return nestOf(scores, 0, scores.get(0).size(), 0)
                .map(main -> withoutSetUp(longestFirst(stintsAround(main, scores))))
                .orElse(List.of());
    }

    /** Sizes and partners tell more, unless they change so much that they hide the loop, or a part of it. */
    private Optional<Nest> nestOf(List<Score> scores, int from, int to, double least) {
        return Workers.map(scores.size(), "", Progress.NONE, at -> Nest.of(scores.get(at), from, to, least, scratch))
                .stream()
                .flatMap(Optional::stream)
                .reduce((fine, coarse) -> {
                    double gain = Beats.timeOf(coarse.score(), coarse.mainBeat())
                            / Beats.timeOf(fine.score(), fine.mainBeat());
                    if (fine.isShown() != coarse.isShown() && Math.min(gain, 1 / gain) > Threshold.MOST) {
                        return fine.isShown() ? fine : coarse;
                    }
                    double longer = (double) coarse.mainBeat().length()
                            / fine.mainBeat().length();
                    return gain > 1 / Threshold.GOOD_PART
                                    || coarse.mainBeat().acts(coarse.score())
                                                    > MORE_ACTS
                                                            * fine.mainBeat().acts(fine.score())
                                            && (longer > Threshold.BULK || gain > MORE_ACTS)
                            ? coarse
                            : fine;
                });
    }

    private static List<Stint> longestFirst(List<Stint> stints) {
        return stints.stream()
                .sorted(Comparator.comparingDouble(each -> -Beats.timeOf(each.nest.score(), each.nest.mainBeat())))
                .toList();
    }

    private static List<Stint> withoutSetUp(List<Stint> stints) {
        Nest first = stints.get(0).nest;
        List<Stint> later = stints.stream()
                .filter(each ->
                        each.nest.mainBeat().firstAct() > first.mainBeat().lastAct())
                .dropWhile(each -> !first.isSetUpOf(each.nest))
                .toList();
        return later.isEmpty() ? stints : later;
    }

    /** The main loop's first, and then those of the loops in the gaps. */
    private List<Stint> stintsAround(Nest main, List<Score> scores) {
        Score score = main.score();
        List<Stint> found = new ArrayList<>();
        Deque<int[]> gaps = new ArrayDeque<>();
        place(main, 0, score.size(), found, gaps);
        while (!gaps.isEmpty()) {
            int[] gap = gaps.pop();
            if (gap[1] - gap[0] >= FEWEST_TURNS
                    && score.time(gap[1]) - score.time(gap[0]) >= NOTABLE * extent.length()) {
                nestOf(scores, gap[0], gap[1], NOTABLE * extent.length())
                        .filter(nest -> nest.mainBeat().count() >= FEWEST_TURNS
                                && !Beats.isAside(nest.score(), nest.mainBeat()))
                        .ifPresent(nest -> place(nest, gap[0], gap[1], found, gaps));
            }
        }
        return found;
    }

    private void place(Nest nest, int from, int to, List<Stint> found, Deque<int[]> gaps) {
        List<int[]> stretches = nest.mainBeat().passes();
        int free = from;
        for (int at = 0; at < stretches.size(); at++) {
            int limit = at + 1 < stretches.size() ? stretches.get(at + 1)[0] : to;
            Iterations own = new Iterations(nest.score(), nest.mainBeat(), stretches.get(at), free, limit, sample);
            found.add(new Stint(nest, own));
            gaps.add(new int[] {free, own.acts[0]});
            free = own.acts[own.acts.length - 1];
        }
        gaps.add(new int[] {free, to});
    }

    /** Returns the first phase of each loop. */
    private Map<Nest, Integer> cut(List<Stint> stints) {
        Map<Nest, Integer> firstPhases = new IdentityHashMap<>();
        Map<Nest, Integer> counts = new IdentityHashMap<>();
        long time = extent.runStart();
        int step = 0;
        for (Stint stint : stints.stream()
                .sorted(Comparator.comparingInt(each -> each.iterations.acts[0]))
                .toList()) {
            int[] steps = stint.iterations.steps();
            long[] times = stint.iterations.times(steps, extent);
            for (int turn = 0; turn < steps.length; turn++) {
                steps[turn] = Math.max(steps[turn], turn == 0 ? step : steps[turn - 1]);
                times[turn] = Math.min(extent.runEnd(), Math.max(times[turn], turn == 0 ? time : times[turn - 1]));
            }
            addPlain(phases.isEmpty() ? Phase.Type.SETUP : Phase.Type.OTHER, time, times[0], step, steps[0]);
            firstPhases.putIfAbsent(stint.nest, phases.size());
            phases.add(new Phase(
                    phases.size(),
                    Phase.Type.LOOP,
                    stint.nest == stints.get(0).nest,
                    counts.getOrDefault(stint.nest, 0),
                    times,
                    steps));
            counts.merge(stint.nest, steps.length - 1, Integer::sum);
            time = times[times.length - 1];
            step = steps[steps.length - 1];
        }
        addPlain(
                phases.isEmpty() ? Phase.Type.OTHER : Phase.Type.OUTPUT,
                time,
                extent.runEnd(),
                step,
                run.steps().count());
        return firstPhases;
    }

    private void addPlain(Phase.Type type, long from, long to, int firstStep, int endStep) {
        if (from < to || firstStep < endStep) {
            phases.add(new Phase(phases.size(), type, false, 0, new long[] {from, to}, new int[] {firstStep, endStep}));
        }
    }

    /** Outer levels before inner ones, since they have more of the time. */
    private void addLoops(Nest nest, boolean isMain, int phase) {
        loops.add(loopOf(nest, nest.main(), isMain ? Loop.Level.MAIN : Loop.Level.OTHER, phase));
        for (int level = nest.levels().size() - 1; isMain && level >= 0; level--) {
            if (level != nest.main() && nest.isWorthSaying(level)) {
                loops.add(loopOf(nest, level, level < nest.main() ? Loop.Level.INNER : Loop.Level.OUTER, phase));
            }
        }
    }

    private Loop loopOf(Nest nest, int level, Loop.Level role, int phase) {
        Beat beat = nest.levels().get(level);
        Beat counted = role == Loop.Level.INNER ? beat.whole(nest.score()) : beat;
        IntSummaryStatistics turns = IntStream.of(
                        role == Loop.Level.INNER ? counted.turnsIn(nest.mainBeat()) : new int[] {1})
                .summaryStatistics();
        boolean isFunction = beat.path() != Definitions.NONE
                && (role == Loop.Level.INNER || 2 * beat.actsWithin(nest.score(), beat.path()) > beat.length());
        return new Loop(
                role,
                counted.count(),
                phase,
                turns.getMin(),
                turns.getMax(),
                isFunction
                        ? List.of(run.trace().definitions().siteOf(beat.path()))
                        : nest.score().operation(beat.firstAct()).sources(),
                isFunction);
    }
}
