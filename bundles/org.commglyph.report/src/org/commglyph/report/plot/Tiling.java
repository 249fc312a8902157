package org.commglyph.report.plot;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Nodes;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/**
 * Where ranks lie on a map: on their grid with a tile for each slice, or else with a tile for each node, or else in
 * rows.
 *
 * @param across the name of a tile's columns, if they are coordinates; else empty
 * @param cellOf a rank's place, counted along a row, then down a tile, and then from tile to tile; negative if it has
 *     none
 */
record Tiling(
        String title,
        String across,
        String down,
        int width,
        int height,
        int tiles,
        IntFunction<String> caption,
        IntUnaryOperator cellOf) {
    /** More tiles would leave no room for their captions. */
    static final int MOST_TILES = 24;

    static Tiling of(Trace trace, Optional<ProcessGrid> grid) {
        return grid.filter(known -> known.axes() > 1).map(Tiling::onGrid).orElseGet(() -> byNode(trace));
    }

    private static Tiling onGrid(ProcessGrid grid) {
        int area = grid.length(0) * grid.length(1);
        return new Tiling(
                "The " + grid.label(),
                grid.nameOf(0),
                grid.nameOf(1),
                grid.length(0),
                grid.length(1),
                grid.seating().seated() / area,
                tile -> Formula.join(
                        grid.seating().groups() > 1
                                ? "group " + tile * area / grid.grid().size()
                                : "",
                        IntStream.range(2, grid.axes())
                                .mapToObj(axis -> grid.nameOf(axis) + " = "
                                        + tile * area / grid.grid().stride(axis) % grid.length(axis))
                                .collect(Collectors.joining(", "))),
                rank -> grid.seating().has(rank) ? grid.seating().seatOf(rank) : -1);
    }

    /** Many nodes, or nodes of one rank, follow each other in one tile. */
    private static Tiling byNode(Trace trace) {
        Nodes nodes = trace.nodes();
        Interned<Integer> known = new Interned<>();
        IntArrayList sizes = new IntArrayList();
        int[] places = new int[trace.ranks()];
        for (int rank = 0; rank < places.length; rank++) {
            int node = known.idOf(nodes.of(rank));
            while (sizes.size() <= node) {
                sizes.add(0);
            }
            places[rank] = sizes.set(node, sizes.getInt(node) + 1);
        }
        int most = sizes.intStream().reduce(1, Math::max);
        if (sizes.size() < 2 || most < 2 || (long) most * sizes.size() > 4L * places.length) {
            int width = sideFor(places.length);
            int height = (places.length + width - 1) / width;
            return new Tiling("The ranks in rows of " + width, "", "rank", width, height, 1, tile -> "", rank -> rank);
        }
        IntFunction<IntUnaryOperator> cellsOf = perNode -> rank -> known.idOf(nodes.of(rank)) * perNode + places[rank];
        if (sizes.size() > MOST_TILES) {
            int inRow = Math.max(1, sideFor(most * sizes.size()) / most);
            String title = "The ranks by node, " + Words.count(inRow, "node") + " in a row";
            int height = (sizes.size() + inRow - 1) / inRow;
            return new Tiling(title, "", "", inRow * most, height, 1, tile -> "", cellsOf.apply(most));
        }
        int width = sideFor(most);
        int height = (most + width - 1) / width;
        IntFunction<String> name = tile -> nodes.name(known.values().get(tile));
        return new Tiling(
                "The ranks by node", "", "", width, height, sizes.size(), name, cellsOf.apply(width * height));
    }

    /** Whether a row is named by its first rank. */
    boolean isInRows() {
        return across.isEmpty() && !down.isEmpty();
    }

    /** A power of two, since ranks are usually divided so. */
    private static int sideFor(int cells) {
        return Integer.highestOneBit(Math.max(1, 2 * (int) Math.ceil(Math.sqrt(cells)) - 1));
    }

    /** "x = 1, y = 2, z = 0", or a node's name; empty for ranks in rows. */
    String placeOf(int rank) {
        int cell = cellOf.applyAsInt(rank);
        return Formula.join(
                across.isEmpty() ? "" : across + " = " + cell % width + ", " + down + " = " + cell / width % height,
                caption.apply(cell / width / height));
    }
}
