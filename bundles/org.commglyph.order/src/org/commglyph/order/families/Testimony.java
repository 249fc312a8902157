package org.commglyph.order.families;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What one witness says of a channel's turns, if in the loop's body it comes before the channel, or if it comes after.
 * Where the witness skips too, a message has a range of turns.
 */
final class Testimony {
    private final int[] earliest;
    private final int[] latest;
    private final int[] turns;

    /**
     * @param before for each message, how many of the witness come before it
     * @param witness the turn of each of its messages, or {@link SendTurns#EXTRA}
     * @param count how many turns the loop has
     */
    Testimony(int[] before, int[] witness, int count, boolean witnessLeads) {
        int[] known =
                IntStream.of(witness).filter(turn -> turn != SendTurns.EXTRA).toArray();
        int[] passed = new int[witness.length + 1];
        for (int index = 0; index < witness.length; index++) {
            passed[index + 1] = passed[index] + (witness[index] == SendTurns.EXTRA ? 0 : 1);
        }
        earliest = new int[before.length];
        latest = new int[before.length];
        for (int index = 0; index < before.length; index++) {
            int next = passed[before[index]];
            earliest[index] = Math.max(0, (next == 0 ? -1 : known[next - 1]) + (witnessLeads ? 0 : 1));
            latest[index] = Math.min(count - 1, (next == known.length ? count : known[next]) - (witnessLeads ? 1 : 0));
        }
        turns = new int[before.length];
        Arrays.fill(turns, SendTurns.EXTRA);
        // Each message stays as near as it can to the witness's message of the same turn.
        if (witnessLeads) {
            for (int index = 0, free = 0; index < turns.length; index++) {
                if (Math.max(free, earliest[index]) <= latest[index]) {
                    turns[index] = Math.max(free, earliest[index]);
                    free = turns[index] + 1;
                }
            }
        } else {
            for (int index = turns.length - 1, free = count - 1; index >= 0; index--) {
                if (Math.min(free, latest[index]) >= earliest[index]) {
                    turns[index] = Math.min(free, latest[index]);
                    free = turns[index] - 1;
                } else if (index + 1 < turns.length && isInRange(index, turns[index + 1])) {
                    // Of two in one turn, the second is the extra.
                    turns[index] = turns[index + 1];
                    turns[index + 1] = SendTurns.EXTRA;
                }
            }
        }
    }

    /** The turn of each message, or {@link SendTurns#EXTRA}. */
    int[] turns() {
        return turns;
    }

    int extras() {
        return (int) IntStream.of(turns).filter(turn -> turn == SendTurns.EXTRA).count();
    }

    /** How many of some other turns for these messages are out of their ranges. */
    int objections(int[] others) {
        return (int) IntStream.range(0, others.length)
                .filter(index -> others[index] != SendTurns.EXTRA && !isInRange(index, others[index]))
                .count();
    }

    private boolean isInRange(int message, int turn) {
        return turn >= earliest[message] && turn <= latest[message];
    }
}
