package org.commglyph.order.families;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Splits a series of sends by displacement, and where that leaves it uneven, by size if sizes are levels. On a
 * multigrid's coarse levels some ranks sit out, so their k-th send is not the others'. Sizes are levels if all senders
 * share one of them, and those that use a size of their own use it equally often.
 */
final class Directions {
    private final Program program;
    private final boolean wraps;
    private final PairIds plain = new PairIds();
    private final PairIds sized = new PairIds();
    private final BitSet bySize = new BitSet();

    /**
     * @param seriesOf the series of each send that is to be split, and else a negative number
     * @param wraps whether displacements count modulo the number of ranks
     */
    Directions(Program program, IntUnaryOperator seriesOf, boolean wraps, Scratch scratch) {
        this.program = program;
        this.wraps = wraps;
        Tally ofPlain = new Tally(scratch);
        Tally ofSized = new Tally(scratch);
        IntColumn plainOfSized = scratch.ints();
        for (int rank = 0; rank < program.ranks(); rank++) {
            for (int action = program.first(rank), end = program.first(rank + 1); action < end; action++) {
                int series = seriesOf.applyAsInt(action);
                if (series >= 0) {
                    int direction = plain(series, rank, action);
                    int level = sized(direction, action);
                    ofPlain.count(direction, rank);
                    ofSized.count(level, rank);
                    if (level == plainOfSized.size()) {
                        plainOfSized.add(direction);
                    }
                }
            }
        }
        IntPredicate isShared = level -> ofSized.ranks(level) == ofPlain.ranks(plainOfSized.get(level));
        IntStream.range(0, sized.size())
                .filter(isShared)
                .map(plainOfSized::get)
                .filter(each -> !ofPlain.isEven(each))
                .forEach(bySize::set);
        IntStream.range(0, sized.size())
                .filter(isShared.negate())
                .filter(level -> !ofSized.isEven(level))
                .map(plainOfSized::get)
                .forEach(bySize::clear);
    }

    private int plain(int series, int rank, int send) {
        int displacement = program.receiver(send) - rank;
        return plain.idOf(series, wraps ? Math.floorMod(displacement, program.ranks()) : displacement);
    }

    private int sized(int direction, int send) {
        return sized.idOf(direction, Long.hashCode(program.bytes(send)));
    }

    /** A number that is the same for the sends of one direction, and may be negative. */
    int of(int series, int rank, int send) {
        int direction = plain(series, rank, send);
        return bySize.get(direction) ? ~sized(direction, send) : direction;
    }
}
