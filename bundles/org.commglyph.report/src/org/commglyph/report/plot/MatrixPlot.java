package org.commglyph.report.plot;

import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.profile.Bins;
import org.commglyph.analysis.profile.Matrix;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** Who sends to whom, or who waits for whom. */
final class MatrixPlot {
    private static final int KEYS = 5;

    private final Question question;
    private final Scope scope;
    private final Trace trace;
    private final Bins.Even rows;
    private final Bins.Even columns;
    private final boolean isWaiting;

    MatrixPlot(Question question, Scope scope) {
        this.question = question;
        this.scope = scope;
        trace = scope.trace();
        rows = blocksOf(question.senders());
        columns = blocksOf(question.receivers());
        isWaiting = question.needsDelays();
    }

    private Bins.Even blocksOf(Span ranks) {
        return Matrix.blocks((int) ranks.from(), (int) Math.min(trace.ranks(), Math.ceil(ranks.to())), question.bins());
    }

    Plot plot(Optional<Delays> delays) {
        if (!isWaiting) {
            return question.measure().equals("bytes") && trace.summary().bytes() < 0
                    ? Histograms.sizeless(scope)
                    : plot(Matrix.ofMessages(scope, rows, columns));
        }
        return delays.map(known -> known.totals().isEmpty()
                        ? Plot.lacking(scope, String.join(" ", known.limits()))
                        : plot(Matrix.ofWaits(scope, known.waits(), rows, columns)))
                .orElseGet(() -> Plot.lacking(scope, "The wait states are not known yet; see the Findings view."));
    }

    private Link linkTo(Matrix.Cell cell) {
        return isWaiting ? Links.toCall(trace, cell.example()) : Links.toMessage(trace, cell.example(), false);
    }

    private String nameOf(Bins blocks, int block) {
        return RankPlots.name(trace, (int) blocks.start(block), (int) blocks.start(block + 1) - 1);
    }

    private String tipOf(Matrix.Cell cell) {
        return isWaiting
                ? nameOf(columns, cell.column()) + " waiting for " + nameOf(rows, cell.row()) + "\n"
                        + Words.count(cell.amount()) + " ns in " + Words.count(cell.count(), "call")
                : nameOf(rows, cell.row()) + " → " + nameOf(columns, cell.column()) + "\n"
                        + Words.count(cell.count(), "message")
                        + (cell.amount() < 0 ? "" : ", " + Words.count(cell.amount(), "byte"));
    }

    private int colourAt(double share) {
        return question.palette().ramp(0.2 + 0.8 * share);
    }

    private Plot plot(Matrix matrix) {
        List<Matrix.Cell> cells = matrix.cells().toList();
        if (cells.isEmpty()) {
            return Plot.empty(scope, (isWaiting ? "waits" : "point-to-point messages") + " among these ranks");
        }
        boolean isCount = question.measure().equals("messages");
        Unit unit = isCount ? Unit.COUNT : isWaiting ? Unit.DURATION : Unit.BYTES;
        ToLongFunction<Matrix.Cell> value = cell -> Math.max(0, isCount ? cell.count() : cell.amount());
        LongSummaryStatistics all = cells.stream().mapToLong(value).summaryStatistics();
        // The scale spans a factor of two at least, so that nearly equal cells look alike.
        long least = all.getMin() == all.getMax() ? all.getMin() : Math.min(all.getMin(), all.getMax() / 2);
        Span logs = new Span(Math.log1p(least), Math.log1p(all.getMax()));
        List<Figure.Block> blocks = cells.stream()
                .map(cell -> new Figure.Block(
                        new Span(columns.start(cell.column()), columns.start(cell.column() + 1)),
                        new Span(rows.start(cell.row()), rows.start(cell.row() + 1)),
                        colourAt(logs.length() == 0 ? 1 : logs.shareOf(Math.log1p(value.applyAsLong(cell)))),
                        () -> tipOf(cell),
                        () -> linkTo(cell)))
                .toList();
        List<Key> legend = IntStream.range(0, KEYS)
                .mapToLong(key -> Math.round(Math.expm1(logs.at(1 - key / (KEYS - 1.0)))))
                .distinct()
                .mapToObj(level -> new Key(
                        unit.words(level, trace), colourAt(logs.length() == 0 ? 1 : logs.shareOf(Math.log1p(level)))))
                .toList();
        String row = isWaiting ? "rank waited for" : "sender";
        String column = isWaiting ? "waiting rank" : "receiver";
        return new Plot(
                scope,
                (isWaiting ? "Also in collectives." : Histograms.POINT_TO_POINT)
                        + (rows.width() * columns.width() == 1
                                ? ""
                                : " A cell sums " + rows.width() + " × " + columns.width() + " ranks."),
                new Listing(
                        List.of(
                                new Listing.Column("from", isWaiting ? "Waited for" : "Sender", Unit.RANK),
                                new Listing.Column("to", isWaiting ? "Waiting" : "Receiver", Unit.RANK),
                                new Listing.Column("fromRanks", "Rows", Unit.COUNT),
                                new Listing.Column("toRanks", "Columns", Unit.COUNT),
                                isWaiting
                                        ? new Listing.Column("calls", "Calls", Unit.COUNT)
                                        : new Listing.Column("messages", "Messages", Unit.COUNT),
                                isWaiting
                                        ? new Listing.Column("waitNs", "Waiting time", Unit.DURATION)
                                        : new Listing.Column("bytes", "Bytes", Unit.BYTES)),
                        () -> cells.stream()
                                .sorted(Comparator.comparingLong(value).reversed())
                                .map(cell -> Listing.Row.of(
                                        () -> linkTo(cell),
                                        rows.start(cell.row()),
                                        columns.start(cell.column()),
                                        rows.start(cell.row() + 1) - rows.start(cell.row()),
                                        columns.start(cell.column() + 1) - columns.start(cell.column()),
                                        cell.count(),
                                        Unit.known(cell.amount())))),
                new Figure(
                        new Axis.Named(column, new Span(columns.from(), columns.to()), trace::nameOf, false),
                        new Axis.Named(row, new Span(rows.from(), rows.to()), trace::nameOf, false),
                        blocks,
                        legend));
    }
}
