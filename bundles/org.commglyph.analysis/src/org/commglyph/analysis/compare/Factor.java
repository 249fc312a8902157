package org.commglyph.analysis.compare;

/** The rows of a scaling table, as the POP Centre of Excellence nests them. The ids are public, as JSON fields. */
public enum Factor {
    GLOBAL("global", "Global efficiency", 0),
    PARALLEL("parallel", "Parallel efficiency", 1),
    LOAD_BALANCE("loadBalance", "Load balance", 2),
    COMMUNICATION("communication", "Communication", 2),
    SERIALISATION("serialisation", "Serialisation", 3),
    TRANSFER("transfer", "Transfer", 3),
    COMPUTATION("computationScaling", "Computation scaling", 1);

    public final String id;
    /** Indented under the factor that it is part of. */
    public final String label;

    Factor(String id, String label, int depth) {
        this.id = id;
        this.label = "  ".repeat(depth) + label;
    }

    /** NaN if it is unknown. */
    public double of(Comparison comparison, int run) {
        double share = comparison
                .runs()
                .get(run)
                .efficiency()
                .map(known -> switch (this) {
                    case GLOBAL -> known.parallel() * comparison.computationScaling(run);
                    case PARALLEL -> known.parallel();
                    case LOAD_BALANCE -> known.loadBalance();
                    case COMMUNICATION -> known.communication();
                    case SERIALISATION -> known.serialisation();
                    case TRANSFER -> known.transfer();
                    case COMPUTATION -> comparison.computationScaling(run);
                })
                .orElse(Double.NaN);
        return Double.isFinite(share) ? share : Double.NaN;
    }
}
