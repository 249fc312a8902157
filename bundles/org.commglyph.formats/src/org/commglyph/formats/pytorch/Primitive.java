package org.commglyph.formats.pytorch;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a launch does. */
enum Primitive {
    // Names are matched in this order, since some contain later ones.
    BARRIER,
    REDUCE_SCATTER,
    ALL_REDUCE,
    ALL_GATHER,
    ALL_TO_ALL,
    BROADCAST,
    GATHER,
    SCATTER,
    REDUCE,
    /** A kernel of NCCL's of which no more is known. */
    SEND_RECV,
    SEND,
    RECV;

    static final List<Primitive> ALL = List.of(values());

    /** By any of its spellings, such as "c10d::_allgather_base_", "nccl:all_gather" or "ncclKernel_AllGather_RING". */
    static Optional<Primitive> of(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replace("_", "");
        return ALL.stream()
                .filter(each -> plain.contains(each.word().replace("_", "")))
                .findFirst();
    }

    /** As in torch.distributed. */
    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isMessage() {
        return this == SEND || this == RECV;
    }

    boolean isCollective() {
        return compareTo(SEND_RECV) < 0;
    }

    /** Whether no member can finish it before all have come. */
    boolean needsAll() {
        return compareTo(ALL_TO_ALL) <= 0;
    }

    boolean hasRoot() {
        return isCollective() && !needsAll();
    }
}
