package org.commglyph.chart.scene;

import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.program.Structure;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Trace;

/** What each layer of a picture is drawn from. */
public record Scene(Run run, Frame frame, Look look) {
    public Trace trace() {
        return run.trace();
    }

    public Rows rows() {
        return look.rows();
    }

    public Palette palette() {
        return look.palette();
    }

    /** Empty until the delays are found, and for a digest. */
    public Optional<Structure> structure() {
        return look.delays().map(Delays::structure);
    }

    /** The rows that are in view, even in part. */
    public IntStream rowsInView() {
        return rows().within(frame.viewport().rows());
    }

    /** The columns that an occurrence spans, which may lie outside the plot. */
    public Span pixelsOf(int occurrence) {
        return frame.x(frame.axis().extentOf(run, occurrence));
    }

    public Scene in(Frame other) {
        return new Scene(run, other, look);
    }

    /** The trace's time at position 0, in physical time. */
    public long zero() {
        return trace().summary().start();
    }

    /** The middle of a rank's row in pixels; NaN if it is hidden. */
    public double yOf(int rank) {
        int row = rows().rowOf(rank);
        return row == Rows.HIDDEN ? Double.NaN : frame.y(row + 0.5);
    }

    /** The rows that an occurrence lies in. */
    public Span rowsOf(int occurrence) {
        Occurrences occurrences = run.patterns().occurrences();
        return rows().spanOf(occurrences.lowestRank(occurrence), occurrences.highestRank(occurrence));
    }
}
