package org.commglyph.chart;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.filter.Sieve;
import org.commglyph.chart.cells.Overview;
import org.commglyph.chart.colour.Colouring;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.trace.work.Progress;

/** What all pictures with one look share. Making it may take a pass over the trace. */
public final class Preparation {
    final Look look;
    final Sieve sieve;
    public final Colouring colouring;
    /** The occurrences that pass the filter. */
    final BitSet occurrences;
    /** Filled in later, for the axes on which wide views are slow. */
    final Map<TimeAxis, List<Overview>> overviews = new ConcurrentHashMap<>();

    private final Map<TimeAxis, Optional<Overview>> kept = new ConcurrentHashMap<>();
    private final Chart chart;

    public Preparation(Chart chart, Look look, Progress progress) {
        this.chart = chart;
        Run run = chart.run();
        this.look = look;
        sieve = new Sieve(run.trace(), look.filter());
        occurrences = sieve.occurrences(run, progress);
        colouring = new Colouring(run, look.colourBy(), sieve, look.palette(), look.delays());
    }

    /** What is stored of the ranks whose calls are not. */
    Optional<Overview> storedOverview(TimeAxis axis) {
        return kept.computeIfAbsent(axis, any -> StoredOverviews.of(chart.whole(axis), chart.trace(), look, colouring));
    }

    boolean serves(Look other) {
        return look.ofBackdrop().equals(other.ofBackdrop());
    }

    Optional<Overview> overviewFor(Frame frame) {
        return overviews.getOrDefault(frame.axis(), List.of()).stream()
                .filter(overview -> frame.rowHeight() < 1 && overview.resolves(frame))
                .findFirst();
    }
}
