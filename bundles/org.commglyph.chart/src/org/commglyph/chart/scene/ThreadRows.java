package org.commglyph.chart.scene;

import org.commglyph.display.draw.Span;
import org.commglyph.trace.Calls;

/** In physical time a rank's row is shared among its threads, if each then has a pixel. Else it shows the first. */
public record ThreadRows(Scene scene) {
    public static final int NONE = -1;

    /** How many locations a row shows. */
    public int count(int row) {
        int rank = scene.rows().rank(row);
        int locations = scene.trace().locations().first(rank + 1)
                - scene.trace().locations().first(rank);
        return scene.frame().isLogical()
                        || scene.frame().rowHeight() < locations
                        || scene.rows().lane(row).isPresent()
                ? Math.min(1, locations)
                : locations;
    }

    /** The location at a position among the rows, or {@link #NONE} if that rank has none. */
    public int locationAt(double position) {
        int row = (int) position;
        int count = count(row);
        int own = scene.trace().locations().first(scene.rows().rank(row)) + (int) ((position - row) * count);
        return count == 0 ? NONE : scene.rows().lane(row).map(Lane::location).orElse(own);
    }

    /** The part of a shown rank's row that has a call's thread, or for {@link Calls#NONE} its first. */
    public Span of(int rank, int call) {
        int row = scene.rows().rowOf(rank);
        double count = Math.max(1, count(row));
        int thread = count == 1 || call == Calls.NONE
                ? 0
                : scene.trace().calls().location(call)
                        - scene.trace().locations().first(rank);
        return new Span(row + thread / count, row + (thread + 1) / count);
    }

    /** The middle of the part that {@link #of} gives; NaN if the rank is hidden. */
    public double middleOf(int rank, int call) {
        return scene.rows().rowOf(rank) == Rows.HIDDEN
                ? Double.NaN
                : of(rank, call).middle();
    }
}
