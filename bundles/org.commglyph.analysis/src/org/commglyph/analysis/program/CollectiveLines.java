package org.commglyph.analysis.program;

import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Lattice;
import org.commglyph.analysis.patterns.Pattern;

/** The rows or columns in which a collective is called. */
final class CollectiveLines {
    private CollectiveLines() {}

    /** Empty unless its first communicator's ranks are evenly spaced. */
    static Optional<Sends.Lines> of(Run run, Pattern pattern) {
        if (!(pattern.formula() instanceof Collective collective) || collective.groups() < 2) {
            return Optional.empty();
        }
        int act = run.patterns().occurrences().act(run.patterns().occurrencesOf(pattern)[0]);
        int[] ranks = run.steps().collectives().ranks(act).toArray();
        int[] communicators = run.steps()
                .collectives()
                .actions(act)
                .map(run.trace().actions()::communicator)
                .toArray();
        int[] team = IntStream.range(0, ranks.length)
                .filter(call -> communicators[call] == communicators[0])
                .map(call -> ranks[call])
                .toArray();
        return Lattice.of(team)
                .filter(lattice -> lattice.counts().size() == 1)
                .map(lattice -> new Sends.Lines(lattice.strides().get(0), team.length))
                .filter(lines -> run.trace().ranks() % (lines.stride() * lines.size()) == 0);
    }
}
