package org.commglyph.analysis.compare;

import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.profile.Stretch;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.TraceException;

/** The part of a run between two landmarks. */
record Cut(Entrant entrant, Frontier from, Frontier to) {
    static Cut of(Entrant entrant, Terms terms, Synonyms synonyms) throws TraceException {
        Cut cut = new Cut(
                entrant, new Frontier(entrant, terms.from(), synonyms), new Frontier(entrant, terms.to(), synonyms));
        if (cut.from.moment().time() >= cut.to.moment().time()) {
            throw new TraceException(
                    entrant.name(),
                    "has no time from " + terms.from().label() + " to "
                            + terms.to().label());
        }
        return cut;
    }

    Stretch stretchOf(int location) {
        int rank = entrant.trace().locations().rank(location);
        return new Stretch(from.timeOn(rank), to.timeOn(rank), from.callAfter(location), to.callAfter(location));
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
