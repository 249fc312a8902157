package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Search;

/**
 * Where the ranks' time goes in one phase, or in all of the main loop's together. Its turns count on from phase to
 * phase.
 */
public final class PhaseCosts {
    /** The map of the grid is kept for so many stretches of turns. */
    private static final int MOST_BLOCKS = 12;

    private static final int ACCOUNTS = Account.ALL.size();
    /** A leader leads so many times as often as its turn comes. It is under 2, which two ranks could not reach. */
    private static final double BEYOND_CHANCE = 1.8;

    private final Structure structure;
    private final Waits waits;
    private final List<Phase> phases;
    private final int ranks;

    /** Where each phase's turns begin, and the last one's end. */
    final int[] firstTurns;

    /** By turn, and within that by account. */
    final long[] byTurn;

    /**
     * By turn: the most that a rank computes, that rank, the sum of the squares, and that of the products with the next
     * turn's.
     */
    private final long[] most;

    private final int[] leaders;
    private final double[] squares;
    private final double[] products;

    private final long[] mostInPhase;
    private final long[] byRank;
    private int busiest = -1;

    /** By block of turns and axis, the computing at each coordinate; and by block, the sum of the ranks' squares. */
    private final long[][][] onGrid;

    private final double[] blockSquares;

    /** By operation, and last for the calls that serve none. */
    final OperationCost[] operations;

    /** By {@linkplain Work#keyOf key}. */
    private final long[] work;

    long waitingAtEnd;

    PhaseCosts(Structure structure, Waits waits, List<Phase> phases, int ranks, int keys) {
        this.structure = structure;
        this.waits = waits;
        this.phases = phases;
        this.ranks = ranks;
        firstTurns = new int[phases.size() + 1];
        IntStream.range(0, phases.size())
                .forEach(at ->
                        firstTurns[at + 1] = firstTurns[at] + phases.get(at).turns());
        byTurn = new long[turns() * ACCOUNTS];
        most = new long[turns()];
        leaders = new int[turns()];
        squares = new double[turns()];
        products = new double[turns()];
        mostInPhase = new long[phases.size()];
        byRank = new long[structure.run().trace().ranks()];
        onGrid = new long[blocks()][][];
        Arrays.setAll(
                onGrid,
                any -> structure.grid().stream()
                        .flatMap(grid -> grid.grid().lengths().stream())
                        .map(long[]::new)
                        .toArray(long[][]::new));
        blockSquares = new double[blocks()];
        operations = Stream.generate(OperationCost::new)
                .limit(structure.operations().size() + 1L)
                .toArray(OperationCost[]::new);
        work = new long[keys];
    }

    /** Takes what one rank computes in each turn. */
    void addRank(int rank, long[] computing) {
        long all = 0;
        for (int phase = 0; phase < phases.size(); phase++) {
            long own = 0;
            for (int turn = firstTurns[phase]; turn < firstTurns[phase + 1]; turn++) {
                own += computing[turn];
                leaders[turn] = computing[turn] > most[turn] ? rank : leaders[turn];
                most[turn] = Math.max(most[turn], computing[turn]);
                squares[turn] += (double) computing[turn] * computing[turn];
                products[turn] += turn + 1 < turns() ? (double) computing[turn] * computing[turn + 1] : 0;
            }
            mostInPhase[phase] = Math.max(mostInPhase[phase], own);
            all += own;
        }
        byRank[rank] = all;
        busiest = busiest < 0 || all > byRank[busiest] ? rank : busiest;
        structure.grid().filter(grid -> grid.seating().has(rank)).ifPresent(grid -> addToMap(grid, rank, computing));
    }

    private void addToMap(ProcessGrid grid, int rank, long[] computing) {
        int[] place = grid.coordinates(rank);
        for (int block = 0; block < blocks(); block++) {
            long own = 0;
            for (int turn = firstTurnOf(block); turn < firstTurnOf(block + 1); turn++) {
                own += computing[turn];
            }
            blockSquares[block] += (double) own * own;
            for (int axis = 0; axis < place.length; axis++) {
                onGrid[block][axis][place[axis]] += own;
            }
        }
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

    /** Of all of it. */
    public Breakdown breakdown() {
        return breakdown(0, turns(), phases.stream().mapToLong(Phase::length).sum(), byRank[busiest]);
    }

    /** Of one of its phases. */
    public Breakdown breakdown(Phase phase) {
        int at = phases.indexOf(phase);
        return breakdown(firstTurns[at], firstTurns[at + 1], phase.length(), mostInPhase[at]);
    }

    public Breakdown breakdown(int turn) {
        return breakdown(turn, turn + 1, endOf(turn) - startOf(turn), most[turn]);
    }

    private Breakdown breakdown(int first, int end, long length, long mostComputing) {
        long[] nanos = new long[ACCOUNTS];
        for (int at = first * ACCOUNTS; at < end * ACCOUNTS; at++) {
            nanos[at % ACCOUNTS] += byTurn[at];
        }
        if (structure.run().trace().isCharm()) {
            // A chare has no time of its own. What the chares leave of the processors' is the runtime's.
            nanos[Account.NOT_TRACED.ordinal()] = 0;
            nanos[Account.RUNTIME.ordinal()] =
                    length * ranks - nanos[Account.COMPUTING.ordinal()] - nanos[Account.TRACER.ordinal()];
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
        return operations[operation.index()];
    }

    /** Of the calls that serve no operation, as those for files do. */
    public OperationCost ofOtherCalls() {
        return operations[operations.length - 1];
    }

    public Optional<Wait> worstWaitIn(OperationCost cost) {
        return cost.worstWait < 0 ? Optional.empty() : Optional.of(waits.get(cost.worstWait));
    }

    /** The waiting that is no wait state: for the last rank to finish, or in a hang. */
    public long waitingAtEnd() {
        return waitingAtEnd;
    }

    public long computingOf(int rank) {
        return byRank[rank];
    }

    public int busiestRank() {
        return busiest;
    }

    void addWork(int key, long nanos) {
        work[key] += nanos;
    }

    /** The computing, by {@linkplain Work#keyOf key}. */
    public Int2LongOpenHashMap work() {
        Int2LongOpenHashMap sums = new Int2LongOpenHashMap();
        IntStream.range(0, work.length).filter(key -> work[key] > 0).forEach(key -> sums.put(key, work[key]));
        return sums;
    }

    /** From -1 to 1: how far the ranks that compute more in one turn also do in the next. The median of all turns. */
    public double persistence() {
        double[] each = IntStream.range(1, turns())
                .mapToDouble(turn -> {
                    double before = byTurn[(turn - 1) * ACCOUNTS + Account.COMPUTING.ordinal()];
                    double now = byTurn[turn * ACCOUNTS + Account.COMPUTING.ordinal()];
                    return (products[turn - 1] - before * now / ranks)
                            / Math.sqrt((squares[turn - 1] - before * before / ranks)
                                    * (squares[turn] - now * now / ranks));
                })
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        return each.length == 0 ? 0 : each[each.length / 2];
    }

    /** The rank that computes most in a turn. */
    public int leaderOf(int turn) {
        return leaders[turn];
    }

    /** Whether the busiest rank is that of a third of the turns, and of far more than chance gives it. */
    public boolean hasLeader() {
        long led = IntStream.of(leaders).filter(rank -> rank == busiest).count();
        return led >= Threshold.SERIES && led >= Threshold.THIRD * turns() && led * ranks >= BEYOND_CHANCE * turns();
    }

    /** The stretches of turns for which {@link #computingAlong} is known. */
    public int blocks() {
        return Math.min(MOST_BLOCKS, turns());
    }

    /** Those of the grid; 0 if there is none. */
    public int axes() {
        return onGrid[0].length;
    }

    public int firstTurnOf(int block) {
        return (int) ((long) block * turns() / blocks());
    }

    /** For each coordinate on an axis of the grid, summed over its ranks. The caller must not change it. */
    public long[] computingAlong(int block, int axis) {
        return onGrid[block][axis];
    }

    /** The share of the variance between the ranks' computing that their coordinate on an axis explains. */
    public double explainedBy(int block, int axis) {
        long[] sums = onGrid[block][axis];
        double size = structure.grid().orElseThrow().grid().size();
        double mean = Math.pow(LongStream.of(sums).sum(), 2) / size;
        return (LongStream.of(sums).mapToDouble(sum -> (double) sum * sum).sum() * sums.length / size - mean)
                / (blockSquares[block] - mean);
    }
}
