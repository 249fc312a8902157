package org.commglyph.analysis.patterns;

import java.util.IntSummaryStatistics;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.order.steps.Collectives;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;

/** Gives the calls of a collective their formula. */
final class CollectiveNamer {
    private CollectiveNamer() {}

    /** Without its root. */
    static Collective name(Trace trace, Collectives.Act act) {
        Definitions definitions = trace.definitions();
        IntSummaryStatistics sizes = new IntSummaryStatistics();
        int groups = 0;
        for (int communicator : act.callers().keySet().toIntArray()) {
            // One id may stand for many communicators, as MPI_COMM_SELF's does.
            int callers = act.callers().get(communicator);
            int declared = definitions.communicator(communicator).size();
            int size = declared > 0 && callers % declared == 0 ? declared : callers;
            sizes.accept(size);
            groups += callers / size;
        }
        boolean isKnown = !act.callers().containsKey(Definitions.UNKNOWN_COMMUNICATOR);
        return new Collective(
                definitions.function(definitions.functionOf(act.paths()[0])).name(),
                Collectives.NO_ROOT,
                isKnown ? groups : 0,
                isKnown && sizes.getMin() == sizes.getMax() ? sizes.getMin() : 0,
                act.callers().values().intStream().sum(),
                trace.ranks());
    }
}
