package org.commglyph.analysis.patterns;

import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.analysis.formulas.Reduction;
import org.commglyph.analysis.steps.Rounds;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.Trace;

/** Names the rounds that a runtime says are reductions. Among chares each is one strand, and mixes with no other. */
record ReductionNamer(Trace trace, Rounds rounds) {
    /** None for any other round. */
    List<Finding> findingsOf(int round) {
        return !trace.isByChare()
                ? List.of()
                : rounds.strands(round).stream()
                        .filter(ids -> trace.purposeOf(ids[0]).reduces())
                        .map(this::name)
                        .toList();
    }

    private Finding name(int[] ids) {
        Messages messages = trace.messages();
        // Charm++ roots every tree at its lowest processor.
        int root = IntStream.of(ids)
                .map(id -> trace.purposeOf(id) == Purpose.RESULT ? messages.sender(id) : messages.receiver(id))
                .min()
                .orElseThrow();
        return Finding.of(Part.of(Reduction.of(Pairs.of(ids, messages), root, trace.nameOf(root)), ids, messages));
    }
}
