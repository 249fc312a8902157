package org.commglyph.trace;

/** What functions are for, as colours and filters group them. */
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
            case RECEIVE, IRECEIVE, SENDRECV, WAIT, WAIT_ALL, WAIT_ANY, TEST, PROBE, POLL, WAIT_PART -> RECEIVE;
            case COLLECTIVE -> COLLECTIVE;
            case MOVE, EPOCH, FILE, BOOKKEEPING, OTHER_MPI, PAUSE, UNTRACED -> OTHER_MPI;
            case RUNTIME, USER ->
                function.name().matches("(?is)(!\\$omp |g?omp_|openmp |pthread_).*")
                        ? THREADS
                        : function.isUseful() ? APPLICATION : OTHER_MPI;
        };
    }

    public String label() {
        return label;
    }
}
