package org.commglyph.report.plot;

import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.profile.MessageSums;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** The ranks on their grid, coloured by a measure. A cell of several ranks is that of the one with most. */
final class GridMap {
    /** Up to so many ranks a small map still keeps its tiles apart. */
    private static final int FEW_RANKS = 4096;
    /** The scale ends at so many times its start or above, so that an even load looks even and pale. */
    private static final double LEAST_RANGE = 1.3;
    /** Tiles are arranged to be so many times as wide as high together. */
    private static final double ASPECT = 2.5;

    /** In a wider map only the shortest numbers would fit their cells. */
    private static final int MOST_NAMED = 18;

    private final Question question;
    private final Scope scope;
    private final Unit unit;
    private final long[] values;
    private final Tiling tiling;
    /** How many tiles are one, and how many ranks along a side are one cell. */
    private final int depth;

    private final int side;
    private final int tiles;
    private final int columns;
    /** In ranks, the room beside a tile and that for its caption. */
    private final double gap;

    private final double heading;

    private GridMap(Question question, Scope scope, long[] values, Tiling tiling) {
        this.question = question;
        this.scope = scope;
        this.values = values;
        this.tiling = tiling;
        unit = question.measure().equals("bytes") ? Unit.BYTES : Unit.DURATION;
        double budget = (double) question.bins() * question.bins();
        depth = scope.places() <= Math.min(budget, FEW_RANKS) && tiling.tiles() <= 2 * Tiling.MOST_TILES
                ? 1
                : ceil(tiling.tiles(), Tiling.MOST_TILES);
        tiles = ceil(tiling.tiles(), depth);
        side = (int) Math.ceil(Math.sqrt((double) tiles * tiling.width() * tiling.height() / budget));
        int rows = (int) Math.max(1, Math.round(Math.sqrt(tiles * tiling.width() / (ASPECT * tiling.height()))));
        columns = ceil(tiles, Math.min(tiles, rows));
        gap = tiles == 1 ? 0 : 0.12 * tiling.width();
        heading = tiles == 1 ? 0 : (0.04 + 0.1 * ceil(tiles, columns)) * tiling.height();
    }

    private static int ceil(int count, int divisor) {
        return (count + divisor - 1) / divisor;
    }

    static Plot of(Question question, Scope scope, Optional<Delays> found) {
        if (found.isEmpty()) {
            return Plot.lacking(scope, "The grid is not known yet.");
        }
        Delays delays = found.get();
        boolean isWaiting = question.measure().equals("waiting");
        if (isWaiting && !delays.knowsWaits()) {
            return Plot.lacking(scope, String.join(" ", delays.limits()));
        }
        if (question.measure().equals("bytes")
                && scope.trace().messages().count() > 0
                && scope.trace().summary().bytes() < 0) {
            return Histograms.sizeless(scope);
        }
        long[] values = question.measure().equals("bytes")
                ? MessageSums.sentByRank(scope)
                : delays.byRank(
                        isWaiting ? Set.of(Account.WAITING, Account.POLLING) : Set.of(Account.COMPUTING),
                        scope.window(),
                        (task, done) -> scope.report(done));
        Tiling tiling = Tiling.of(scope.trace(), delays.structure().grid());
        return new GridMap(question, scope, values, tiling).plot();
    }

    /** The rank with most of each cell, by tile, row and column. */
    private List<Integer> worst() {
        Int2IntAVLTreeMap cells = new Int2IntAVLTreeMap();
        int across = ceil(tiling.width(), side);
        int down = ceil(tiling.height(), side);
        for (int place = 0; place < scope.places(); place++) {
            int rank = scope.rank(place);
            int cell = tiling.cellOf().applyAsInt(rank);
            int key = (tileOf(cell) * down + cell / tiling.width() % tiling.height() / side) * across
                    + cell % tiling.width() / side;
            if (cell >= 0 && (!cells.containsKey(key) || values[rank] > values[cells.get(key)])) {
                cells.put(key, rank);
            }
        }
        return List.copyOf(cells.values());
    }

    private int tileOf(int cell) {
        return cell / tiling.width() / tiling.height() / depth;
    }

    private Plot plot() {
        List<Integer> ranks = worst();
        LongSummaryStatistics all =
                ranks.stream().mapToLong(rank -> values[rank]).summaryStatistics();
        if (all.getMax() <= 0) {
            return Plot.empty(scope, unit == Unit.BYTES ? "point-to-point messages" : question.measure());
        }
        Span scale = new Span(all.getMin(), Math.max(all.getMax(), LEAST_RANGE * all.getMin()));
        List<Figure.Block> blocks = new ArrayList<>();
        IntStream.range(0, tiles > 1 ? tiles : 0).forEach(tile -> blocks.add(captionOf(tile)));
        ranks.forEach(rank -> blocks.add(blockOf(rank, question.palette().ramp(scale.shareOf(values[rank])))));
        String note = tiling.title() + "." + (side * depth > 1 ? " A cell shows the most of its ranks." : "")
                + (unit == Unit.BYTES ? " Sent point to point." : "");
        String key = question.measure() + (unit == Unit.BYTES ? "" : "Ns");
        Listing table = new Columns<>(() -> ranks.stream().sorted(Comparator.comparingLong(rank -> -values[rank])))
                .add("rank", "Rank", Unit.RANK, Integer::longValue)
                .add("place", "Place", Unit.TEXT, tiling::placeOf)
                .add(key, Words.capital(question.measure()), unit, rank -> values[rank])
                .linkedTo(rank -> Links.toRank(scope, rank))
                .lazily();
        List<Key> legend = MatrixPlot.sharesOfKeys()
                .mapToObj(share -> new Key(
                        unit.words(Math.round(scale.at(share))),
                        question.palette().ramp(share)))
                .toList();
        double height = ceil(tiles, columns) * (tiling.height() + heading);
        Axis x = axis(tiling.across(), 1, columns * (tiling.width() + gap) - gap);
        Axis y = axis(tiling.down(), tiling.isInRows() ? tiling.width() : 1, height);
        return new Plot(scope, note, table, new Figure(x, y, blocks, legend));
    }

    /** Only a single tile has room for coordinates. */
    private Axis axis(String name, int unit, double length) {
        return new Axis.Named(
                name,
                new Span(0, length),
                at -> tiles == 1 && !name.isEmpty() ? Integer.toString(at * unit) : "",
                false);
    }

    private Span across(int tile, int from, int to) {
        return new Span(from, Math.min(tiling.width(), to)).moved(tile % columns * (tiling.width() + gap));
    }

    private Span down(int tile, double from, double to) {
        int row = tile / columns;
        return new Span(from, Math.min(tiling.height(), to)).moved(row * (tiling.height() + heading) + heading);
    }

    private Figure.Block captionOf(int tile) {
        String text = tiling.caption().apply(tile * depth) + (depth > 1 ? "…" : "");
        return new Figure.Block(
                across(tile, 0, tiling.width()),
                down(tile, -heading, 0),
                Figure.Block.CLEAR,
                text,
                () -> text,
                () -> Link.NONE);
    }

    private Figure.Block blockOf(int rank, int colour) {
        int cell = tiling.cellOf().applyAsInt(rank);
        int x = cell % tiling.width() / side * side;
        int y = cell / tiling.width() % tiling.height() / side * side;
        Trace trace = scope.trace();
        return new Figure.Block(
                across(tileOf(cell), x, x + side),
                down(tileOf(cell), y, y + side),
                colour,
                trace.isByChare() || columns * tiling.width() > MOST_NAMED ? "" : trace.nameOf(rank),
                () -> Formula.join(Words.capital(trace.labelOf(rank)), tiling.placeOf(rank)) + "\n" + question.measure()
                        + ": " + unit.words(values[rank]),
                () -> Links.toRank(scope, rank));
    }
}
