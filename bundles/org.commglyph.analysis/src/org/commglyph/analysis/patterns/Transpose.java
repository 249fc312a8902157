package org.commglyph.analysis.patterns;

/** On a square grid, (x, y) sends to (y, x). The ranks on the diagonal send to themselves, or sit out. */
public record Transpose(int side, boolean withDiagonal) implements Direct {
    private int target(int sender) {
        int target = sender % side * side + sender / side;
        return target == sender && !withDiagonal ? NOBODY : target;
    }

    @Override
    public boolean describes(int sender, int receiver) {
        return target(sender) == receiver;
    }

    @Override
    public long messages() {
        return (long) side * (withDiagonal ? side : side - 1);
    }

    @Override
    public Pairs pairs() {
        return Pairs.ofTargets(side * side, this::target);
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
        return side + "×" + side;
    }
}
