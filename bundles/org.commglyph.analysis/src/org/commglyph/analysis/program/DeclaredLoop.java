package org.commglyph.analysis.program;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;

/** The main loop of a run whose framework marks its iterations. Each begins when the last rank has begun it. */
final class DeclaredLoop {
    private DeclaredLoop() {}

    /** As if it were the run's first phase. Empty if the trace marks none, or some rank has none of them. */
    static Optional<Phase> of(Run run, Extent extent) {
        Trace trace = run.trace();
        Optional<Declared.Iterations> marks = trace.declared().flatMap(Declared::iterations);
        int[] ranks = extent.active().filter(any -> marks.isPresent()).toArray();
        List<int[]> marked = IntStream.of(ranks)
                .mapToObj(rank -> callsOf(trace, rank, marks.orElseThrow().function()))
                .toList();
        int turns = marked.stream().mapToInt(calls -> calls.length).min().orElse(0);
        if (turns == 0) {
            return Optional.empty();
        }
        long[] times = new long[turns + 1];
        int[] steps = new int[turns + 1];
        Arrays.fill(steps, run.steps().count());
        times[0] = extent.runEnd();
        for (int at = 0; at < ranks.length; at++) {
            int[] calls = marked.get(at);
            long[] own = LongStream.concat(
                            IntStream.of(calls).limit(turns).mapToLong(trace.calls()::start),
                            LongStream.of(trace.calls().end(calls[turns - 1])))
                    .toArray();
            Arrays.setAll(times, turn -> turn == 0 ? Math.min(times[0], own[0]) : Math.max(times[turn], own[turn]));
            lower(steps, own, run, ranks[at]);
        }
        // A profiler that is stopped leaves a last mark with nothing in it.
        int full =
                turns > 1 && steps[turns - 1] == run.steps().count() && steps[0] < steps[turns - 1] ? turns - 1 : turns;
        Window whole = new Window(extent.runStart(), extent.runEnd());
        long[] within = LongStream.of(times).limit(full + 1L).map(whole::clamp).toArray();
        // A profiler starts a moment before its first mark, and that is no set-up.
        if (steps[0] == 0 && within[0] - whole.from() < within[1] - within[0]) {
            within[0] = whole.from();
        }
        return Optional.of(new Phase(
                0, Phase.Type.LOOP, true, marks.orElseThrow().first(), within, Arrays.copyOf(steps, full + 1)));
    }

    private static int[] callsOf(Trace trace, int rank, String function) {
        int location = trace.locations().first(rank);
        return IntStream.range(trace.calls().first(location), trace.calls().first(location + 1))
                .filter(call -> trace.function(call).name().equals(function))
                .toArray();
    }

    /** A turn's first step is that of the first send or collective that any rank begins in it. */
    private static void lower(int[] steps, long[] starts, Run run, int rank) {
        Actions actions = run.trace().actions();
        for (int action = actions.first(rank), turn = 0; action < actions.first(rank + 1); action++) {
            boolean begins = actions.takesStep(action) && actions.kind(action) != Program.Kind.RECEIVE;
            for (; begins && turn < starts.length && starts[turn] <= run.trace().startOf(action); turn++) {
                steps[turn] = Math.min(steps[turn], run.steps().ofAction(action));
            }
        }
    }
}
