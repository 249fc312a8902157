package org.commglyph.analysis.formulas;

import java.math.BigInteger;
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
}
