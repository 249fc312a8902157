package org.commglyph.trace;

/** What functions are for, known from their names. */
public enum FunctionGroup {
    APPLICATION("Application"),
    SEND("MPI send"),
    RECEIVE("MPI receive or wait"),
    COLLECTIVE("MPI collective"),
    OTHER_MPI("Other MPI, idle"),
    THREADS("OpenMP, threads");

    private final String label;

    FunctionGroup(String label) {
        this.label = label;
    }

    public static FunctionGroup of(Function function) {
        return switch (function.role()) {
            case SEND, ISEND, START -> SEND;
            case RECEIVE, IRECEIVE, SENDRECV, WAIT, WAIT_ALL, WAIT_ANY, TEST -> RECEIVE;
            case COLLECTIVE -> COLLECTIVE;
            case OTHER_MPI -> OTHER_MPI;
            case USER ->
                !function.isUseful()
                        ? OTHER_MPI
                        : function.name().matches("(?is)(!\\$omp |g?omp_|openmp |pthread_).*") ? THREADS : APPLICATION;
        };
    }

    public String label() {
        return label;
    }
}
