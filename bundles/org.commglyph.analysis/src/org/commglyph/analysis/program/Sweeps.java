package org.commglyph.analysis.program;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Role;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.text.Words;

/** Recognises pipelines. Each method takes what it names out of a list. */
final class Sweeps {
    private Sweeps() {}

    /** Along the axis that a framework declares for its pipeline, each function that sends is an operation. */
    static List<Named> stages(List<Sends> open, ProcessGrid grid) {
        Optional<Integer> axis = grid.seating().layout().flatMap(Declared::pipeline);
        List<Sends> along = open.stream()
                .filter(sends -> axis.isPresent()
                        && sends.shareOfPairs((sender, receiver) -> grid.areInLine(sender, receiver)
                                        && grid.coordinate(sender, axis.get()) != grid.coordinate(receiver, axis.get()))
                                == 1)
                .toList();
        open.removeAll(along);
        return along.isEmpty()
                ? List.of()
                : Sends.of(along)
                        .split(piece -> along.get(0).trace().definitions().functionOf(piece.path))
                        .stream()
                        .map(sends -> new Named(
                                sends, OperationKind.PIPELINE, sends.function().name(), ""))
                        .toList();
    }

    /** The wavefronts of one file are one sweep, with a corner for each set of directions. */
    static List<Named> wavefronts(List<Sends> open, Optional<ProcessGrid> grid) {
        List<Sends> fronts = open.stream()
                .filter(sends -> sends.shareOf(Kind.WAVEFRONT) > Threshold.THIRD && !isExchanged(sends))
                .toList();
        open.removeAll(fronts);
        return Sends.group(fronts, sends -> sends.site().file()).stream()
                .map(Sends::of)
                .map(sends ->
                        named(sends, grid.map(known -> new OnGrid(sends, known)).filter(OnGrid::fits)))
                .toList();
    }

    /** A chain of Sendrecvs passes no result on. It is a halo whose ranks happen to wait in turn. */
    private static boolean isExchanged(Sends sends) {
        return sends.pieces.stream()
                .allMatch(piece -> sends.trace().definitions().roleOf(piece.path) == Role.SENDRECV);
    }

    private static Named named(Sends sends, Optional<OnGrid> on) {
        List<Pattern> fronts = sends.pieces.stream()
                .map(piece -> piece.pattern)
                .filter(pattern -> pattern.formula().kind() == Kind.WAVEFRONT)
                .toList();
        int axes = fronts.stream()
                .mapToInt(pattern -> pattern.formula().parts().size())
                .max()
                .orElse(1);
        long corners = fronts.stream()
                .map(Pattern::formula)
                .filter(formula -> formula.parts().size() == axes)
                .map(Formula::detail)
                .distinct()
                .count();
        if (axes == 1) {
            return new Named(
                    sends,
                    OperationKind.WAVEFRONT,
                    "Pipeline",
                    on.map(known -> "towards " + known.label()).orElse(""));
        }
        return new Named(
                sends,
                OperationKind.WAVEFRONT,
                "Sweep",
                "from " + Words.count(corners, "corner")
                        + (corners == 1 ? "" : areAtOnce(sends) ? " at once" : " in turn"));
    }

    /** Whether all corners begin on about the same step. */
    private static boolean areAtOnce(Sends sends) {
        IntSummaryStatistics begins = sends.split(piece -> piece.pattern.index()).stream()
                .filter(front -> front.shareOf(Kind.WAVEFRONT) > 0)
                .mapToInt(Sends::firstStep)
                .summaryStatistics();
        return begins.getMax() - begins.getMin() <= 2;
    }

    /** Shifts that go once round a ring of the grid, in which every rank works on another part of a line. */
    static List<Named> roundRings(List<Sends> open, ProcessGrid grid) {
        List<Sends> laps = open.stream()
                .filter(sends -> goesRound(new OnGrid(sends, grid)))
                .toList();
        open.removeAll(laps);
        return Sends.group(laps, sends -> sends.site().file()).stream()
                .map(Sends::of)
                .map(sends -> new Named(
                        sends, OperationKind.WAVEFRONT, "Sweep", "round the torus, " + new OnGrid(sends, grid).label()))
                .toList();
    }

    private static boolean goesRound(OnGrid on) {
        if (on.grid.axes() == 1 || on.directions().size() != 1 || !on.fits()) {
            return false;
        }
        int axis = on.grid.grid().axesMoved(on.directions().get(0)).findFirst().orElseThrow();
        return on.grid.grid().wraps(axis) && ByHand.makesLaps(on.sends, on.grid.length(axis));
    }
}
