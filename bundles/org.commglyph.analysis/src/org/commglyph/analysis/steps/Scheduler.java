package org.commglyph.analysis.steps;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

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
    private static final int UNPLACED = -1;
    /** How far a chain of waiting ranks is followed in search of its cycle. */
    private static final int LONGEST_CHAIN = 1 << 12;

    private final Messages messages;
    private final Operations operations;
    private final Plan plan;
    private final IntColumn steps;
    private final IntColumn cursors;
    /** For each receive, how many of its sends are unplaced. */
    private final IntColumn awaited;
    /** For each team, how many members have yet to reach their cursors. */
    private final IntColumn absent;
    /** For each stage, the first step after the stages before it, so that rounds do not overlap. */
    private final IntColumn floors;

    private final IntColumn cohortSteps;
    private final BitSet cut = new BitSet();
    private final IntArrayList completeTeams = new IntArrayList();
    private final IntArrayList due = new IntArrayList();
    private final IntArrayList ready = new IntArrayList();
    private int stage = -1;
    private int nextFree;

    Scheduler(Trace trace, Operations operations, Plan plan, IntColumn steps, Scratch scratch) {
        this.operations = operations;
        this.plan = plan;
        this.steps = steps;
        messages = trace.messages();
        cursors = scratch.ints(trace.ranks(), operations::first);
        awaited = scratch.ints(operations.count());
        absent = scratch.ints(plan.operationsOfTeam.keys(), plan.operationsOfTeam::size);
        floors = scratch.ints(plan.stages.count());
        cohortSteps = scratch.ints(plan.operationsOfTeam.keys());
        for (int operation = 0; operation < operations.count(); operation++) {
            steps.set(operation, UNPLACED);
        }
        for (int message = 0; message < messages.count(); message++) {
            if (send(message) != Operations.NONE && receive(message) != Operations.NONE) {
                awaited.increase(receive(message), 1);
            }
        }
    }

    /** Fills in the steps, and returns the messages that had to be ignored because they form a cycle. */
    BitSet run(Progress progress) {
        IntStream.range(0, cursors.size()).forEach(this::advance);
        Buckets members = plan.operationsOfStage;
        for (stage = 0; stage < plan.stages.count(); stage++) {
            nextFree = floors.get(stage);
            for (int place = members.start(stage); place < members.end(stage); place++) {
                if (isAtCursor(members.item(place))) {
                    arrive(members.item(place));
                }
            }
            for (int place = members.start(stage); place < members.end(stage); place++) {
                progress.count("Ordering", place, members.items().size());
                while (steps.get(members.item(place)) == UNPLACED) {
                    fireWave(plan.rankOf.get(members.item(place)));
                }
            }
            completeTeams.clear();
            due.clear();
            ready.clear();
            plan.stages.forEachSuccessor(stage, successor -> floors.raise(successor, nextFree));
        }

        return cut;
    }

    private void fireWave(int unfinishedRank) {
        IntArrayList wave = new IntArrayList();
        for (int team : completeTeams.toIntArray()) {
            for (int place = plan.operationsOfTeam.start(team); place < plan.operationsOfTeam.end(team); place++) {
                enlist(plan.operationsOfTeam.item(place), wave);
            }
        }
        completeTeams.clear();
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

    private void drain(IntArrayList queue, IntArrayList wave) {
        queue.forEach((int operation) -> enlist(operation, wave));
        queue.clear();
    }

    /** Gives the operation its earliest step, for now. */
    private void enlist(int operation, IntArrayList wave) {
        if (steps.get(operation) == UNPLACED) {
            steps.set(operation, Math.max(floors.get(stage), stepBefore(operation) + 1));
            wave.add(operation);
        }
    }

    private void fire(int[] wave) {
        for (int operation : wave) {
            cohortSteps.set(plan.cohortOf.get(operation), 0);
        }
        for (int operation : wave) {
            cohortSteps.raise(plan.cohortOf.get(operation), steps.get(operation));
        }
        for (int operation : wave) {
            int step = cohortSteps.get(plan.cohortOf.get(operation));
            steps.set(operation, step);
            nextFree = Math.max(nextFree, step + (operations.kind(operation).sends() ? 2 : 1));
        }
        for (int operation : wave) {
            operations.forEachMessage(operation, this::deliver);
            cursors.increase(plan.rankOf.get(operation), 1);
            advance(plan.rankOf.get(operation));
        }
    }

    private void deliver(int message) {
        int receive = receive(message);
        if (receive != Operations.NONE
                && !cut.get(message)
                && awaited.increase(receive, -1) == 0
                && isAtCursor(receive)) {
            advance(plan.rankOf.get(receive));
        }
    }

    /** Places the receives at a rank's cursor that have their sends, and announces the operation at which it stops. */
    private void advance(int rank) {
        for (int operation = cursors.get(rank);
                operation < operations.first(rank + 1);
                operation = cursors.increase(rank, 1)) {
            if (plan.teamOf.get(operation) >= 0) {
                if (plan.stageOf(operation) == stage) {
                    arrive(operation);
                }
                return;
            }
            if (awaited.get(operation) > 0) {
                operations.forEachMessage(operation, this::callFor);
                return;
            }
            int receive = operation;
            steps.set(receive, stepBefore(receive) + 1);
            operations.forEachMessage(receive, message -> {
                if (send(message) != Operations.NONE && !cut.get(message)) {
                    steps.raise(receive, steps.get(send(message)) + 1);
                }
            });
        }
    }

    private void callFor(int message) {
        int send = send(message);
        if (send != Operations.NONE && plan.stageOf(send) == stage && isAtCursor(send)) {
            due.add(send);
        }
    }

    private void arrive(int operation) {
        ready.add(operation);
        if (absent.increase(plan.teamOf.get(operation), -1) == 0) {
            completeTeams.add(plan.teamOf.get(operation));
        } else if (operations.kind(operation).sends()
                && (isAwaited(operation) || receivesFromOwnCohortNext(operation))) {
            due.add(operation);
        }
    }

    private boolean isAwaited(int send) {
        return operations.findMessage(
                        send, message -> receive(message) != Operations.NONE && isAtCursor(receive(message)))
                != Messages.NONE;
    }

    private boolean receivesFromOwnCohortNext(int send) {
        int next = send + 1;
        IntPredicate ofOwnCohort = message ->
                send(message) != Operations.NONE && plan.cohortOf.get(send(message)) == plan.cohortOf.get(send);
        return next < operations.first(plan.rankOf.get(send) + 1)
                && plan.teamOf.get(next) < 0
                && operations.findMessage(next, ofOwnCohort) != Messages.NONE;
    }

    /** Every rank of the stage waits for a message. Follows who waits for whom, and ignores a message of the cycle. */
    private void cutCycle(int start) {
        IntOpenHashSet seen = new IntOpenHashSet();
        IntPredicate unsent = message ->
                send(message) != Operations.NONE && steps.get(send(message)) == UNPLACED && !cut.get(message);
        int message = operations.findMessage(cursors.get(start), unsent);
        while (seen.size() < LONGEST_CHAIN && seen.add(messages.receiver(message))) {
            message = operations.findMessage(cursors.get(messages.sender(message)), unsent);
        }
        cut.set(message);
        if (awaited.increase(receive(message), -1) == 0) {
            advance(messages.receiver(message));
        }
    }

    private boolean isAtCursor(int operation) {
        return cursors.get(plan.rankOf.get(operation)) == operation;
    }

    private int stepBefore(int operation) {
        return operation == operations.first(plan.rankOf.get(operation)) ? -1 : steps.get(operation - 1);
    }

    private int send(int message) {
        return operations.of(messages.send(message));
    }

    private int receive(int message) {
        return operations.of(messages.receive(message));
    }
}
