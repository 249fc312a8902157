package org.commglyph.chart;

import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.colour.Palette;
import org.commglyph.trace.Trace;

/**
 * How a run is shown, apart from the place.
 *
 * @param rows those of the filter's ranks
 * @param density the screen's pixels for each of the chart's, in either direction
 */
public record Look(MessageStyle messages, ColourBy colourBy, Filter filter, Rows rows, Palette palette, int density) {
    public static Look plain(Trace trace) {
        return new Look(MessageStyle.AUTO, ColourBy.FUNCTION, Filter.NONE, Rows.all(trace.ranks()), Palette.LIGHT, 1);
    }

    public Look with(MessageStyle style) {
        return new Look(style, colourBy, filter, rows, palette, density);
    }

    public Look with(ColourBy choice) {
        return new Look(messages, choice, filter, rows, palette, density);
    }

    public Look with(Filter chosen, Rows shown) {
        return new Look(messages, colourBy, chosen, shown, palette, density);
    }

    public Look with(Palette theme, int pixels) {
        return new Look(messages, colourBy, filter, rows, theme, pixels);
    }
}
