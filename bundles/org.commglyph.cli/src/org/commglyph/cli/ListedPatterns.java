package org.commglyph.cli;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.outline.Node;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.patterns.Patterns;

/**
 * The patterns of a run or of a part of it, in order of first appearance there.
 *
 * @param outline its leaves point into {@code all}
 */
record ListedPatterns(Run run, Optional<RunPart> part, List<Pattern> all, List<Node> outline) {
    static ListedPatterns of(Run run) {
        return new ListedPatterns(
                run, Optional.empty(), run.patterns().all(), run.outline().nodes());
    }

    static ListedPatterns of(RunPart part) {
        Run run = part.run();
        Patterns patterns = run.patterns();
        IntPredicate isIn = occurrence -> patterns.isIn(occurrence, part.firstStep(), part.endStep());
        int[] order = run.outline()
                .occurrences()
                .filter(isIn)
                .map(occurrence -> patterns.of(occurrence).index())
                .distinct()
                .toArray();
        int[] places = new int[patterns.all().size()];
        IntStream.range(0, order.length).forEach(place -> places[order[place]] = place);
        List<Pattern> all = patterns.within(part.firstStep(), part.endStep()).stream()
                .sorted(Comparator.comparingInt(pattern -> places[pattern.index()]))
                .toList();
        IntUnaryOperator placeOf = occurrence -> places[patterns.of(occurrence).index()];
        return new ListedPatterns(run, Optional.of(part), all, run.outline().nodesOf(isIn, placeOf));
    }

    int steps() {
        return part.map(own -> own.endStep() - own.firstStep())
                .orElse(run.steps().count());
    }

    long messages() {
        return all.stream().mapToLong(Pattern::messages).sum();
    }

    List<Deviant> deviants(Pattern pattern) {
        return part.map(own -> run.patterns().deviants(pattern, own.firstStep(), own.endStep()))
                .orElseGet(() -> run.patterns().deviants(pattern));
    }
}
