package org.commglyph.ui.statistics;

import java.util.List;
import org.commglyph.report.plot.Statistic;

/** The map of the process grid, which stays in sight beside the chart. */
public final class GridView extends PlotView {
    public static final String ID = "org.commglyph.ui.grid";

    public GridView() {
        super(ID, List.of(Statistic.GRID));
    }
}
