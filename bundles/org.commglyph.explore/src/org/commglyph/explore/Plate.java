package org.commglyph.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.chart.Bookmark;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Picture;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Shape;
import org.commglyph.trace.work.Progress;

/** The strip and the chart as one picture, for a file or a page. */
public final class Plate {
    /** A lower picture has no room for the strip. */
    private static final int LOWEST_WITH_STRIP = 320;

    private Plate() {}

    public static List<Shape> of(Chart chart, Viewport viewport, Look look, int width, int height) {
        Explorer explorer = new Explorer(chart);
        explorer.setLook(look);
        explorer.place(viewport);
        return of(explorer, List.of(), width, height);
    }

    /** With the explorer's selection. */
    public static List<Shape> of(Explorer explorer, List<Bookmark> bookmarks, int width, int height) {
        int top = height < LOWEST_WITH_STRIP ? 0 : Strip.HEIGHT;
        Frame frame = Frame.of(explorer.viewport(), width, height - top);
        Picture picture = explorer.chart()
                .draw(frame, explorer.look().with(explorer.look().palette(), 1), Progress.NONE);
        List<Shape> shapes = new ArrayList<>();
        Stream.concat(picture.shapes().stream(), explorer.overlay(picture, bookmarks).shapes().stream())
                .forEach(shape -> shapes.add(shape.lowered(top)));
        if (top > 0) {
            shapes.addAll(new Strip(explorer.chart(), frame, explorer.glyph())
                    .shapes(explorer.viewport().time(), explorer.look().palette(), bookmarks));
        }
        return shapes;
    }
}
