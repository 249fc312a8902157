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

    /** Where each rank gets a block of its own, it counts one block. */
    static long contribution(String operation, int peers, long sent) {
        return operation.equals("scatter") || operation.equals("alltoall") ? sent * Math.max(1, peers) : sent;
    }

    /** From C, what MPI_Waitany says of a receive is whatever lay in memory. */
    static boolean inventsReceives(Function wait) {
        return wait.recordedName().equals("MPI_Waitany");
    }

    /** From Fortran, a completed MPI_Irecv always names MPI_COMM_WORLD. */
    static boolean losesCommunicator(Function wait) {
        return wait.recordedName().endsWith("_");
    }
}
