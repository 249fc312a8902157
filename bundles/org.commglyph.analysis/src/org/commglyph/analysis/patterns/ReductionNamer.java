package org.commglyph.analysis.patterns;

import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.analysis.formulas.Reduction;
import org.commglyph.order.steps.Rounds;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.Trace;

/** Names the rounds that a runtime says are reductions. Among chares each is one family, and mixes with no other. */
record ReductionNamer(Trace trace, Rounds rounds) {
    /** None for any other round. */
    List<Candidate> candidatesOf(int round) {
        return !trace.isByChare()
                ? List.of()
                : rounds.families(round).stream()
                        .filter(ids -> trace.purposeOf(ids[0]).reduces())
                        .map(this::name)
                        .toList();
    }

    private Candidate name(int[] ids) {
        Messages messages = trace.messages();
        // Charm++ roots every tree at its lowest processor.
        int root = IntStream.of(ids)
                .map(id -> trace.purposeOf(id) == Purpose.RESULT ? messages.sender(id) : messages.receiver(id))
                .min()
                .orElseThrow();
        return Candidate.of(Part.of(Reduction.of(Pairs.of(ids, messages), root, trace.nameOf(root)), ids, messages));
    }
}
