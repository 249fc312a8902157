package org.commglyph.order.steps;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * What the scheduler knows of each move. It visits a few moves of every rank in turn, so the fields of one
 * lie side by side, in half a cache line.
 */
final class Agenda {
    static final int UNPLACED = -1;
    static final int NONE = Moves.NONE;

    private static final int STEP = 0;
    private static final int AWAITED = 1;
    private static final int BATCH = 2;
    private static final int COHORT = 3;
    private static final int RANK = 4;
    private static final int SENDS = 5;
    private static final int PARTNER_COUNT = 6;

    /** The only partner, or where several begin in {@link #partners}. */
    private static final int PARTNER = 7;

    private static final int FIELDS = 8;

    private final IntColumn table;
    private final IntColumn partners;

    Agenda(Trace trace, Moves moves, Cohorts cohorts, Scratch scratch) {
        table = scratch.ints(Capacity.of(moves.count(), FIELDS, "operation"));
        partners = scratch.ints();
        for (int rank = 0; rank < trace.ranks(); rank++) {
            describe(rank, trace, moves, cohorts);
        }
    }

    private void describe(int rank, Trace trace, Moves moves, Cohorts cohorts) {
        Actions actions = trace.actions();
        Messages messages = trace.messages();
        IntArrayList found = new IntArrayList();
        for (int move = moves.first(rank), end = moves.first(rank + 1); move < end; move++) {
            int first = moves.firstAction(move);
            Program.Kind kind = actions.kind(first);
            boolean receives = kind == Program.Kind.RECEIVE;
            found.clear();
            for (int action = first, last = moves.lastAction(move); action <= last; action++) {
                int message = moves.messageAt(action);
                int other = message == Messages.NONE
                        ? Actions.NONE
                        : receives ? messages.send(message) : messages.receive(message);
                if (other != Actions.NONE) {
                    found.add(moves.of(other));
                }
            }
            int row = move * FIELDS;
            table.set(row + STEP, UNPLACED);
            table.set(row + AWAITED, receives ? found.size() : 0);
            table.set(row + BATCH, receives ? NONE : cohorts.batch(first));
            table.set(row + COHORT, receives ? NONE : cohorts.of(first));
            table.set(row + RANK, rank);
            table.set(row + SENDS, kind.sends() ? 1 : 0);
            table.set(row + PARTNER_COUNT, found.size());
            table.set(row + PARTNER, found.size() == 1 ? found.getInt(0) : partners.size());
            for (int index = 0; index < found.size() && found.size() > 1; index++) {
                partners.add(found.getInt(index));
            }
        }
    }

    int count() {
        return table.size() / FIELDS;
    }

    int step(int move) {
        return table.get(move * FIELDS + STEP);
    }

    void setStep(int move, int step) {
        table.set(move * FIELDS + STEP, step);
    }

    /** How many of a receive's sends are unplaced. */
    int awaited(int move) {
        return table.get(move * FIELDS + AWAITED);
    }

    /** Counts one less, and returns how many are left. */
    int stopAwaiting(int receive) {
        return table.increase(receive * FIELDS + AWAITED, -1);
    }

    /** {@link #NONE} for a receive. */
    int batch(int move) {
        return table.get(move * FIELDS + BATCH);
    }

    /** {@link #NONE} for a receive. */
    int cohort(int move) {
        return table.get(move * FIELDS + COHORT);
    }

    int rank(int move) {
        return table.get(move * FIELDS + RANK);
    }

    boolean sends(int move) {
        return table.get(move * FIELDS + SENDS) != 0;
    }

    /** One for each message that has another end. */
    int partnerCount(int move) {
        return table.get(move * FIELDS + PARTNER_COUNT);
    }

    int partner(int move, int index) {
        int partner = table.get(move * FIELDS + PARTNER);
        return partnerCount(move) == 1 ? partner : partners.get(partner + index);
    }

    /** Forgets one message between two moves. */
    void part(int send, int receive) {
        forget(send, receive);
        forget(receive, send);
    }

    private void forget(int move, int partner) {
        int last = partnerCount(move) - 1;
        int first = table.get(move * FIELDS + PARTNER);
        if (last > 0) {
            int index = IntStream.rangeClosed(0, last)
                    .filter(each -> partner(move, each) == partner)
                    .findFirst()
                    .orElseThrow();
            partners.set(first + index, partners.get(first + last));
            table.set(move * FIELDS + PARTNER, last == 1 ? partners.get(first) : first);
        }
        table.set(move * FIELDS + PARTNER_COUNT, last);
    }
}
