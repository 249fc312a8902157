package org.commglyph.ui.statistics;

import java.util.Optional;
import org.commglyph.chart.Chart;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.table.Listing;
import org.commglyph.report.plot.Plot;
import org.commglyph.report.plot.Question;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.work.Progress;
import org.eclipse.swt.graphics.Point;

/** All that decides what the Statistics view shows. */
record Request(
        Shared<Chart> chart, Question question, Following.Focus focus, Point size, boolean asTable, boolean hasDelays) {
    private static final int LINES = 500;

    /** @param listing has no lines unless it is shown */
    record Answer(Request request, Plot plot, Optional<FigureLayout> layout, Listing listing) {}

    /** Empty if the trace has closed. */
    Optional<Answer> answer(Progress progress) {
        return chart.use(open -> {
            Plot plot =
                    question.answer(open.scopeOf(focus.time(), focus.axis(), focus.filter(), progress), open.delays());
            Listing listing =
                    asTable ? plot.listing("", LINES) : Listing.ofNote("", plot.describeScope() + " " + plot.note());
            return new Answer(
                    this,
                    plot,
                    plot.figure()
                            .filter(any -> !asTable)
                            .map(figure -> new FigureLayout(figure, size.x, 0, size.y, question.palette())),
                    listing);
        });
    }
}
