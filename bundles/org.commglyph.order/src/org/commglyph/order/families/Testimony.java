package org.commglyph.order.families;

import java.util.Arrays;

/**
 * What one witness says of a channel's turns, if in the loop's body it comes before the channel, or if it comes after.
 * Where the witness skips too, a message has a range of turns.
 */
final class Testimony {
    private final int[] earliest;
    private final int[] latest;
    private final int[] turns;
    private int extras;

    /**
     * @param before for each message, how many of the witness come before it
     * @param witness the turn of each of its messages, or {@link SendTurns#EXTRA}
     * @param count how many turns the loop has
     */
    Testimony(int[] before, int[] witness, int count, boolean witnessLeads) {
        int[] known = new int[witness.length];
        int[] passed = new int[witness.length + 1];
        for (int index = 0; index < witness.length; index++) {
            known[passed[index]] = witness[index];
            passed[index + 1] = passed[index] + (witness[index] == SendTurns.EXTRA ? 0 : 1);
        }
        earliest = new int[before.length];
        latest = new int[before.length];
        for (int index = 0; index < before.length; index++) {
            int next = passed[before[index]];
            earliest[index] = Math.max(0, (next == 0 ? -1 : known[next - 1]) + (witnessLeads ? 0 : 1));
            latest[index] = Math.min(
                    count - 1, (next == passed[witness.length] ? count : known[next]) - (witnessLeads ? 1 : 0));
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
        for (int turn : turns) {
            extras += turn == SendTurns.EXTRA ? 1 : 0;
        }
    }

    /** The turn of each message, or {@link SendTurns#EXTRA}. */
    int[] turns() {
        return turns;
    }

    int extras() {
        return extras;
    }

    /** How many of some other turns for these messages are out of their ranges. */
    int objections(int[] others) {
        int count = 0;
        for (int index = 0; index < others.length; index++) {
            count += others[index] == SendTurns.EXTRA || isInRange(index, others[index]) ? 0 : 1;
        }
        return count;
    }

    private boolean isInRange(int message, int turn) {
        return turn >= earliest[message] && turn <= latest[message];
    }
}
