package org.commglyph.analysis.patterns;

import java.util.List;

/**
 * Each rank sends to several neighbours on a grid, in one round.
 *
 * @param points the directions, and one for the rank itself
 * @param parts one for each message that a rank sends, so a direction may repeat
 */
public record Stencil(Grid grid, int points, List<Direct> parts) implements Formula {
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
        return grid.shape() + (grid.isTorus() ? " torus" : grid.periodicAxes() == 0 ? "" : " cylinder");
    }
}
