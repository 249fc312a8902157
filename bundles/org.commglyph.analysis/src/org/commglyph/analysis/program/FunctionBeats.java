package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;

/**
 * The calls of one of the program's own functions, as a beat.
 *
 * @param acts for each call, the first act that begins in it or after it
 * @param share of the rank's time, and a little more for depth, so that a wrapper gives way to what it wraps
 */
record FunctionBeats(int path, int[] acts, double share) {
    private static final double DEPTH = 0.01;

    /** Those between two acts, the ones with most time first. Each of their calls has an act of its own. */
    static List<FunctionBeats> of(Score score, int from, int to) {
        Trace trace = score.run.trace();
        Calls calls = trace.calls();
        Definitions definitions = trace.definitions();
        int location = trace.locations().first(score.rank);
        if (trace.isCharm() || location == trace.locations().first(score.rank + 1)) {
            return List.of();
        }
        Map<Integer, IntArrayList> acts = new HashMap<>();
        BitSet crowded = new BitSet();
        long[] times = new long[definitions.pathCount()];
        int act = from;
        int first = from == 0 ? calls.first(location) : calls.firstFrom(location, score.time(from - 1) + 1);
        for (int call = first; call < calls.first(location + 1) && act < to; call++) {
            int path = calls.path(call);
            if (!crowded.get(path)
                    && trace.function(call).isUseful()
                    && !trace.function(call).isAnonymous()) {
                while (act < to && trace.actions().call(score.action(act)) < call) {
                    act++;
                }
                IntArrayList own = acts.computeIfAbsent(path, any -> new IntArrayList());
                crowded.set(path, !own.isEmpty() && own.topInt() == act);
                times[path] += calls.duration(call);
                if (act < to) {
                    own.add(act);
                }
            }
        }
        double length = Math.max(1, score.time(to) - score.time(from));
        return acts.entrySet().stream()
                .filter(each -> !crowded.get(each.getKey()) && each.getValue().size() > 1)
                .map(each -> new FunctionBeats(
                        each.getKey(),
                        each.getValue().toIntArray(),
                        Math.min(1, times[each.getKey()] / length) * (1 + DEPTH * definitions.depthOf(each.getKey()))))
                .sorted(Comparator.comparingDouble((FunctionBeats each) -> -each.share)
                        .thenComparingInt(FunctionBeats::path))
                .toList();
    }

    /** Whether the two are called equally often, and by turns. */
    boolean goesWith(FunctionBeats other) {
        return acts.length == other.acts.length && acts[0] < other.acts[1] && other.acts[0] < acts[1];
    }
}
