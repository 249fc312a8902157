package org.commglyph.jobs.show;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Unit;
import org.commglyph.jobs.Curve;
import org.commglyph.jobs.Study;
import org.commglyph.trace.text.Words;

/** The curves of some studies on the same axes, as steps from bin to bin. */
public record Figures(List<Study> studies, Palette palette) {
    /** A bin with fewer values is drawn pale. */
    public static final int FEW = 10;

    /** Curves within this share of the highest value would hide each other. */
    private static final double CLOSE = 0.01;

    /** Each of them then has so many in a bin. */
    private static final int DASHES = 4;

    private record Series(String name, Curve curve, IntToDoubleFunction value) {}

    private List<Series> seriesOf(Topic topic) {
        List<Series> all = new ArrayList<>();
        for (Study study : studies) {
            if (topic == Topic.INTERARRIVAL) {
                all.add(new Series(study.log().name(), study.interarrivals(), study.interarrivals()::shareUpTo));
            } else {
                String ofLog = studies.size() > 1 ? ", " + study.log().name() : "";
                study.readings().forEach((reading, times) -> {
                    Curve curve = Tables.curveOf(topic, times);
                    all.add(new Series(reading.label + ofLog, curve, curve::mean));
                });
            }
        }
        return all;
    }

    /** Empty if no bin has anything. */
    public Optional<Figure> of(Topic topic) {
        List<Series> all = seriesOf(topic);
        Curve bins = studies.get(0).interarrivals();
        IntSummaryStatistics used = IntStream.range(0, bins.bins())
                .filter(bin -> all.stream().anyMatch(each -> each.curve.count(bin) > 0))
                .summaryStatistics();
        if (used.getCount() == 0) {
            return Optional.empty();
        }
        boolean isShare = topic == Topic.INTERARRIVAL;
        double most = all.stream()
                .flatMapToDouble(each -> IntStream.range(0, bins.bins()).mapToDouble(each.value))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        // Hours or minutes, if the axis reaches two of them.
        double unit = isShare ? 1 : most >= 7200e9 ? 3600e9 : most >= 120e9 ? 60e9 : 1e9;
        List<Figure.Block> blocks = new ArrayList<>();
        for (int at = 0; at < all.size(); at++) {
            for (int bin = used.getMin(); bin <= used.getMax(); bin++) {
                List<Span> parts = partsOf(all, at, bin, CLOSE * most);
                addStep(all.get(at), bin, parts, unit, palette.series(at), isShare, blocks);
            }
        }
        Axis x = new Axis.Named(
                topic.id() + " time",
                new Span(used.getMin(), used.getMax() + 1),
                bin -> bin < bins.bins() ? Words.span(bins.start(bin)) : "",
                true);
        String mean =
                "mean think time in " + Words.span(unit).substring(2) + "; pale where a bin has fewer than " + FEW;
        Axis y = isShare
                ? Axis.Measured.upTo("submissions up to there", Unit.SHARE, 1)
                : Axis.Measured.upTo(mean, Unit.NUMBER, most / unit);
        return Optional.of(new Figure(
                x, y, blocks, palette.legendOf(all.stream().map(Series::name).toList())));
    }

    /** The parts of a bin that a curve is drawn across. Those that lie on each other there take turns, as dashes. */
    private static List<Span> partsOf(List<Series> all, int own, int bin, double near) {
        double[] values =
                all.stream().mapToDouble(each -> each.value.applyAsDouble(bin)).toArray();
        List<Integer> sharing = IntStream.range(0, values.length)
                .filter(at -> at == own || Math.abs(values[at] - values[own]) <= near)
                .boxed()
                .toList();
        int dashes = sharing.size() == 1 ? 1 : DASHES * sharing.size();
        return IntStream.iterate(sharing.indexOf(own), dash -> dash < dashes, dash -> dash + sharing.size())
                .mapToObj(dash -> new Span(bin + (double) dash / dashes, bin + (dash + 1.0) / dashes))
                .toList();
    }

    private void addStep(
            Series series,
            int bin,
            List<Span> parts,
            double unit,
            int colour,
            boolean isShare,
            List<Figure.Block> blocks) {
        Curve curve = series.curve;
        double value = series.value.applyAsDouble(bin);
        if (Double.isNaN(value)) {
            return;
        }
        Supplier<String> tip = () -> series.name + ": " + (isShare ? Words.percent(value) : Words.span(value)) + "\n"
                + Words.count(curve.count(bin)) + " from " + Words.span(curve.start(bin))
                + (bin + 1 < curve.bins() ? " to below " + Words.span(curve.start(bin + 1)) : " on");
        IntUnaryOperator shade =
                at -> isShare || curve.count(at) >= FEW ? colour : Colours.mix(palette.paper(), colour, 0.35);
        if (bin + 1 < curve.bins() && !Double.isNaN(series.value.applyAsDouble(bin + 1))) {
            blocks.add(new Figure.Block(
                    Span.around(bin + 1, 0),
                    Span.between(value / unit, series.value.applyAsDouble(bin + 1) / unit),
                    shade.applyAsInt(curve.count(bin) < curve.count(bin + 1) ? bin : bin + 1),
                    tip,
                    () -> Link.NONE));
        }
        parts.forEach(part -> blocks.add(
                new Figure.Block(part, Span.around(value / unit, 0), shade.applyAsInt(bin), tip, () -> Link.NONE)));
    }
}
