package org.commglyph.analysis.steps;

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
 * Gives each operation a step. It follows the {@link Plan} as far as happened-before allows, with one cursor a rank.
 *
 * <p>A receive goes one step after its predecessor and its sends. The sends and collectives of a stage fire in waves,
 * and those of a cohort that fire together share a step. A wave is the first of these that is not empty:
 *
 * <ol>
 *   <li>the teams whose remaining members are all at their cursors, and in a stage of one cohort also those of 2;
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
    private final Operations operations;
    private final Plan plan;
    private final Agenda agenda;
    private final IntColumn cursors;

    /** For each team, how many members have yet to reach their cursors. */
    private final IntColumn absent;

    /** For each team of the stage, the members that have reached their cursors. */
    private Int2ObjectOpenHashMap<IntArrayList> arrivals = new Int2ObjectOpenHashMap<>();
    /** For each stage, the first step after the stages before it, so that rounds do not overlap. */
    private final IntColumn floors;

    private final IntColumn cohortSteps;
    private final BitSet cut = new BitSet();
    private final IntArrayList completeTeams = new IntArrayList();
    private final IntArrayList due = new IntArrayList();
    private final IntArrayList ready = new IntArrayList();
    private int stage = -1;
    private int nextFree;

    Scheduler(Trace trace, Operations operations, Agenda agenda, Plan plan, Scratch scratch) {
        this.operations = operations;
        this.agenda = agenda;
        this.plan = plan;
        messages = trace.messages();
        cursors = scratch.ints(trace.ranks(), operations::first);
        absent = plan.teamSizes;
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
        Buckets members = plan.operationsOfStage;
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
        completeTeams.clear();
        due.clear();
        ready.clear();
        plan.stages.forEachSuccessor(stage, successor -> floors.raise(successor, nextFree));
    }

    private void fireWave(int unfinishedRank) {
        IntArrayList wave = new IntArrayList();
        while (!completeTeams.isEmpty()) {
            drain(arrivals.remove(completeTeams.popInt()), wave);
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

    /** Gives each operation its earliest step, for now. */
    private void drain(IntArrayList queue, IntArrayList wave) {
        for (int index = 0; index < queue.size(); index++) {
            int operation = queue.getInt(index);
            if (agenda.step(operation) == Agenda.UNPLACED) {
                agenda.setStep(operation, Math.max(floors.get(stage), stepBefore(operation) + 1));
                cohortSteps.set(agenda.cohort(operation), 0);
                wave.add(operation);
            }
        }
        queue.clear();
    }

    private void fire(int[] wave) {
        for (int operation : wave) {
            cohortSteps.raise(agenda.cohort(operation), agenda.step(operation));
        }
        for (int operation : wave) {
            int step = cohortSteps.get(agenda.cohort(operation));
            agenda.setStep(operation, step);
            nextFree = Math.max(nextFree, step + (agenda.sends(operation) ? 2 : 1));
        }
        for (int operation : wave) {
            for (int index = 0; index < agenda.partnerCount(operation); index++) {
                deliver(agenda.partner(operation, index));
            }
            cursors.increase(agenda.rank(operation), 1);
            advance(agenda.rank(operation));
        }
    }

    private void deliver(int receive) {
        if (agenda.stopAwaiting(receive) == 0 && isAtCursor(receive)) {
            advance(agenda.rank(receive));
        }
    }

    /** Places the receives at a rank's cursor that have their sends, and announces the operation at which it stops. */
    private void advance(int rank) {
        for (int operation = cursors.get(rank), end = operations.first(rank + 1);
                operation < end;
                operation = cursors.increase(rank, 1)) {
            if (agenda.team(operation) != Agenda.NONE) {
                if (plan.stageOf(operation) == stage) {
                    arrive(operation);
                }
                return;
            }
            if (agenda.awaited(operation) > 0) {
                callForSends(operation);
                return;
            }
            int step = stepBefore(operation);
            for (int index = 0; index < agenda.partnerCount(operation); index++) {
                step = Math.max(step, agenda.step(agenda.partner(operation, index)));
            }
            agenda.setStep(operation, step + 1);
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

    private void arrive(int operation) {
        int team = agenda.team(operation);
        ready.add(operation);
        arrivals.computeIfAbsent(team, any -> new IntArrayList()).add(operation);
        if (absent.increase(team, -1) == 0) {
            completeTeams.add(team);
        } else if (agenda.sends(operation) && (receivesFromOwnCohortNext(operation) || isAwaited(operation))) {
            due.add(operation);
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
        boolean receives = next < operations.first(agenda.rank(send) + 1) && agenda.team(next) == Agenda.NONE;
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
                send(message) != Operations.NONE && agenda.step(send(message)) == Agenda.UNPLACED && !cut.get(message);
        int message = operations.findMessage(cursors.get(start), unsent);
        while (seen.size() < LONGEST_CHAIN && seen.add(messages.receiver(message))) {
            message = operations.findMessage(cursors.get(messages.sender(message)), unsent);
        }
        cut.set(message);
        int receive = operations.of(messages.receive(message));
        agenda.part(send(message), receive);
        deliver(receive);
    }

    private boolean isAtCursor(int operation) {
        return cursors.get(agenda.rank(operation)) == operation;
    }

    private int stepBefore(int operation) {
        return operation == operations.first(agenda.rank(operation)) ? -1 : agenda.step(operation - 1);
    }

    private int send(int message) {
        return operations.of(messages.send(message));
    }
}
