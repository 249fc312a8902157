package org.commglyph.analysis.program;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;

/** Says where the turns of a beat begin and end: among the acts of its rank, in logical time, and by the clock. */
final class Iterations {
    /** A boundary's time is when the last passes it of so many ranks, and of as many that are sometimes late. */
    private static final int RANKS = 15;

    /** The usual computing between two iterations is the median of so many. */
    private static final int GAPS = 63;

    private final Score score;
    private final Run run;
    private final Beat beat;
    private final int[] ranks;
    private final boolean beginsWithCall;

    /** The first act of each iteration, and the act after the last. */
    final int[] acts;

    /** One of the beat's stretches, which may grow to all the acts from one up to another. */
    Iterations(Score score, Beat beat, int[] passes, int from, int to, int[] sample) {
        this.score = score;
        this.beat = beat;
        run = score.run;
        int[] active = IntStream.of(sample)
                .filter(rank ->
                        run.steps().moves().first(rank) < run.steps().moves().first(rank + 1))
                .toArray();
        int few = Math.min(RANKS, active.length);
        IntStream late =
                run.times().pausingRanks().stream().mapToInt(rank -> rank).limit(RANKS);
        ranks = run.trace().isCharm()
                ? new int[] {score.rank}
                : IntStream.concat(
                                IntStream.range(0, few)
                                        .map(at -> active[at * (active.length - 1) / Math.max(1, few - 1)]),
                                late)
                        .distinct()
                        .toArray();
        acts = beat.isExact() ? ofExact(passes, from, to) : ofVarying(passes, from, to);
        beginsWithCall = beat.path() != Definitions.NONE && acts[0] == passes[0];
        IntStream.range(1, acts.length).forEach(turn -> acts[turn] = Math.max(acts[turn], acts[turn - 1] + 1));
    }

    /**
     * The loop's end says where in a turn the beat lies, since a set-up often resembles the loop. The last turn goes on
     * as long as it is like any other.
     */
    private int[] ofExact(int[] passes, int from, int to) {
        int last = passes[passes.length - 1];
        int after = alike(beat.usual()[0], last, 1, Math.min(beat.length(), to - last));
        int before = alike(beat.usual()[1] - 1, passes[0] - 1, -1, Math.min(beat.length() - after, passes[0] - from));
        int end = last
                + IntStream.range(1, passes.length)
                        .map(turn -> alike(
                                passes[turn - 1],
                                last,
                                1,
                                Math.min(passes[turn] - passes[turn - 1] - before, to - last)))
                        .reduce(1, Math::max);
        return IntStream.concat(IntStream.of(passes).map(pass -> pass - before), IntStream.of(end))
                .toArray();
    }

    /**
     * The loop reaches as far as its symbols do, or its function's last call. The beat begins a turn, or ends it if
     * more of those come before it.
     */
    private int[] ofVarying(int[] passes, int from, int to) {
        BitSet usual = score.symbols(beat.usual()[0], beat.usual()[1]);
        IntPredicate isForeign = act -> !usual.get(score.symbol(act));
        int last = passes[passes.length - 1];
        int end = IntStream.range(last + 1, to)
                .dropWhile(act -> score.isWithin(act, beat.path()))
                .filter(isForeign)
                .findFirst()
                .orElse(to);
        int begin = IntStream.iterate(passes[0] - 1, act -> act >= from, act -> act - 1)
                        .filter(isForeign)
                        .findFirst()
                        .orElse(from - 1)
                + 1;
        IntUnaryOperator after =
                pass -> beat.path() == Definitions.NONE ? pass + end - last : score.endOfCall(pass, beat.path());
        return passes[0] - begin > end - last
                ? IntStream.concat(IntStream.of(begin), IntStream.of(passes).map(after))
                        .toArray()
                : IntStream.concat(IntStream.of(passes), IntStream.of(end)).toArray();
    }

    /** For how many acts two places go on alike, forwards or backwards. */
    private int alike(int one, int other, int way, int most) {
        int count = 0;
        while (count < most && score.symbol(one + way * count) == score.symbol(other + way * count)) {
            count++;
        }
        return count;
    }

    /** Other ranks may begin an act's round earlier, as a sweep's corner does. */
    int[] steps() {
        return IntStream.of(acts)
                .map(act -> {
                    if (act == score.size()) {
                        return run.steps().count();
                    }
                    int action = score.action(act);
                    int move = run.steps().moves().of(action);
                    int earliest = move == run.steps().moves().first(score.rank)
                            ? 0
                            : run.steps().of(move - 1) + 1;
                    int round = run.trace().actions().kind(action).hasMessage()
                            ? run.patterns()
                                    .occurrences()
                                    .firstStep(run.patterns()
                                            .occurrences()
                                            .of(run.trace().actions().message(action)))
                            : run.steps().of(move);
                    return Math.min(run.steps().of(move), Math.max(earliest, round));
                })
                .toArray();
    }

    /**
     * An iteration has the computing before its first act, unless the first iteration lacks that; then it has the
     * computing after its last. At either end of the loop it has no more of that than is usual.
     */
    long[] times(int[] steps, Extent extent) {
        int turns = steps.length - 1;
        IntToLongFunction gap = turn -> median(IntStream.of(ranks)
                .mapToLong(rank ->
                        Math.max(0, beginning(rank, steps[turn], extent) - endBefore(rank, steps[turn], extent))));
        long usual = median(IntStream.range(0, Math.min(turns - 1, GAPS))
                .mapToLong(at -> gap.applyAsLong(1 + (int) ((turns - 1L) * at / Math.min(turns - 1, GAPS)))));
        long first = gap.applyAsLong(0);
        // A trace that begins with the loop's first call does not show what came before that.
        boolean leads = 2 * first >= usual
                || first == 0
                        && steps[0] == 0
                        && !extent.isInitialised(score.rank)
                        && !run.trace().isCharm();
        IntToLongFunction begin = turn -> last(rank -> beginning(rank, steps[turn], extent));
        IntToLongFunction end = turn -> last(rank -> endBefore(rank, steps[turn], extent));
        long[] times =
                IntStream.rangeClosed(0, turns).mapToLong(leads ? end : begin).toArray();
        LongStream firstBegins = IntStream.of(ranks).mapToLong(rank -> beginning(rank, steps[0], extent));
        times[0] = Math.max(
                median(IntStream.of(ranks).mapToLong(rank -> endBefore(rank, steps[0], extent))),
                firstBegins.min().orElseThrow() - (leads ? usual : 0));
        times[turns] = leads ? times[turns] : Math.min(times[turns], end.applyAsLong(turns) + usual);
        return beginsWithCall ? callTimes(steps, times) : times;
    }

    /** Those of the function's calls, if the acts lie within them. */
    private long[] callTimes(int[] steps, long[] otherwise) {
        Calls calls = run.trace().calls();
        long[] times = otherwise.clone();
        for (int turn = 0; turn + 1 < steps.length; turn++) {
            int step = steps[turn];
            int[] around = IntStream.of(ranks)
                    .map(rank -> firstAction(rank, step))
                    .filter(action -> action < run.trace().actions().count())
                    .map(action -> calls.withPath(run.trace().actions().call(action), beat.path()))
                    .filter(call -> call != Calls.NONE)
                    .toArray();
            if (around.length == 0) {
                return otherwise;
            }
            times[turn] = IntStream.of(around).mapToLong(calls::start).max().orElseThrow();
            times[turn + 1] = IntStream.of(around).mapToLong(calls::end).reduce(otherwise[turn + 1], Math::max);
        }
        return times;
    }

    /** A rank's first from a step on, with the receives that it posts for that. */
    private int firstAction(int rank, int step) {
        Actions actions = run.trace().actions();
        int move = run.steps().firstFrom(rank, step);
        if (move == run.steps().moves().first(rank + 1)) {
            return actions.first(rank + 1);
        }
        int action = run.steps().moves().firstAction(move);
        while (action > actions.first(rank) && actions.kind(action - 1) == Program.Kind.POST) {
            action--;
        }
        return action;
    }

    private long beginning(int rank, int step, Extent extent) {
        int action = firstAction(rank, step);
        return action == run.trace().actions().first(rank + 1)
                ? extent.finish(rank)
                : run.trace().startOf(action);
    }

    private long endBefore(int rank, int step, Extent extent) {
        int action = firstAction(rank, step);
        return action == run.trace().actions().first(rank)
                ? extent.begin(rank)
                : run.trace().endOf(action - 1);
    }

    private long last(IntToLongFunction ofRank) {
        return IntStream.of(ranks).mapToLong(ofRank).max().orElse(0);
    }

    private static long median(LongStream values) {
        long[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    }
}
