package org.commglyph.explore;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Phase;
import org.commglyph.chart.scene.Frame;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;

/** The bars of the {@link Strip}. */
record Bars(List<Bars.Bar> all, boolean areOfTime) {
    /** The fewest pixels from one bar to the next. */
    private static final int PITCH = 3;
    /** A phase that is no loop has no length to compare, and is this share of the height. */
    private static final double FLAT = 0.3;

    private static final Typeface TINY = new Typeface(9, false);

    /** Its height is a share of the strip's, and its computing and waiting are shares of its own. */
    record Bar(Span pixels, double height, double computing, double waiting) {}

    /** Of a phase, or of one of its turns. */
    static Breakdown breakdownOf(Costs costs, Phase part) {
        Phase phase = costs.phases().get(part.index());
        PhaseCosts own = costs.of(phase);
        return part.turns() == phase.turns()
                ? own.breakdown(phase)
                : own.breakdown(part.firstIteration() - own.phase().firstIteration());
    }

    /** As high as an iteration is long, among those of its loop. Where several share a bar, it is the longest's. */
    static Bars ofTurns(Costs costs, Function<Phase, Span> pixelsOf) {
        List<Bar> all = new ArrayList<>();
        for (PhaseCosts loop : costs.all()) {
            double longest = IntStream.range(0, loop.turns())
                    .mapToLong(turn -> loop.endOf(turn) - loop.startOf(turn))
                    .reduce(1, Math::max);
            for (Phase phase : loop.phases()) {
                Span pixels = pixelsOf.apply(phase);
                long count = (long) Math.max(1, Math.min(phase.turns(), pixels.length() / PITCH));
                for (long bar = 0; bar < count; bar++) {
                    int turn = IntStream.range(
                                    (int) (bar * phase.turns() / count), (int) ((bar + 1) * phase.turns() / count))
                            .boxed()
                            .max(Comparator.comparingLong(each -> phase.times()[each + 1] - phase.times()[each]))
                            .orElseThrow();
                    Breakdown own = breakdownOf(costs, phase.cut(turn, turn + 1));
                    all.add(new Bar(
                            slice(pixels, bar, count),
                            own.length() == 0 ? 0 : phase.isLoop() ? own.length() / longest : FLAT,
                            own.shareOf(own.of(Account.COMPUTING)),
                            own.shareOf(own.of(Account.WAITING) + own.of(Account.POLLING))));
                }
            }
        }
        return new Bars(all, true);
    }

    /** As high as the root of the messages under them, where a collective counts one for each rank. */
    static Bars ofMessages(Run run, Frame frame) {
        double[] sums = new double[Math.max(1, frame.plotWidth() / (PITCH + 1))];
        DoubleToIntFunction barAt = position -> (int) new Span(0, sums.length - 1)
                .clamp(sums.length * frame.viewport().time().shareOf(position));
        Occurrences occurrences = run.patterns().occurrences();
        for (int each = 0; each < occurrences.count(); each++) {
            Pattern pattern = run.patterns().of(each);
            Span time = frame.axis().extentOf(run, each);
            int first = barAt.applyAsInt(time.from());
            int end = Math.max(first + 1, barAt.applyAsInt(time.to()));
            for (int bar = first; bar < end; bar++) {
                sums[bar] += (pattern.messages() == 0 ? pattern.ranks() : occurrences.messageCount(each))
                        / (double) (end - first);
            }
        }
        double most = DoubleStream.of(sums).reduce(Double.MIN_NORMAL, Math::max);
        List<Bar> all = IntStream.range(0, sums.length)
                .mapToObj(bar -> new Bar(slice(frame.columns(), bar, sums.length), Math.sqrt(sums[bar] / most), 0, 0))
                .toList();
        return new Bars(all, false);
    }

    private static Span slice(Span whole, long index, long count) {
        return new Span(whole.at((double) index / count), whole.at((index + 1.0) / count));
    }

    /** Between two heights, with a legend that ends at {@code left}. */
    List<Shape> shapes(Span heights, double left, Palette palette) {
        int computing = Colours.mix(palette.paper(), palette.series(0), 0.75);
        List<Shape> shapes = new ArrayList<>();
        for (Bar bar : all) {
            double x = Math.round(bar.pixels.from()) + (bar.pixels.length() > 12 ? 2 : 0);
            double width = Math.max(1, Math.round(bar.pixels.to()) - x - 1);
            double height = bar.height > 0 ? Math.max(2, Math.round(bar.height * heights.length())) : 0;
            double[] shares = {1, bar.computing + bar.waiting, bar.computing};
            int[] colours = {palette.rule(), palette.waiting(), computing};
            for (int layer = 0; layer < shares.length && height > 0; layer++) {
                double own = Math.round(height * Math.min(1, shares[layer]));
                shapes.add(new Shape.Box(x, heights.to() - own, width, own, colours[layer]));
            }
        }
        shapes.add(new Shape.Text(
                areOfTime ? "computing" : "messages",
                left - 5,
                1,
                heights.to(),
                TINY,
                areOfTime ? palette.series(0) : palette.muted()));
        if (areOfTime) {
            shapes.add(new Shape.Text("waiting", left - 5, 1, heights.to() - 11, TINY, palette.waiting()));
        }
        return shapes;
    }
}
