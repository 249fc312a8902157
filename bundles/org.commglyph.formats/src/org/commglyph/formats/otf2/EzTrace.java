package org.commglyph.formats.otf2;

import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;

/**
 * What EZTrace 2.0 does differently. It also leaves out the completions of C's MPI_Irecv, which the builder infers, and
 * all messages of MPI_Sendrecv, which nothing can.
 */
final class EzTrace {
    private EzTrace() {}

    /** It does not sign its archives, but names each thread like "P#3T#0". */
    static boolean wrote(GlobalDefinitions global) {
        return global.string(global.locations.values().iterator().next().name()).matches("P#\\d+T#\\d+");
    }

    /** A region's file is the executable, and the region "Working" is a thread's whole life. */
    static Function function(String name) {
        return name.equals("Working") ? Function.NONE : Function.named(name, SourceLine.UNKNOWN);
    }

    /** From Fortran, a completed MPI_Irecv always names MPI_COMM_WORLD. */
    static boolean losesCommunicator(Function wait) {
        return wait.recordedName().endsWith("_");
    }
}
