package org.commglyph.trace;

import java.util.List;

/**
 * What Charm++ sends a message for. It has no communicators, so its runtime's messages are kept apart as MPI keeps its
 * own: a purpose's ordinal is the id of a communicator. Digests and exports keep these ordinals.
 */
public enum Purpose {
    PROGRAM(""),
    /** A processor's share of a reduction, on its way to the root. */
    CONTRIBUTION("contributions"),
    /** From a reduction's root to its one target. */
    RESULT("results"),
    /** From a reduction's root to each of several targets. */
    BROADCAST_RESULT("broadcast results"),
    /** One of the deliveries of any other broadcast or multicast. */
    BROADCAST("broadcasts");

    private static final List<Purpose> ALL = List.of(values());

    private final String communicator;

    Purpose(String communicator) {
        this.communicator = communicator;
    }

    /** Before any other communicator is defined. Once more does no harm. */
    public static void defineIn(Definitions definitions) {
        ALL.stream()
                .skip(1)
                .forEach(
                        each -> definitions.define(each.ordinal(), new Definitions.Communicator(each.communicator, 0)));
    }

    static Purpose of(int communicator) {
        return communicator < ALL.size() ? ALL.get(communicator) : PROGRAM;
    }

    /** Whether the message is in a reduction's own round. */
    public boolean reduces() {
        return this == CONTRIBUTION || this == RESULT;
    }

    public boolean broadcasts() {
        return this == BROADCAST_RESULT || this == BROADCAST;
    }

    /** Whether a processor's reduction manager sends it, whichever chare is running. */
    public boolean isOfReduction() {
        return reduces() || this == BROADCAST_RESULT;
    }
}
