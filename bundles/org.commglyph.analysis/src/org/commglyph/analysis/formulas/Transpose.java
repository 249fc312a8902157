package org.commglyph.analysis.formulas;

import java.math.BigInteger;
import java.util.stream.Stream;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Stored;

/**
 * On a grid, (x, y) sends to (y, x) of the turned grid. Ranks that this leaves in place send to themselves, or sit out.
 *
 * @param block how many consecutive ranks are one point of the grid
 */
@Stored("Transpose")
public record Transpose(int width, int height, int block, boolean withDiagonal) implements Direct {
    private int size() {
        return width * height * block;
    }

    private int target(int sender) {
        int point = sender / block;
        int target = (point % width * height + point / width) * block + sender % block;
        return target == sender && !withDiagonal ? NOBODY : target;
    }

    @Override
    public boolean describes(int sender, int receiver) {
        return target(sender) == receiver;
    }

    /** Of the points, 1 + gcd(width - 1, height - 1) stay in place. */
    @Override
    public long messages() {
        int fixed = 1
                + BigInteger.valueOf(width - 1L)
                        .gcd(BigInteger.valueOf(height - 1L))
                        .intValue();
        return size() - (withDiagonal ? 0L : (long) fixed * block);
    }

    @Override
    public Pairs pairs() {
        return Pairs.ofTargets(size(), this::target);
    }

    @Override
    public Kind kind() {
        return Kind.TRANSPOSE;
    }

    @Override
    public String title() {
        return "Transpose";
    }

    @Override
    public String detail() {
        return width + "×" + height + (block > 1 ? " blocks of " + block : "");
    }

    /** Square ones of single ranks or of pairs, and the one whose height is where rank 1 sends. */
    public static Stream<Direct> candidates(Pairs pairs, int worldSize) {
        int side = (int) Math.sqrt(worldSize);
        int half = (int) Math.sqrt(worldSize / 2.0);
        int height = Math.max(1, pairs.receiver(pairs.sender(0) == 0 ? Math.min(1, pairs.size() - 1) : 0));
        return Stream.of(false, true)
                .flatMap(diagonal -> Stream.of(
                        new Transpose(side, side, 1, diagonal),
                        new Transpose(half, half, 2, diagonal),
                        new Transpose(worldSize / height, height, 1, diagonal)))
                .filter(each -> each.width() * each.height() * each.block() == worldSize)
                .filter(each -> Math.min(each.width(), each.height()) >= (each.withDiagonal() ? 2 : Threshold.SERIES))
                .map(Direct.class::cast);
    }
}
