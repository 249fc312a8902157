package org.commglyph.ui.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Entrant;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.chart.Chart;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.Abridgement;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** All that decides what the Comparison view shows. The lists have an entry for each run, the reference first. */
record Contest(List<ParallelTrace> traces, List<String> names, List<Shared<Chart>> charts, Terms terms) {
    /** @param failure why there is no comparison */
    record Outcome(Contest contest, Optional<Comparison> comparison, String failure) {}

    /** Empty if a trace has closed. */
    Optional<Outcome> decide(Progress progress) {
        return Shared.useAll(charts, open -> {
            List<Entrant> entrants = new ArrayList<>();
            for (int run = 0; run < open.size(); run++) {
                Chart chart = open.get(run);
                if (chart.trace().abridgement().isPresent()) {
                    return new Outcome(
                            this, Optional.empty(), names.get(run) + ": " + Abridgement.refusalOf("comparing"));
                }
                entrants.add(
                        new Entrant(names.get(run), chart.run(), chart.delays().orElseThrow()));
            }
            try {
                return new Outcome(this, Optional.of(Comparison.of(entrants, terms, progress)), "");
            } catch (TraceException e) {
                return new Outcome(this, Optional.empty(), String.valueOf(e.getMessage()));
            }
        });
    }
}
