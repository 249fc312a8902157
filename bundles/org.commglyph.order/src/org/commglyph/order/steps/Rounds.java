package org.commglyph.order.steps;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.order.families.Families;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Sets of messages that are one act of the program, in the order of their first steps. Every message is in exactly one.
 * A round's messages are sorted into families, from which its parts are found.
 */
public final class Rounds {
    /** The sends of a pipeline follow each other within so many steps. */
    static final int LONGEST_PAUSE = 6;

    private final Buckets familiesOfRound;
    private final Buckets messagesOfFamily;
    private final IntColumn familyOfMessage;
    private final IntColumn roundOfFamily;
    private final IntColumn labelOfFamily;
    private final int labelCount;

    Rounds(Trace trace, Steps steps, Families families, Cohorts cohorts, Scratch scratch, Scratch temporary) {

        int messages = trace.messages().count();
        IntColumn sends = temporary.ints(messages, steps::sendOrStandIn);
        familyOfMessage = scratch.ints(messages, message -> families.of(sends.get(message)));
        IntColumn someSend = temporary.ints(families.count(), family -> Actions.NONE);
        IntColumn firstSteps = temporary.ints(families.count(), cohort -> Integer.MAX_VALUE);
        for (int message = messages - 1; message >= 0; message--) {
            int cohort = cohorts.of(sends.get(message));
            someSend.set(familyOfMessage.get(message), sends.get(message));
            firstSteps.set(cohort, Math.min(firstSteps.get(cohort), steps.ofSend(message)));
        }
        IntColumn firstStepOfFamily = temporary.ints(
                families.count(),
                family -> someSend.get(family) == Actions.NONE ? -1 : firstSteps.get(cohorts.of(someSend.get(family))));
        // A cohort is named by its lowest family, so that one comes first and decides the cohort's round.
        Buckets inOrder = Buckets.sort(families.count(), steps.count(), firstStepOfFamily::get, temporary);
        roundOfFamily = scratch.ints(families.count(), family -> -1);
        Long2IntOpenHashMap beginnings = new Long2IntOpenHashMap();
        int count = 0;
        for (int place = 0; place < inOrder.items().size(); place++) {
            int family = inOrder.item(place);
            int cohort = cohorts.of(someSend.get(family));
            long beginning =
                    PairIds.pack(firstSteps.get(cohort), families.labels().of(someSend.get(family)));
            // Cohorts that begin on one step with the same call and tag are one round.
            int round = family == cohort ? beginnings.getOrDefault(beginning, count) : roundOfFamily.get(cohort);
            beginnings.putIfAbsent(beginning, round);
            roundOfFamily.set(family, round);
            count = Math.max(count, round + 1);
        }
        // Threads make a round late without any miscount.
        if (!families.isThreaded()) {
            moveLatecomers(steps, families, beginnings, message -> firstStepOfFamily.get(familyOfMessage.get(message)));
        }
        if (!families.isThreaded() && !trace.isCharm()) {
            count = cutScattered(trace, steps, message -> families.labels().of(sends.get(message)), count, temporary);
        }
        messagesOfFamily = Buckets.sort(messages, roundOfFamily.size(), familyOfMessage::get, scratch);
        labelCount = families.labels().count();
        labelOfFamily = scratch.ints(
                roundOfFamily.size(),
                family -> messagesOfFamily.size(family) == 0
                        ? -1
                        : families.labels().of(sends.get(messagesOfFamily.item(messagesOfFamily.start(family)))));
        familiesOfRound = Buckets.sort(
                roundOfFamily.size(),
                count,
                family -> messagesOfFamily.size(family) == 0 ? -1 : roundOfFamily.get(family),
                scratch);
    }

    /**
     * Ranks that sit out some rounds, as on a multigrid's coarse levels, may count their next send as one of those.
     * Such sends come long after the rest of their round, and about when another round of the same call begins: their
     * own.
     */
    private void moveLatecomers(
            Steps steps, Families families, Long2IntOpenHashMap beginnings, IntUnaryOperator firstStep) {
        BitSet late = new BitSet();
        LongOpenHashSet waves = new LongOpenHashSet();
        for (int message = 0; message < familyOfMessage.size(); message++) {
            int delay = steps.ofSend(message) - firstStep.applyAsInt(message);
            if (delay > 0) {
                late.set(message, delay > LONGEST_PAUSE);
                waves.add(PairIds.pack(of(message), steps.ofSend(message)));
            }
        }
        PairIds moved = new PairIds();
        for (int message = late.nextSetBit(0); message >= 0; message = late.nextSetBit(message + 1)) {
            int step = steps.ofSend(message);
            int round = of(message);
            if (IntStream.rangeClosed(1, LONGEST_PAUSE)
                    .anyMatch(pause -> waves.contains(PairIds.pack(round, step - pause)))) {
                continue;
            }
            int label = families.labels().of(steps.sendOrStandIn(message));
            int other = IntStream.of(0, -1, 1, -2, 2, -3, 3)
                    .map(offset -> beginnings.getOrDefault(PairIds.pack(step + offset, label), round))
                    .filter(near -> near != round)
                    .findFirst()
                    .orElse(round);
            if (other != round) {
                int family = families.count() + moved.idOf(familyOfMessage.get(message), other);
                if (family == roundOfFamily.size()) {
                    roundOfFamily.add(other);
                }
                familyOfMessage.set(message, family);
            }
        }
    }

    /** Returns how many rounds there are then. */
    private int cutScattered(Trace trace, Steps steps, IntUnaryOperator label, int count, Scratch temporary) {
        int messages = familyOfMessage.size();
        IntColumn firstSteps = temporary.ints(count, round -> Integer.MAX_VALUE);
        IntColumn firstMessages = temporary.ints(count);
        IntColumn lastSteps = temporary.ints(count);
        for (int message = 0; message < messages; message++) {
            int round = of(message);
            int step = steps.ofSend(message);
            lastSteps.raise(round, step);
            if (step < firstSteps.get(round)) {
                firstSteps.set(round, step);
                firstMessages.set(round, message);
            }
        }
        // Without lines a label is many calls, and their pieces would only get names by chance.
        IntPredicate isLong = round -> lastSteps.get(round) - firstSteps.get(round) > Scattered.LONG_PAUSE
                && trace.definitions()
                        .siteOf(trace.actions().path(steps.sendOrStandIn(firstMessages.get(round))))
                        .call()
                        .isKnown();
        if (IntStream.range(0, count).noneMatch(isLong)) {
            return count;
        }
        Scattered scattered = new Scattered(
                steps,
                trace.messages(),
                label,
                IntStream.range(0, count)
                        .mapToLong(round ->
                                PairIds.pack(label.applyAsInt(firstMessages.get(round)), firstSteps.get(round))));
        Buckets ofRound = Buckets.sort(
                        messages,
                        steps.count(),
                        message -> isLong.test(of(message)) ? steps.ofSend(message) : -1,
                        temporary)
                .thenBy(count, this::of, temporary);
        for (int round = 0; round < count; round++) {
            for (IntArrayList act :
                    isLong.test(round) ? scattered.actsOf(ofRound.toArray(round)) : List.<IntArrayList>of()) {
                moveTo(firstSteps.add(steps.ofSend(act.getInt(0))), act);
                firstSteps.set(round, Integer.MAX_VALUE);
            }
        }
        return firstSteps.size() == count ? count : renumber(firstSteps, steps.count(), temporary);
    }

    /** They stay in families of their own there. */
    private void moveTo(int round, IntArrayList messages) {
        Int2IntOpenHashMap own = new Int2IntOpenHashMap();
        messages.forEach((int message) -> familyOfMessage.set(
                message, own.computeIfAbsent(familyOfMessage.get(message), any -> roundOfFamily.add(round))));
    }

    /** By first step. A round that has none is empty, and goes. */
    private int renumber(IntColumn firstSteps, int steps, Scratch temporary) {
        IntColumn inOrder = Buckets.sort(
                        firstSteps.size(),
                        steps,
                        round -> firstSteps.get(round) < steps ? firstSteps.get(round) : -1,
                        temporary)
                .items();
        IntColumn numbers = temporary.ints(firstSteps.size());
        IntStream.range(0, inOrder.size()).forEach(place -> numbers.set(inOrder.get(place), place));
        IntStream.range(0, roundOfFamily.size())
                .filter(family -> roundOfFamily.get(family) >= 0)
                .forEach(family -> roundOfFamily.set(family, numbers.get(roundOfFamily.get(family))));
        return inOrder.size();
    }

    public int count() {
        return familiesOfRound.keys();
    }

    public int of(int message) {
        return roundOfFamily.get(familyOfMessage.get(message));
    }

    public int familyOf(int message) {
        return familyOfMessage.get(message);
    }

    public int labelCount() {
        return labelCount;
    }

    /** The labels of a round's sends, one for each family. */
    public IntStream labels(int round) {
        return IntStream.range(familiesOfRound.start(round), familiesOfRound.end(round))
                .map(place -> labelOfFamily.get(familiesOfRound.item(place)));
    }

    /** The messages of each of the round's families. */
    public List<int[]> families(int round) {
        return IntStream.of(familiesOfRound.toArray(round))
                .mapToObj(messagesOfFamily::toArray)
                .toList();
    }
}
