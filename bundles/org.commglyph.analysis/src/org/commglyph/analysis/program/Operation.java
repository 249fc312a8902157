package org.commglyph.analysis.program;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Grid;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Stored;

/**
 * What a program's author would call one act of communication, with all the times that it happens. Every message and
 * every collective is in exactly one.
 *
 * @param name "Halo exchange"
 * @param detail "4 directions, by axis"; none of it changes with the number of ranks alone
 * @param levels those of a multigrid on which a halo is exchanged; else 1
 * @param reach that of a halo on a grid
 * @param patterns those with messages or calls in it, in order of first appearance
 * @param sources the sending or collective calls, as for a pattern
 * @param wrapped the MPI calls' own sites, where {@code sources} are their callers'
 * @param steps the logical step of each time that it happens, ascending
 */
@Stored("Operation")
public record Operation(
        int index,
        OperationKind kind,
        String name,
        String detail,
        int levels,
        Optional<Reach> reach,
        List<Pattern> patterns,
        List<CallSite> sources,
        List<CallSite> wrapped,
        Volume volume,
        int[] steps) {
    static final String IRREGULAR = "Irregular messages";

    /** Along how many axes a halo goes, whether also diagonally, and whether one of those wraps. */
    @Stored("Reach")
    public record Reach(int axes, boolean hasDiagonals, boolean wraps) {
        /** With no directions known it has all faces. */
        static Reach of(Grid grid, List<Integer> directions) {
            int[] axes = directions.isEmpty()
                    ? IntStream.range(0, grid.axes()).toArray()
                    : directions.stream()
                            .flatMapToInt(grid::axesMoved)
                            .distinct()
                            .toArray();
            return new Reach(
                    axes.length,
                    directions.stream()
                            .anyMatch(direction -> grid.axesMoved(direction).count() > 1),
                    IntStream.of(axes).anyMatch(grid::wraps));
        }
    }

    /**
     * What it sends over the whole run.
     *
     * @param bytes or {@link Messages#UNKNOWN_SIZE}
     * @param neighbours the most partners that a rank sends to
     * @param pairs how many ranks send to how many, summed
     * @param mostBytes those of the rank that sends most
     * @param bytesOffNode those between different nodes; unknown if the trace names no nodes
     * @param small how many messages have at most {@link #SMALL} bytes, the {@code empty} ones among them
     */
    @Stored("Volume")
    public record Volume(
            long messages,
            long bytes,
            int senders,
            int neighbours,
            long pairs,
            long mostBytes,
            long bytesOffNode,
            long small,
            long empty) {
        /** So few bytes take any network less time than its latency does. */
        public static final int SMALL = 256;
    }

    public String label() {
        return Formula.join(name, detail);
    }

    public String sourceLabel() {
        return CallSite.labelOf(sources);
    }

    /** Whether MPI's collectives carry it out. */
    public boolean isCollective() {
        return patterns.stream().anyMatch(pattern -> pattern.formula() instanceof Collective);
    }

    /** Whether it is more than one pattern's rounds under their own name. */
    public boolean isComposite() {
        return !kind.isShift() && kind != OperationKind.PIPELINE && kind != OperationKind.OTHER && !isCollective();
    }

    /** How often it happens from one step up to another. */
    public int timesIn(int firstStep, int endStep) {
        return before(endStep) - before(firstStep);
    }

    public int timesIn(List<Phase> phases) {
        return phases.stream()
                .mapToInt(phase -> timesIn(phase.firstStep(), phase.endStep()))
                .sum();
    }

    private int before(int step) {
        return Search.first(0, steps.length, at -> steps[at] >= step);
    }

    /** "the halo exchange", "MPI_Bcast", "Ring +1", for a sentence, in which it is singular. */
    public String inWords() {
        return patterns.stream()
                .map(Pattern::formula)
                .filter(Collective.class::isInstance)
                .map(each -> ((Collective) each).name())
                .findFirst()
                .orElse(
                        kind.isShift()
                                ? name
                                : name.equals(IRREGULAR)
                                        ? "the irregular exchange"
                                        : "the " + Character.toLowerCase(name.charAt(0)) + name.substring(1));
    }

    /** The same with its source, or failing that with its teams. */
    @Override
    public String toString() {
        return sources.isEmpty()
                ? inWords() + (detail.matches("(in|along|on) .*") ? " " + detail.replaceFirst(",.*", "") : "")
                : inWords() + " (" + sourceLabel() + ")";
    }
}
