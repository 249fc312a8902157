package org.commglyph.chart.scene;

import java.util.Optional;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.display.draw.Palette;
import org.commglyph.trace.Trace;

/**
 * How a run is shown, apart from the place.
 *
 * @param rows those of the filter's ranks
 * @param density the screen's pixels for each of the chart's, in either direction
 * @param delays what lateness, waiting and the critical path are drawn from, once it is known
 */
public record Look(
        MessageStyle messages,
        ColourBy colourBy,
        Filter filter,
        Rows rows,
        Palette palette,
        int density,
        Optional<Delays> delays,
        boolean showsPath,
        Optional<Alignment> alignment) {
    public static Look plain(Trace trace) {
        return new Look(
                MessageStyle.AUTO,
                ColourBy.FUNCTION,
                Filter.NONE,
                Rows.all(trace.ranks()),
                Palette.LIGHT,
                1,
                Optional.empty(),
                false,
                Optional.empty());
    }

    public Look with(MessageStyle style) {
        return new Look(style, colourBy, filter, rows, palette, density, delays, showsPath, alignment);
    }

    public Look with(ColourBy choice) {
        return new Look(messages, choice, filter, rows, palette, density, delays, showsPath, alignment);
    }

    public Look with(Filter chosen, Rows shown) {
        return new Look(messages, colourBy, chosen, shown, palette, density, delays, showsPath, alignment);
    }

    public Look with(Palette theme, int pixels) {
        return new Look(messages, colourBy, filter, rows, theme, pixels, delays, showsPath, alignment);
    }

    public Look with(Optional<Delays> known, boolean withPath) {
        return new Look(messages, colourBy, filter, rows, palette, density, known, withPath, alignment);
    }

    public Look aligned(Optional<Alignment> place) {
        return new Look(messages, colourBy, filter, rows, palette, density, delays, showsPath, place);
    }

    /** With only what decides the intervals' colours. */
    public Look ofBackdrop() {
        return aligned(Optional.empty())
                .with(MessageStyle.AUTO)
                .with(palette, 1)
                .with(delays.filter(any -> colourBy.needsDelays()), false);
    }
}
