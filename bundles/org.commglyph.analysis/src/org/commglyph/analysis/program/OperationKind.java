package org.commglyph.analysis.program;

import java.util.Locale;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.store.Stored;

/** The kinds of operation. Their ids are public, as JSON values. */
@Stored("OperationKind")
public enum OperationKind {
    HALO,
    UNSTRUCTURED_HALO,
    WAVEFRONT,
    TRANSPOSE,
    ALL_TO_ALL,
    REDUCTION,
    BROADCAST,
    GATHER,
    SCATTER,
    BARRIER,
    RING,
    OFFSET,
    EXCHANGE,
    MASTER_WORKER,
    PIPELINE,
    OTHER,
    HAND_OVER;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A round that is part of nothing larger, and is named by its stride. */
    public boolean isShift() {
        return this == RING || this == OFFSET || this == EXCHANGE;
    }

    public boolean isHalo() {
        return this == HALO || this == UNSTRUCTURED_HALO;
    }

    /** Whether data spread from one rank or come together, so that a rank may take part by receiving alone. */
    public boolean isRooted() {
        return this == REDUCTION || this == BROADCAST || this == GATHER || this == SCATTER;
    }

    /** Whether it hands out, collects or waits, as input and output do. */
    boolean isOfInputOrOutput() {
        return this == BROADCAST || this == GATHER || this == SCATTER || this == BARRIER;
    }

    static OperationKind of(Collective collective) {
        String operation = collective.operation();
        return switch (MpiCall.of(collective.name()).flow()) {
            case BARRIER -> BARRIER;
            case SCAN -> REDUCTION;
            case ONE_TO_ALL -> operation.equals("bcast") ? BROADCAST : SCATTER;
            case NEIGHBOURS -> UNSTRUCTURED_HALO;
            case NONE -> OTHER;
            default -> operation.contains("reduce") ? REDUCTION : operation.contains("gather") ? GATHER : ALL_TO_ALL;
        };
    }
}
