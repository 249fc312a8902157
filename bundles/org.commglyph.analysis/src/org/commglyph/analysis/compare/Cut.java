package org.commglyph.analysis.compare;

import java.util.ArrayList;
import java.util.List;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.profile.Stretch;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;

/** The part of a run between two landmarks. */
record Cut(Entrant entrant, Frontier from, Frontier to) {
    /** Ranks that pass a landmark over one such part of the cut apart make its figures hard to compare. */
    private static final int RAGGED_PART = 20;

    static Cut of(Entrant entrant, Terms terms, Synonyms synonyms) throws TraceException {
        Cut cut = new Cut(
                entrant, new Frontier(entrant, terms.from(), synonyms), new Frontier(entrant, terms.to(), synonyms));
        if (cut.length() <= 0) {
            throw new TraceException(
                    entrant.name(),
                    "has no time from " + terms.from().label() + " to "
                            + terms.to().label());
        }
        return cut;
    }

    long length() {
        return to.moment().time() - from.moment().time();
    }

    Stretch stretchOf(int location) {
        int rank = entrant.trace().locations().rank(location);
        return new Stretch(
                Math.min(from.beginOn(rank), Math.max(from.timeOn(rank), to.timeOn(rank))),
                to.timeOn(rank),
                from.callAfter(location),
                to.callAfter(location));
    }

    private long spread() {
        return Math.max(from.spread(), to.spread());
    }

    boolean isRagged() {
        return spread() > length() / RAGGED_PART;
    }

    /** What makes its figures other than they seem, a sentence each. */
    List<String> limits() {
        Trace trace = entrant.trace();
        Clocks clocks = trace.clocks();

        List<String> limits = new ArrayList<>();
        if (isRagged()) {
            limits.add("The ranks pass a landmark up to " + Words.duration(spread())
                    + " apart. Functions count between each rank's own calls, but the"
                    + " length and the efficiencies between the last rank's.");
        }
        if (trace.locations().threads() > trace.ranks()) {
            limits.add("A rank's time is the sum of its threads'.");
        }
        if (lacksMessages()) {
            limits.add("Not all its messages are recorded, so some patterns cannot be compared.");
        }
        if (!clocks.agree()) {
            limits.add(clocks.describe());
        }
        limits.addAll(entrant.delays().limits());
        return limits;
    }

    /** The tracer's family, such as Score-P. */
    String tracer() {
        return entrant.trace().summary().provenance().tracer().replaceFirst("(?s)\\s.*", "");
    }

    boolean lacksMessages() {
        return entrant.trace().isSummary() || entrant.trace().summary().count(Damage.Kind.UNRECORDED_MESSAGES) > 0;
    }

    /** An occurrence is in it if its first send is, or its first rank's call. */
    boolean holds(int occurrence) {
        Run run = entrant.run();
        Trace trace = run.trace();
        Occurrences all = run.patterns().occurrences();
        int action = all.act(occurrence) >= 0
                ? run.steps()
                        .collectives()
                        .actions(all.act(occurrence))
                        .findFirst()
                        .orElseThrow()
                : trace.messages().send(all.firstMessage(occurrence));
        int call = action == Actions.NONE ? Calls.NONE : trace.actions().call(action);
        if (call == Calls.NONE) {
            return all.firstStep(occurrence) >= from.moment().step()
                    && all.firstStep(occurrence) < to.moment().step();
        }
        int location = trace.calls().location(call);
        return call >= from.callAfter(location) && call < to.callAfter(location);
    }
}
