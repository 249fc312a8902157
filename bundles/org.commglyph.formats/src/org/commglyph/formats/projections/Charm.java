package org.commglyph.formats.projections;

import java.util.regex.Pattern;
import org.commglyph.trace.Purpose;

/**
 * What an entry method is to Charm++'s runtime. An element's contribution to a reduction is not logged. When a
 * processor has those of all its elements and children, its manager sends their sum to its parent's RecvMsg, and the
 * root's calls the target.
 */
enum Charm {
    /** Takes contributions: from a child, or at the root from an element that has migrated too late for its own. */
    COLLECTOR("Ck(Node)?ReductionMgr::((Barrier_)?RecvMsg|LateMigrantMsg)\\b.*"),
    BROADCASTER("CkArray::\\w*Broadcast.*"),
    /** The managers also tell each other who takes part, and sections have reductions of their own. */
    BOOKKEEPER("(Ck(Node)?ReductionMgr|CkMulticastMgr|ArrayElement)::.*"),
    /** Is declared as a reduction's target, or takes its message. Any other method may be a target too. */
    TARGET(".*(::redn_wrapper_|\\(CkReductionMsg\\b).*"),
    OTHER("(?s).*");

    private final Pattern signature;

    Charm(String signature) {
        this.signature = Pattern.compile(signature);
    }

    /** Of "Class::method(parameters)". */
    static Charm of(String entry) {
        for (Charm kind : values()) {
            if (kind.signature.matcher(entry).matches()) {
                return kind;
            }
        }
        return OTHER;
    }

    /**
     * That of a message to such a method.
     *
     * @param endsCollecting whether it is the first that a collector's execution sends, apart from bookkeeping
     */
    Purpose purpose(boolean endsCollecting, int deliveries) {
        if (this == COLLECTOR) {
            return Purpose.CONTRIBUTION;
        }
        boolean broadcasts = deliveries > 1 || this == BROADCASTER;
        if (this == TARGET || endsCollecting && this != BOOKKEEPER) {
            return broadcasts ? Purpose.BROADCAST_RESULT : Purpose.RESULT;
        }
        return broadcasts ? Purpose.BROADCAST : Purpose.PROGRAM;
    }
}
