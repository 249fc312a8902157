package org.commglyph.trace;

import java.util.stream.LongStream;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/**
 * How the ranks' clocks stand to each other, and what was done about it.
 *
 * @param agree whether the recorded times contradict no message and no collective
 * @param offsets what is added to each rank's times at the trace's start; none if they are not corrected
 * @param drift the most by which an offset changes during the trace, in nanoseconds
 * @param residue by up to how much corrected times still contradict a message or a collective
 */
@Stored("Clocks")
public record Clocks(boolean agree, long[] offsets, long drift, long residue) {

    public static Clocks asRecorded(boolean agree) {
        return new Clocks(agree, new long[0], 0, 0);
    }

    public boolean areCorrected() {
        return offsets.length > 0;
    }

    /** The largest difference between two ranks' offsets. */
    public long spread() {
        return LongStream.of(offsets).max().orElse(0)
                - LongStream.of(offsets).min().orElse(0);
    }

    public String describe() {
        if (!areCorrected()) {
            return agree
                    ? "The ranks' clocks agree with all messages and collectives, and are used as recorded."
                    : "The ranks' clocks differ and were not corrected, so these figures may be wrong.";
        }
        return "The ranks' clocks were corrected by an offset each; these lie " + Words.duration(spread()) + " apart"
                + (drift == 0 ? "." : " at first, and drift by up to " + Words.duration(drift) + ".")
                + (residue == 0
                        ? ""
                        : " No correction fits all messages and collectives, so errors of up to "
                                + Words.duration(residue) + " remain.");
    }
}
