package org.commglyph.ui.statistics;

import java.util.List;
import org.commglyph.report.plot.Statistic;

/** Any of the statistics. */
public final class StatisticsView extends PlotView {
    public static final String ID = "org.commglyph.ui.statistics";

    public StatisticsView() {
        super(ID, List.of(Statistic.values()));
    }
}
