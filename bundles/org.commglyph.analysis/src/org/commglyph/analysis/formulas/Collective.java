package org.commglyph.analysis.formulas;

import org.commglyph.order.steps.Collectives;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/**
 * An MPI collective, such as MPI_Allreduce. It has no messages that a trace would show.
 *
 * @param root a world rank, {@link #NO_ROOT} or {@link #SEVERAL_ROOTS}
 * @param groups on how many communicators it is called at once; 0 if the trace does not name them
 * @param groupSize the ranks of each; 0 if they differ or are unknown
 * @param ranks how many ranks call it
 */
@Stored("Collective")
public record Collective(String name, int root, int groups, int groupSize, int ranks, int worldSize)
        implements Formula {

    public Collective withRoot(int rank) {
        return new Collective(name, rank, groups, groupSize, ranks, worldSize);
    }

    public boolean blocks() {
        return !MpiCall.of(name).begins();
    }

    /** The same for a collective and its non-blocking form, such as "allreduce". */
    public String operation() {
        return MpiCall.of(name).operation();
    }

    @Override
    public Kind kind() {
        return switch (MpiCall.of(name).flow()) {
            case ONE_TO_ALL -> Kind.ONE_TO_ALL;
            case ALL_TO_ONE -> Kind.ALL_TO_ONE;
            case NEIGHBOURS -> Kind.NEIGHBOURHOOD;
            default -> Kind.ALL_TO_ALL;
        };
    }

    @Override
    public String title() {
        return name.replaceFirst("^MPI_", "");
    }

    @Override
    public String detail() {
        String grouping = Words.count(groups) + " groups" + (groupSize > 0 ? " of " + groupSize : "");
        return Formula.join(
                root >= 0 ? "root " + root : root == Collectives.SEVERAL_ROOTS && groups <= 1 ? "changing root" : "",
                groups > 1 ? grouping : ranks < worldSize ? Words.count(ranks, "rank") : "");
    }
}
