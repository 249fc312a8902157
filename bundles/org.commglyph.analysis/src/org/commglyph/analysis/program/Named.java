package org.commglyph.analysis.program;

import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.Threshold;

/** Sends that a rule has recognised as one operation. */
record Named(Sends sends, OperationKind kind, String name, String detail) {
    /** By its main pattern, as the paper names it. */
    static Named byFormula(Sends sends, Optional<ProcessGrid> grid) {
        Formula formula = sends.mainPattern().formula();
        if (formula.kind() == Kind.IRREGULAR || sends.shareOf(formula::equals) <= Threshold.MOST) {
            return new Named(sends, OperationKind.OTHER, Operation.IRREGULAR, "");
        }
        OperationKind kind =
                switch (formula.kind()) {
                    case OFFSET, GRID_SHIFT -> OperationKind.OFFSET;
                    case RING, TORUS_SHIFT -> OperationKind.RING;
                    case EXCHANGE -> OperationKind.EXCHANGE;
                    case STENCIL -> OperationKind.HALO;
                    case TRANSPOSE -> OperationKind.TRANSPOSE;
                    default -> OperationKind.OTHER;
                };
        String direction = grid.filter(ProcessGrid::isMeshed)
                .map(known -> new OnGrid(sends, known))
                .filter(on -> on.fits() && on.directions().size() == 1)
                .map(on -> "towards " + on.grid.labelOf(on.directions().get(0)))
                .orElse(formula.detail());
        return new Named(sends, kind, formula.title(), direction);
    }

    /** "in rows", "along z" or "in groups of 4"; nothing for all ranks. */
    static String within(Sends.Lines lines, int ranks, Optional<ProcessGrid> grid) {
        if (lines.size() == ranks) {
            return "";
        }
        return grid.flatMap(known -> IntStream.range(0, known.axes())
                        .filter(axis -> known.seating().topology().isEmpty()
                                && known.seating().skipped().isEmpty()
                                && lines.equals(new Sends.Lines(known.grid().stride(axis), known.length(axis))))
                        .mapToObj(axis -> known.axes() == 2
                                ? "in " + known.sliceAcross(1 - axis) + "s"
                                : "along " + known.nameOf(axis))
                        .findFirst())
                .orElse("in groups of " + lines.size());
    }
}
