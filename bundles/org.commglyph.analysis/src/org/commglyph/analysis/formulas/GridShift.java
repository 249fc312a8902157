package org.commglyph.analysis.formulas;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Stored;

/** Each rank sends to one diagonal neighbour on a grid. */
@Stored("GridShift")
public record GridShift(Grid grid, int direction) implements Direct {
    /** -1, 0 or +1 for each axis. */
    public List<Integer> steps() {
        return IntStream.range(0, grid.axes())
                .mapToObj(axis -> Grid.step(direction, axis))
                .toList();
    }

    @Override
    public boolean describes(int sender, int receiver) {
        return grid.neighbour(sender, direction) == receiver;
    }

    @Override
    public long messages() {
        return IntStream.range(0, grid.axes())
                .map(axis -> grid.lengths().get(axis) - (grid.wraps(axis) ? 0 : Math.abs(Grid.step(direction, axis))))
                .reduce(1, Math::multiplyExact);
    }

    @Override
    public Pairs pairs() {
        return Pairs.ofTargets(grid.size(), sender -> grid.neighbour(sender, direction));
    }

    @Override
    public Kind kind() {
        return grid.axesMoved(direction).allMatch(grid::wraps) ? Kind.TORUS_SHIFT : Kind.GRID_SHIFT;
    }

    @Override
    public String title() {
        return kind() == Kind.TORUS_SHIFT ? "Torus shift" : "Grid shift";
    }

    @Override
    public String detail() {
        return steps().stream().map(step -> (step > 0 ? "+" : "") + step).collect(Collectors.joining(",", "(", ")"))
                + " on " + grid.shape();
    }
}
