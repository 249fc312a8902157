package org.commglyph.order.steps;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Gives each move a step. It follows the {@link Plan} as far as happened-before allows, with one cursor a rank.
 *
 * <p>A receive goes one step after its predecessor and its sends. The sends and collectives of a stage fire in waves,
 * and those of a cohort that fire together share a step. A wave is the first of these that is not empty:
 *
 * <ol>
 *   <li>the batches whose remaining members are all at their cursors, and in a stage of one cohort also those of 2;
 *   <li>the sends that are due: their receiver waits for them, or their rank receives from the same cohort next;
 *   <li>all that are at their cursors.
 * </ol>
 *
 * Rule 2 replays even/odd code as its author meant it, and keeps a boundary rank that skips a receive from going first.
 */
final class Scheduler {

    /** How far a chain of waiting ranks is followed in search of its cycle. */
    private static final int LONGEST_CHAIN = 1 << 12;

    private final Messages messages;
    private final Moves moves;
    private final Plan plan;
    private final Agenda agenda;
    private final IntColumn cursors;

    /** For each batch, how many members have yet to reach their cursors. */
    private final IntColumn absent;

    /** For each batch of the stage, the members that have reached their cursors. */
    private Int2ObjectOpenHashMap<IntArrayList> arrivals = new Int2ObjectOpenHashMap<>();
    /** For each stage, the first step after the stages before it, so that rounds do not overlap. */
    private final IntColumn floors;

    private final IntColumn cohortSteps;
    private final BitSet cut = new BitSet();
    private final IntArrayList completeBatches = new IntArrayList();
    private final IntArrayList due = new IntArrayList();
    private final IntArrayList ready = new IntArrayList();
    private int stage = -1;
    private int nextFree;

    Scheduler(Trace trace, Moves moves, Agenda agenda, Plan plan, Scratch scratch) {
        this.moves = moves;
        this.agenda = agenda;
        this.plan = plan;
        messages = trace.messages();
        cursors = scratch.ints(trace.ranks(), moves::first);
        absent = plan.batchSizes;
        floors = scratch.ints(plan.stages.count());
        cohortSteps = scratch.ints(absent.size());
    }

    /** Fills in the agenda's steps, and returns the messages that had to be ignored because they form a cycle. */
    BitSet run(Progress progress) {
        IntStream.range(0, cursors.size()).forEach(this::advance);
        for (stage = 0; stage < plan.stages.count(); stage++) {
            runStage(progress);
        }
        return cut;
    }

    private void runStage(Progress progress) {
        Buckets members = plan.movesOfStage;
        nextFree = floors.get(stage);
        for (int place = members.start(stage), end = members.end(stage); place < end; place++) {
            if (isAtCursor(members.item(place))) {
                arrive(members.item(place));
            }
        }
        for (int place = members.start(stage), end = members.end(stage); place < end; place++) {
            progress.count("Ordering", place, members.items().size());
            while (agenda.step(members.item(place)) == Agenda.UNPLACED) {
                fireWave(agenda.rank(members.item(place)));
            }
        }
        arrivals = new Int2ObjectOpenHashMap<>(2);
        completeBatches.clear();
        due.clear();
        ready.clear();
        plan.stages.forEachSuccessor(stage, successor -> floors.raise(successor, nextFree));
    }

    private void fireWave(int unfinishedRank) {
        IntArrayList wave = new IntArrayList();
        while (!completeBatches.isEmpty()) {
            drain(arrivals.remove(completeBatches.popInt()), wave);
        }
        if (wave.isEmpty() || plan.cohorts.size(stage) == 1) {
            drain(due, wave);
        }
        if (wave.isEmpty()) {
            drain(ready, wave);
        }
        if (wave.isEmpty()) {
            cutCycle(unfinishedRank);
        }
        fire(wave.toIntArray());
    }

    /** Gives each move its earliest step, for now. */
    private void drain(IntArrayList queue, IntArrayList wave) {
        for (int index = 0; index < queue.size(); index++) {
            int move = queue.getInt(index);
            if (agenda.step(move) == Agenda.UNPLACED) {
                agenda.setStep(move, Math.max(floors.get(stage), stepBefore(move) + 1));
                cohortSteps.set(agenda.cohort(move), 0);
                wave.add(move);
            }
        }
        queue.clear();
    }

    private void fire(int[] wave) {
        for (int move : wave) {
            cohortSteps.raise(agenda.cohort(move), agenda.step(move));
        }
        for (int move : wave) {
            int step = cohortSteps.get(agenda.cohort(move));
            agenda.setStep(move, step);
            nextFree = Math.max(nextFree, step + (agenda.sends(move) ? 2 : 1));
        }
        for (int move : wave) {
            for (int index = 0; index < agenda.partnerCount(move); index++) {
                deliver(agenda.partner(move, index));
            }
            cursors.increase(agenda.rank(move), 1);
            advance(agenda.rank(move));
        }
    }

    private void deliver(int receive) {
        if (agenda.stopAwaiting(receive) == 0 && isAtCursor(receive)) {
            advance(agenda.rank(receive));
        }
    }

    /** Places the receives at a rank's cursor that have their sends, and announces the move at which it stops. */
    private void advance(int rank) {
        for (int move = cursors.get(rank), end = moves.first(rank + 1); move < end; move = cursors.increase(rank, 1)) {
            if (agenda.batch(move) != Agenda.NONE) {
                if (plan.stageOf(move) == stage) {
                    arrive(move);
                }
                return;
            }
            if (agenda.awaited(move) > 0) {
                callForSends(move);
                return;
            }
            int step = stepBefore(move);
            for (int index = 0; index < agenda.partnerCount(move); index++) {
                step = Math.max(step, agenda.step(agenda.partner(move, index)));
            }
            agenda.setStep(move, step + 1);
        }
    }

    private void callForSends(int receive) {
        for (int index = 0; index < agenda.partnerCount(receive); index++) {
            int send = agenda.partner(receive, index);
            if (plan.stageOf(send) == stage && isAtCursor(send)) {
                due.add(send);
            }
        }
    }

    private void arrive(int move) {
        int batch = agenda.batch(move);
        ready.add(move);
        arrivals.computeIfAbsent(batch, any -> new IntArrayList()).add(move);
        if (absent.increase(batch, -1) == 0) {
            completeBatches.add(batch);
        } else if (agenda.sends(move) && (receivesFromOwnCohortNext(move) || isAwaited(move))) {
            due.add(move);
        }
    }

    private boolean isAwaited(int send) {
        for (int index = 0; index < agenda.partnerCount(send); index++) {
            if (isAtCursor(agenda.partner(send, index))) {
                return true;
            }
        }
        return false;
    }

    private boolean receivesFromOwnCohortNext(int send) {
        int next = send + 1;
        boolean receives = next < moves.first(agenda.rank(send) + 1) && agenda.batch(next) == Agenda.NONE;
        for (int index = 0; receives && index < agenda.partnerCount(next); index++) {
            if (agenda.cohort(agenda.partner(next, index)) == agenda.cohort(send)) {
                return true;
            }
        }
        return false;
    }

    /** Every rank of the stage waits for a message. Follows who waits for whom, and ignores a message of the cycle. */
    private void cutCycle(int start) {
        IntOpenHashSet seen = new IntOpenHashSet();
        IntPredicate unsent = message ->
                send(message) != Moves.NONE && agenda.step(send(message)) == Agenda.UNPLACED && !cut.get(message);
        int message = moves.findMessage(cursors.get(start), unsent);
        while (seen.size() < LONGEST_CHAIN && seen.add(messages.receiver(message))) {
            message = moves.findMessage(cursors.get(messages.sender(message)), unsent);
        }
        cut.set(message);
        int receive = moves.of(messages.receive(message));
        agenda.part(send(message), receive);
        deliver(receive);
    }

    private boolean isAtCursor(int move) {
        return cursors.get(agenda.rank(move)) == move;
    }

    private int stepBefore(int move) {
        return move == moves.first(agenda.rank(move)) ? -1 : agenda.step(move - 1);
    }

    private int send(int message) {
        return moves.of(messages.send(message));
    }
}
