package org.commglyph.analysis.formulas;

import java.util.List;
import java.util.Optional;
import org.commglyph.trace.store.Stored;

/**
 * Each rank sends to several neighbours on a grid, in one round.
 *
 * @param points the directions, and one for the rank itself
 * @param parts one for each message that a rank sends, so a direction may repeat
 * @param teams if the grid is not of all ranks, those that each make one
 */
@Stored("Stencil")
public record Stencil(Grid grid, int points, List<Direct> parts, Optional<Teams> teams) implements Formula {
    @Override
    public Kind kind() {
        return Kind.STENCIL;
    }

    @Override
    public String title() {
        return points + "-point stencil";
    }

    @Override
    public String detail() {
        return Formula.join(
                grid.shape() + (grid.isTorus() ? " torus" : grid.periodicAxes() == 0 ? "" : " cylinder"),
                teams.map(Teams::label).orElse(""));
    }
}
