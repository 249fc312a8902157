package org.commglyph.chart.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.Bookmark;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Clock;
import org.commglyph.chart.Frame;
import org.commglyph.chart.Span;
import org.commglyph.chart.TimeAxis;
import org.commglyph.chart.colour.Palette;
import org.commglyph.chart.draw.Colours;
import org.commglyph.chart.draw.Shape;
import org.commglyph.chart.draw.Typeface;

/**
 * The whole run in a thin strip. Its bars are as high as the root of the messages under them, where a collective counts
 * one for each rank. The selected pattern's are in the accent colour, and a frame marks the window.
 */
public final class Strip {
    public static final int HEIGHT = 30;

    private static final Typeface PLAIN = new Typeface(11, false);
    private static final int PITCH = 4;
    private static final int MARGIN = 4;
    private static final double NARROWEST_WINDOW = 6;

    private final Frame frame;
    private final Clock clock;
    private final double[] all;
    private final double[] chosen;

    /** {@code chart} is the frame of the chart under the strip. */
    public Strip(Chart source, Frame chart, Optional<Pattern> selected) {
        Run run = source.run();
        TimeAxis axis = chart.viewport().axis();
        clock = source.clock();
        frame = new Frame(source.whole(axis), chart.width(), HEIGHT, chart.left(), chart.plotWidth());
        all = new double[Math.max(1, frame.plotWidth() / PITCH)];
        chosen = new double[all.length];
        Occurrences occurrences = run.patterns().occurrences();
        int index = selected.map(Pattern::index).orElse(-1);
        for (int each = 0; each < occurrences.count(); each++) {
            Pattern pattern = run.patterns().of(each);
            Span time = Chart.extent(run, axis, each);
            int first = bar(time.from());
            int end = Math.max(first + 1, bar(time.to()));
            double weight = (pattern.messages() == 0 ? pattern.ranks() : occurrences.messageCount(each))
                    / (double) (end - first);
            for (int bar = first; bar < end; bar++) {
                all[bar] += weight;
                chosen[bar] += pattern.index() == index ? weight : 0;
            }
        }
    }

    private int bar(double position) {
        return (int) Math.max(
                0, Math.min(all.length - 1, all.length * frame.viewport().time().shareOf(position)));
    }

    /** The position on the time axis under a pixel. */
    public double position(double x) {
        return frame.position(x);
    }

    /** The pixels of a window's frame. */
    public Span pixels(Span window) {
        return Span.around(
                frame.x(window.middle()), Math.max(NARROWEST_WINDOW, frame.x(window.to()) - frame.x(window.from())));
    }

    public List<Shape> shapes(Span window, Palette palette, List<Bookmark> bookmarks) {
        List<Shape> shapes = new ArrayList<>(List.of(
                new Shape.Box(0, 0, frame.width(), HEIGHT, palette.paper()),
                new Shape.Text("run", frame.left() - 8, 1, HEIGHT - 9, PLAIN, palette.muted()),
                new Shape.Box(frame.left(), HEIGHT - MARGIN, frame.plotWidth(), 1, palette.rule())));
        double most = DoubleStream.of(all).max().orElse(0);
        for (int bar = 0; bar < all.length; bar++) {
            if (all[bar] > 0) {
                double x = Math.round(frame.columns().at((double) bar / all.length));
                double height = Math.ceil((HEIGHT - 2.5 * MARGIN) * Math.sqrt(all[bar] / most));
                double own = Math.ceil(height * chosen[bar] / all[bar]);
                shapes.add(new Shape.Box(x, HEIGHT - MARGIN - height, PITCH - 1, height, palette.rule()));
                shapes.add(new Shape.Box(x, HEIGHT - MARGIN - own, PITCH - 1, own, palette.accent()));
            }
        }
        bookmarks.forEach(each -> shapes.add(new Shape.Box(
                frame.x(clock.position(frame.viewport().axis(), each.time())) - 1,
                MARGIN,
                2,
                HEIGHT - 2 * MARGIN,
                each.colour())));
        Span box = pixels(window);
        shapes.add(new Shape.Box(box.from(), 2, box.length(), HEIGHT - 3, Colours.faded(palette.accent(), 0.1)));
        for (int side = 0; side <= 1; side++) {
            shapes.add(new Shape.Box(box.from(), 2 + side * (HEIGHT - 4), box.length(), 1, palette.accent()));
            shapes.add(new Shape.Box(box.at(side) - 1, 2, 2, HEIGHT - 3, palette.accent()));
        }
        return shapes;
    }
}
