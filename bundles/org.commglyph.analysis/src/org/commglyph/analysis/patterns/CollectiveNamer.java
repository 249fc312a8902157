package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;

/** Gives the calls of a collective their formula. */
final class CollectiveNamer {
    private CollectiveNamer() {}

    static Collective name(Trace trace, int[] calls) {
        Actions actions = trace.actions();
        Int2IntOpenHashMap callers = new Int2IntOpenHashMap();
        IntStream.of(calls).forEach(action -> callers.addTo(actions.communicator(action), 1));
        IntSummaryStatistics sizes = new IntSummaryStatistics();
        int groups = 0;
        for (int communicator : callers.keySet().toIntArray()) {
            // One id may stand for many communicators, as MPI_COMM_SELF's does.
            int declared = trace.definitions().communicator(communicator).size();
            int size = declared > 0 && callers.get(communicator) % declared == 0 ? declared : callers.get(communicator);
            sizes.accept(size);
            groups += callers.get(communicator) / size;
        }
        boolean isKnown = !callers.containsKey(Definitions.UNKNOWN_COMMUNICATOR);
        Collective rootless = new Collective(
                trace.function(actions.call(calls[0])).name(),
                Collective.NO_ROOT,
                isKnown ? groups : 0,
                isKnown && sizes.getMin() == sizes.getMax() ? sizes.getMin() : 0,
                calls.length,
                trace.ranks());
        return rootless.kind() == Kind.ALL_TO_ALL
                ? rootless
                : rootless.withRoot(IntStream.of(calls)
                        .map(action -> Math.max(Collective.NO_ROOT, actions.root(action)))
                        .reduce(Collective.NO_ROOT, Collective::commonRoot));
    }
}
