package org.commglyph.chart;

import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.program.Structure;
import org.commglyph.chart.colour.Palette;
import org.commglyph.trace.Trace;

/** What each layer of a picture is drawn from. */
record Scene(Run run, Frame frame, Look look) {
    Trace trace() {
        return run.trace();
    }

    Rows rows() {
        return look.rows();
    }

    Palette palette() {
        return look.palette();
    }

    /** Empty until the delays are found, and for a digest. */
    Optional<Structure> structure() {
        return look.delays().map(Delays::structure);
    }

    /** The columns that an occurrence spans, which may lie outside the plot. */
    Span pixelsOf(int occurrence) {
        return frame.x(Chart.extent(run, frame.viewport().axis(), occurrence));
    }

    Scene in(Frame other) {
        return new Scene(run, other, look);
    }

    /** The trace's time at position 0, in physical time. */
    long origin() {
        return trace().summary().start();
    }

    /** The middle of a rank's row in pixels; NaN if it is hidden. */
    double yOf(int rank) {
        int row = rows().rowOf(rank);
        return row == Rows.HIDDEN ? Double.NaN : frame.y(row + 0.5);
    }

    /** The rows that an occurrence lies in. */
    Span rowsOf(int occurrence) {
        Occurrences occurrences = run.patterns().occurrences();
        return rows().spanOf(occurrences.lowestRank(occurrence), occurrences.highestRank(occurrence));
    }
}
