package org.commglyph.analysis.compare;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Provenance;

/**
 * One run of a comparison.
 *
 * @param grid such as "4×4 torus"; empty if it has none
 * @param workers the ranks whose main threads have calls
 * @param anchor where its timeline is aligned
 * @param margin its time before the last rank leaves MPI_Init, and after the last begins MPI_Finalize
 * @param isRagged whether the ranks pass a landmark at quite different times
 * @param efficiency of the compared part, as far as that lies between MPI_Init and MPI_Finalize
 */
public record Standing(
        String name,
        Provenance provenance,
        Set<Habit> habits,
        int ranks,
        String grid,
        int workers,
        Moment from,
        Moment to,
        Moment anchor,
        long margin,
        boolean isRagged,
        Optional<Efficiency> efficiency,
        List<Damage> damage) {
    /** Of the compared part. */
    public long length() {
        return to.time() - from.time();
    }

    /** That of all ranks; NaN if it is unknown. */
    double usefulTime() {
        return efficiency.map(known -> known.meanUseful() * workers).orElse(Double.NaN);
    }
}
