package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.Search;

/**
 * Where the ranks' time goes in one phase, or in all of the main loop's together. Its turns count on from phase to
 * phase.
 */
public final class PhaseCosts {

    private static final int ACCOUNTS = Account.ALL.size();
    /** A leader leads so many times as often as its turn comes. It is under 2, which two ranks could not reach. */
    private static final double BEYOND_CHANCE = 1.8;

    private final Structure structure;
    private final Waits waits;
    private final List<Phase> phases;
    private final int ranks;

    /** Where each phase's turns begin, and the last one's end. */
    private final int[] firstTurns;

    final Charges charges;

    final Loads loads;

    /** Each rank's computing. */
    final long[] byRank;

    private int busiest = -1;

    PhaseCosts(Structure structure, Waits waits, List<Phase> phases, int ranks, int keys, Kept kept) {
        this.structure = structure;
        this.waits = waits;
        this.phases = phases;
        this.ranks = ranks;
        firstTurns = new int[phases.size() + 1];
        IntStream.range(0, phases.size())
                .forEach(at ->
                        firstTurns[at + 1] = firstTurns[at] + phases.get(at).turns());
        charges = new Charges(turns(), structure.operations().size(), keys, kept);
        loads = new Loads(firstTurns, structure.grid(), kept);
        byRank = kept.longArray("byRank", structure.run().trace().ranks());
    }

    /** Once all ranks have been added. */
    void findBusiest(int[] active) {
        busiest = IntStream.of(active)
                .reduce((one, other) -> byRank[other] > byRank[one] ? other : one)
                .orElseThrow();
    }

    public List<Phase> phases() {
        return phases;
    }

    /** The first of them, which stands for all. */
    public Phase phase() {
        return phases.get(0);
    }

    public int turns() {
        return firstTurns[phases.size()];
    }

    int firstTurnOf(Phase phase) {
        return firstTurns[phases.indexOf(phase)];
    }

    /** Of all of it. */
    public Breakdown breakdown() {
        return breakdown(0, turns(), phases.stream().mapToLong(Phase::length).sum(), byRank[busiestRank()]);
    }

    /** Of one of its phases. */
    public Breakdown breakdown(Phase phase) {
        int at = phases.indexOf(phase);
        return breakdown(firstTurns[at], firstTurns[at + 1], phase.length(), loads.mostInPhase[at]);
    }

    public Breakdown breakdown(int turn) {
        return breakdown(turn, turn + 1, endOf(turn) - startOf(turn), loads.most[turn]);
    }

    private Breakdown breakdown(int first, int end, long length, long mostComputing) {
        long[] nanos = new long[ACCOUNTS];
        for (int at = first * ACCOUNTS; at < end * ACCOUNTS; at++) {
            nanos[at % ACCOUNTS] += charges.byTurn[at];
        }
        if (structure.run().trace().isCharm()) {
            PausedProcessors.giveRestToRuntime(nanos, length * ranks);
        }
        return new Breakdown(length, ranks, nanos, mostComputing);
    }

    private int phaseOf(int turn) {
        return Search.first(1, phases.size(), at -> firstTurns[at] > turn) - 1;
    }

    public long startOf(int turn) {
        return phases.get(phaseOf(turn)).times()[turn - firstTurns[phaseOf(turn)]];
    }

    public long endOf(int turn) {
        return phases.get(phaseOf(turn)).times()[turn - firstTurns[phaseOf(turn)] + 1];
    }

    /** A turn's number among all its loop's iterations. */
    public int iterationOf(int turn) {
        return phase().firstIteration() + turn;
    }

    /** Of the turns from one up to another, the one in the middle by some figure. */
    public int medianTurn(int first, int end, ToDoubleFunction<Breakdown> figure) {
        double[] values = IntStream.range(first, end)
                .mapToObj(this::breakdown)
                .mapToDouble(figure)
                .toArray();
        int[] order = IntStream.range(0, values.length).toArray();
        IntArrays.mergeSort(order, (one, other) -> Double.compare(values[one], values[other]));
        return first + order[(order.length - 1) / 2];
    }

    /** Of the turn of median length. */
    public Breakdown typical() {
        return breakdown(medianTurn(0, turns(), Breakdown::length));
    }

    /** How often an operation happens in a turn. */
    public int timesIn(int turn, Operation operation) {
        int[] steps = phases.get(phaseOf(turn)).steps();
        int at = turn - firstTurns[phaseOf(turn)];
        return operation.timesIn(steps[at], steps[at + 1]);
    }

    public int timesOf(Operation operation) {
        return operation.timesIn(phases);
    }

    public OperationCost of(Operation operation) {
        return charges.operations[operation.index()];
    }

    /** Of the calls that serve no operation, as those for files do. */
    public OperationCost ofOtherCalls() {
        return charges.ofOtherCalls();
    }

    public Optional<Wait> worstWaitIn(OperationCost cost) {
        return cost.worstWait() < 0 ? Optional.empty() : Optional.of(waits.get(cost.worstWait()));
    }

    /** The waiting that is no wait state: for the last rank to finish, or in a hang. */
    public long waitingAtEnd() {
        return charges.waitingAtEnd();
    }

    public long computingOf(int rank) {
        return byRank[rank];
    }

    public int busiestRank() {
        return busiest;
    }

    /** The computing, by {@linkplain Work#keyOf key}. */
    public Int2LongOpenHashMap work() {
        Int2LongOpenHashMap sums = new Int2LongOpenHashMap();
        long[] work = charges.work;
        IntStream.range(0, work.length).filter(key -> work[key] > 0).forEach(key -> sums.put(key, work[key]));
        return sums;
    }

    /** From -1 to 1: how far the ranks that compute more in one turn also do in the next. The median of all turns. */
    public double persistence() {
        double[] each = IntStream.range(1, turns())
                .mapToDouble(turn -> {
                    double before = charges.byTurn[(turn - 1) * ACCOUNTS + Account.COMPUTING.ordinal()];
                    double now = charges.byTurn[turn * ACCOUNTS + Account.COMPUTING.ordinal()];
                    return (loads.products[turn - 1] - before * now / ranks)
                            / Math.sqrt((loads.squares[turn - 1] - before * before / ranks)
                                    * (loads.squares[turn] - now * now / ranks));
                })
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        return each.length == 0 ? 0 : each[each.length / 2];
    }

    /** The rank that computes most in a turn. */
    public int leaderOf(int turn) {
        return loads.leaders[turn];
    }

    /** Whether the busiest rank is that of a third of the turns, and of far more than chance gives it. */
    public boolean hasLeader() {
        long led = IntStream.of(loads.leaders)
                .filter(rank -> rank == busiestRank())
                .count();
        return led >= Threshold.SERIES && led >= Threshold.THIRD * turns() && led * ranks >= BEYOND_CHANCE * turns();
    }

    /** The stretches of turns for which {@link #computingAlong} is known. */
    public int blocks() {
        return loads.blocks();
    }

    /** Those of the grid; 0 if there is none. */
    public int axes() {
        return loads.onGrid[0].length;
    }

    public int firstTurnOf(int block) {
        return loads.firstTurnOf(block);
    }

    /** For each coordinate on an axis of the grid, summed over its ranks. The caller must not change it. */
    public long[] computingAlong(int block, int axis) {
        return loads.onGrid[block][axis];
    }

    /** The share of the variance between the ranks' computing that their coordinate on an axis explains. */
    public double explainedBy(int block, int axis) {
        long[] sums = loads.onGrid[block][axis];
        double size = structure.grid().orElseThrow().seating().seated();
        double mean = Math.pow(LongStream.of(sums).sum(), 2) / size;
        return (LongStream.of(sums).mapToDouble(sum -> (double) sum * sum).sum() * sums.length / size - mean)
                / (loads.blockSquares[block] - mean);
    }
}
