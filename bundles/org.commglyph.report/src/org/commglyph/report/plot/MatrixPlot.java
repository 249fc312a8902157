package org.commglyph.report.plot;

import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.profile.Bins;
import org.commglyph.analysis.profile.Matrix;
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

/** Who sends to whom, or who waits for whom. */
final class MatrixPlot {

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

    /** Where on a scale of colours its legend has keys, from the top down. */
    static DoubleStream sharesOfKeys() {
        return DoubleStream.of(1, 0.75, 0.5, 0.25, 0);
    }

    private int colourOf(long value, Span logs) {
        return question.palette().ramp(0.2 + 0.8 * (logs.length() == 0 ? 1 : logs.shareOf(Math.log1p(value))));
    }

    private static Span ranksOf(Bins blocks, int block) {
        return new Span(blocks.start(block), blocks.start(block + 1));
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
                        ranksOf(columns, cell.column()),
                        ranksOf(rows, cell.row()),
                        colourOf(value.applyAsLong(cell), logs),
                        () -> tipOf(cell),
                        () -> linkTo(cell)))
                .toList();
        List<Key> legend = sharesOfKeys()
                .mapToLong(share -> Math.round(Math.expm1(logs.at(share))))
                .distinct()
                .mapToObj(level -> new Key(unit.words(level), colourOf(level, logs)))
                .toList();
        String sums = rows.width() * columns.width() == 1
                ? ""
                : " A cell sums " + rows.width() + " × " + columns.width() + " ranks.";
        Listing values = valuesOf(
                () -> cells.stream().sorted(Comparator.comparingLong(value).reversed()));
        Axis x = axisOf(isWaiting ? "waiting rank" : "receiver", columns);
        Axis y = axisOf(isWaiting ? "rank waited for" : "sender", rows);
        String note = (isWaiting ? "Also in collectives." : Histograms.POINT_TO_POINT) + sums;
        return new Plot(scope, note, values, new Figure(x, y, blocks, legend));
    }

    private Axis axisOf(String title, Bins.Even blocks) {
        return new Axis.Named(title, new Span(blocks.from(), blocks.to()), trace::nameOf, false);
    }

    private Listing valuesOf(Supplier<Stream<Matrix.Cell>> cells) {
        Listing.Column amount = isWaiting
                ? new Listing.Column("waitNs", "Waiting time", Unit.DURATION)
                : new Listing.Column("bytes", "Bytes", Unit.BYTES);
        return new Columns<>(cells)
                .add("from", isWaiting ? "Waited for" : "Sender", Unit.RANK, cell -> rows.start(cell.row()))
                .add("to", isWaiting ? "Waiting" : "Receiver", Unit.RANK, cell -> columns.start(cell.column()))
                .add("fromRanks", "Rows", Unit.COUNT, cell ->
                        (long) ranksOf(rows, cell.row()).length())
                .add("toRanks", "Columns", Unit.COUNT, cell ->
                        (long) ranksOf(columns, cell.column()).length())
                .add(isWaiting ? "calls" : "messages", isWaiting ? "Calls" : "Messages", Unit.COUNT, Matrix.Cell::count)
                .add(amount, cell -> Unit.known(cell.amount()))
                .linkedTo(this::linkTo)
                .lazily();
    }
}
