package org.commglyph.analysis.compare;

import java.util.List;
import java.util.Locale;

/**
 * One phase in each run. Phases are one by where they lie to the main loop, so that runs compare however finely each is
 * divided.
 *
 * @param operations the most different first
 */
public record PhaseMatch(Kind kind, List<Figures> runs, List<OperationMatch> operations) {
    /** The ids are public, as JSON values. */
    public enum Kind {
        SETUP("Set-up", "the set-up"),
        MAIN("Main loop", "the main loop"),
        BETWEEN("Between its stretches", "the time between the main loop's stretches"),
        OUTPUT("Output", "the output"),
        /** All the others, where the runs have no main loop in common. */
        WHOLE("Whole run", "the run"),
        /** Before the end of MPI_Init, and from MPI_Finalize on. It has no operations. */
        OUTSIDE("Start-up and shut-down", "start-up and shut-down");

        public final String label;

        /** For a sentence. */
        public final String words;

        Kind(String label, String words) {
            this.label = label;
            this.words = words;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A run that lacks the phase has a length of 0.
     *
     * @param iterations those that lie wholly in the compared part; 1 for any phase but the main loop
     * @param iterationLength their mean, in nanoseconds
     * @param efficiency the parallel one; NaN if it is unknown
     */
    public record Figures(long length, int iterations, double iterationLength, double efficiency) {
        static Figures of(long length) {
            return new Figures(length, 1, length, Double.NaN);
        }
    }

    public boolean isLoop() {
        return kind == Kind.MAIN;
    }

    /** Its operation that differs most does so by so many nanoseconds, over as many iterations as the first run has. */
    double weight() {
        return operations.get(0).largestDifference() * runs.get(0).iterations();
    }
}
