package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.trace.store.Kept;

/** How some ranks' computing differs, in the turns of some {@link PhaseCosts}. */
final class Loads {
    /** The map of the grid is kept for so many stretches of turns. */
    private static final int MOST_BLOCKS = 12;

    private final int[] firstTurns;
    private final int turns;
    private final Optional<ProcessGrid> grid;

    /**
     * By turn: the most that a rank computes, that rank, the sum of the squares, and that of the products with the next
     * turn's.
     */
    final long[] most;

    final int[] leaders;
    final double[] squares;
    final double[] products;
    final long[] mostInPhase;

    /** By block of turns and axis, the computing at each coordinate; and by block, the sum of the ranks' squares. */
    final long[][][] onGrid;

    final double[] blockSquares;

    /** {@code firstTurns} has where each phase's turns begin, and the last one's end. */
    Loads(int[] firstTurns, Optional<ProcessGrid> grid, Kept kept) {
        this.firstTurns = firstTurns;
        this.grid = grid;
        turns = firstTurns[firstTurns.length - 1];
        most = kept.longArray("most", turns);
        leaders = kept.intArray("leaders", turns);
        squares = kept.doubleArray("squares", turns);
        products = kept.doubleArray("products", turns);
        mostInPhase = kept.longArray("mostInPhase", firstTurns.length - 1);
        List<Integer> lengths = grid.map(known -> known.grid().lengths()).orElse(List.of());
        onGrid = new long[blocks()][lengths.size()][];
        IntStream.range(0, blocks())
                .forEach(block -> Arrays.setAll(
                        onGrid[block], axis -> kept.longArray("onGrid." + block + "." + axis, lengths.get(axis))));
        blockSquares = kept.doubleArray("blockSquares", blocks());
    }

    /** An empty one for the same turns. */
    Loads another(Kept kept) {
        return new Loads(firstTurns, grid, kept);
    }

    int blocks() {
        return Math.min(MOST_BLOCKS, turns);
    }

    int firstTurnOf(int block) {
        return (int) ((long) block * turns / blocks());
    }

    /** Takes what one rank computes in each turn, and returns the sum. */
    long add(int rank, long[] computing) {
        long all = 0;
        for (int phase = 0; phase < mostInPhase.length; phase++) {
            long own = 0;
            for (int turn = firstTurns[phase]; turn < firstTurns[phase + 1]; turn++) {
                if (computing[turn] > 0) {
                    own += computing[turn];
                    lead(turn, rank, computing[turn]);
                    squares[turn] += (double) computing[turn] * computing[turn];
                    products[turn] += turn + 1 < turns ? (double) computing[turn] * computing[turn + 1] : 0;
                }
            }
            mostInPhase[phase] = Math.max(mostInPhase[phase], own);
            all += own;
        }
        grid.filter(known -> known.seating().has(rank))
                .ifPresent(known -> addToMap(known.coordinates(rank), computing));
        return all;
    }

    private void lead(int turn, int rank, long computing) {
        if (computing > most[turn]) {
            most[turn] = computing;
            leaders[turn] = rank;
        }
    }

    private void addToMap(int[] place, long[] computing) {
        for (int block = 0; block < blocks(); block++) {
            long own = 0;
            for (int turn = firstTurnOf(block), end = firstTurnOf(block + 1); turn < end; turn++) {
                own += computing[turn];
            }
            blockSquares[block] += (double) own * own;
            for (int axis = 0; axis < place.length; axis++) {
                onGrid[block][axis][place[axis]] += own;
            }
        }
    }

    /** Those of later ranks. */
    void addAll(Loads other) {
        IntStream.range(0, turns).forEach(turn -> lead(turn, other.leaders[turn], other.most[turn]));
        Arrays.setAll(squares, turn -> squares[turn] + other.squares[turn]);
        Arrays.setAll(products, turn -> products[turn] + other.products[turn]);
        Arrays.setAll(mostInPhase, phase -> Math.max(mostInPhase[phase], other.mostInPhase[phase]));
        Arrays.setAll(blockSquares, block -> blockSquares[block] + other.blockSquares[block]);
        for (int block = 0; block < blocks(); block++) {
            for (int axis = 0; axis < onGrid[block].length; axis++) {
                long[] sums = onGrid[block][axis];
                long[] more = other.onGrid[block][axis];
                Arrays.setAll(sums, at -> sums[at] + more[at]);
            }
        }
    }
}
