package org.commglyph.chart.scene;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.store.Search;

/** Where a run's phases and their turns lie on a time axis. */
public record Turns(Structure structure, TimeAxis axis) {
    /** A run in which operations happen at most so many times is shown whole. */
    private static final int SHORT_RUN = 12;
    /** Two positions that differ by less are the same: a window may have been through whole nanoseconds. */
    private static final double SAME = 0.01;

    /** Where a turn begins; for the phase's count of turns, where its last one ends. */
    public double edge(Phase phase, int turn) {
        return axis == TimeAxis.LOGICAL
                ? phase.steps()[turn]
                : phase.times()[turn] - structure.run().trace().summary().start();
    }

    public Span spanOf(Phase phase) {
        return new Span(edge(phase, 0), edge(phase, phase.turns()));
    }

    /** Before or after the run, its first or last. */
    public Phase phaseAt(double position) {
        List<Phase> all = structure.phases();
        return all.get(Search.first(1, all.size(), at -> edge(all.get(at), 0) > position) - 1);
    }

    public int turnAt(Phase phase, double position) {
        return Search.first(1, phase.turns(), turn -> edge(phase, turn) > position) - 1;
    }

    /** The one turn at a position. */
    public Phase at(double position) {
        Phase phase = phaseAt(position);
        int turn = turnAt(phase, position);
        return phase.cut(turn, turn + 1);
    }

    /** The turns of which a span is made; none unless it begins and ends with one. */
    public List<Phase> exactly(Span span) {
        Phase first = phaseAt(span.from() + SAME);
        Phase last = phaseAt(span.to() - SAME);
        int from = turnAt(first, span.from() + SAME);
        int end = turnAt(last, span.to() - SAME) + 1;
        if (span.length() < 3 * SAME
                || Math.abs(edge(first, from) - span.from()) > SAME
                || Math.abs(edge(last, end) - span.to()) > SAME) {
            return List.of();
        }
        return structure.phases().subList(first.index(), last.index() + 1).stream()
                .map(phase -> phase.cut(phase == first ? from : 0, phase == last ? end : phase.turns()))
                .toList();
    }

    /** Of the main loop's iterations with the usual number of steps, that of median length. A short run has none. */
    public Optional<Phase> typical() {
        List<Phase> all = structure.phases().stream()
                .filter(Phase::isMain)
                .flatMap(phase -> IntStream.range(0, phase.turns()).mapToObj(turn -> phase.cut(turn, turn + 1)))
                .filter(turn -> spanOf(turn).length() > 0)
                .sorted(Comparator.comparingLong(Phase::length))
                .toList();
        long times = structure.operations().stream()
                .mapToLong(each -> each.steps().length)
                .sum();
        return all.stream()
                .collect(Collectors.groupingBy(
                        turn -> turn.endStep() - turn.firstStep(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .filter(any -> times > SHORT_RUN)
                // Unless a third of them have it, no number of steps is the usual one.
                .map(usual -> 3 * usual.size() > all.size() ? usual : all)
                .map(some -> some.get((some.size() - 1) / 2));
    }
}
