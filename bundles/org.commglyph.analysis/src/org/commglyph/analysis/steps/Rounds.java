package org.commglyph.analysis.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.order.Families;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Sets of messages that are one act of the program, in the order of their first steps. Every message is in exactly one.
 * A round's messages are sorted into strands: its families, from which its parts are found.
 */
public final class Rounds {
    private final Buckets strandsOfRound;
    private final Buckets messagesOfStrand;
    private final IntColumn strandOfMessage;
    private final IntColumn roundOfStrand;

    Rounds(Trace trace, Steps steps, Families families, Cohorts cohorts, Scratch scratch, Scratch temporary) {
        Messages messages = trace.messages();
        IntColumn sends = temporary.ints(messages.count(), steps::sendOrStandIn);
        strandOfMessage = scratch.ints(messages.count(), message -> families.of(sends.get(message)));
        messagesOfStrand = Buckets.sort(messages.count(), families.count(), strandOfMessage::get, scratch);
        IntUnaryOperator someSend = strand -> sends.get(messagesOfStrand.item(messagesOfStrand.start(strand)));

        IntColumn firstSteps = temporary.ints(families.count(), cohort -> Integer.MAX_VALUE);
        for (int message = 0; message < messages.count(); message++) {
            int cohort = cohorts.of(sends.get(message));
            firstSteps.set(cohort, Math.min(firstSteps.get(cohort), steps.ofSend(message)));
        }
        // A cohort is named by its lowest family, so that one comes first and decides the cohort's round.
        IntUnaryOperator firstStep = strand ->
                messagesOfStrand.size(strand) == 0 ? -1 : firstSteps.get(cohorts.of(someSend.applyAsInt(strand)));
        Buckets inOrder = Buckets.sort(families.count(), steps.count(), firstStep, temporary);
        roundOfStrand = scratch.ints(families.count(), strand -> -1);
        PairIds rounds = new PairIds();
        for (int place = 0; place < inOrder.items().size(); place++) {
            int strand = inOrder.item(place);
            int cohort = cohorts.of(someSend.applyAsInt(strand));
            // Cohorts that begin on one step with the same call and tag are one round.
            roundOfStrand.set(
                    strand,
                    strand == cohort
                            ? rounds.idOf(
                                    firstSteps.get(cohort), families.labels().of(someSend.applyAsInt(strand)))
                            : roundOfStrand.get(cohort));
        }
        strandsOfRound = Buckets.sort(families.count(), rounds.size(), roundOfStrand::get, scratch);
    }

    public int count() {
        return strandsOfRound.keys();
    }

    public int of(int message) {
        return roundOfStrand.get(strandOfMessage.get(message));
    }

    /** The messages of each of the round's strands. */
    public List<int[]> strands(int round) {
        List<int[]> strands = new ArrayList<>();
        for (int place = strandsOfRound.start(round); place < strandsOfRound.end(round); place++) {
            strands.add(messagesOfStrand.toArray(strandsOfRound.item(place)));
        }
        return strands;
    }
}
