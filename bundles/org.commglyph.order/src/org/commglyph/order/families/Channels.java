package org.commglyph.order.families;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/** A channel is the sends of one series from one rank to another. Channels are numbered rank after rank. */
final class Channels {
    /** How many actions away a witness is looked for, and how many times as many messages it may have. */
    private static final int REACH = 64;

    /** On each side of a message's send, and of its receive. */
    private static final int MOST_WITNESSES = 2;

    /**
     * Another channel that is used beside one, on its sender or its receiver.
     *
     * @param before for each message of the one, how many of the witness come before it there
     */
    record Witness(int channel, boolean isOnSender, int[] before) {
        /** How often it comes exactly once between two messages. */
        int alternations() {
            int once = 0;
            for (int index = 1; index < before.length; index++) {
                once += before[index] - before[index - 1] == 1 ? 1 : 0;
            }
            return once;
        }
    }

    private final Actions actions;
    private final Messages messages;
    private final Optional<Sequences> sequences;
    private final IntColumn ofSend;
    private final Buckets sends;
    private final Buckets ofSeries;

    /**
     * @param sequences none if the order of the actions is an accident, so that there are no witnesses
     * @param seriesOf negative for an action that is on no channel
     */
    Channels(Trace trace, Optional<Sequences> sequences, int seriesCount, IntUnaryOperator seriesOf, Scratch scratch) {
        this.sequences = sequences;
        actions = trace.actions();
        messages = trace.messages();
        ofSend = scratch.ints(actions.count());
        IntColumn series = scratch.ints();
        for (int rank = 0; rank < actions.ranks(); rank++) {
            PairIds own = new PairIds();
            int first = series.size();
            for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
                int id = seriesOf.applyAsInt(action);
                int channel = id < 0 ? Families.NONE : first + own.idOf(id, actions.receiver(action));
                ofSend.set(action, channel);
                if (channel == series.size()) {
                    series.add(id);
                }
            }
        }
        sends = Buckets.sort(actions.count(), series.size(), ofSend::get, scratch);
        ofSeries = Buckets.sort(series.size(), seriesCount, series::get, scratch);
    }

    int count() {
        return sends.keys();
    }

    int seriesCount() {
        return ofSeries.keys();
    }

    int[] ofSeries(int series) {
        return ofSeries.toArray(series);
    }

    int of(int send) {
        return ofSend.get(send);
    }

    int size(int channel) {
        return sends.size(channel);
    }

    int send(int channel, int index) {
        return sends.item(sends.start(channel) + index);
    }

    /** How many sends of its channel come before this one. */
    int indexOf(int send) {
        int channel = of(send);
        return sends.items().firstAtLeast(sends.start(channel), sends.end(channel), send) - sends.start(channel);
    }

    int sender(int channel) {
        return messages.sender(actions.message(send(channel, 0)));
    }

    int receiver(int channel) {
        return actions.receiver(send(channel, 0));
    }

    int displacement(int channel) {
        return receiver(channel) - sender(channel);
    }

    /** Whether both its ranks always do equally much from one message to the next. */
    boolean isSteady(int channel) {
        return size(channel) < Threshold.SERIES
                || isEvenlySpaced(ends(channel, true)) && isEvenlySpaced(ends(channel, false));
    }

    private static boolean isEvenlySpaced(int[] ends) {
        for (int index = 2; index < ends.length; index++) {
            if (ends[index] - ends[index - 1] != ends[1] - ends[0]) {
                return false;
            }
        }
        return true;
    }

    /** The order of two receives may be an accident, so a receive's witnesses are sends. */
    List<Witness> witnesses(int channel) {
        List<Witness> witnesses = new ArrayList<>();
        for (boolean isOnSender : new boolean[] {true, false}) {
            int[] own = ends(channel, isOnSender);
            if (own.length == 0 || sequences.isEmpty()) {
                continue;
            }
            IntArrayList found = new IntArrayList();
            search(own[own.length / 2], sequences.get()::previous, found);
            search(own[own.length / 2], sequences.get()::next, found);
            for (int action : found.toIntArray()) {
                int[] others = ends(at(action), actions.kind(action).sends());
                if (others.length > 0) {
                    witnesses.add(new Witness(at(action), isOnSender, before(own, others)));
                }
            }
        }
        return witnesses;
    }

    private void search(int from, IntUnaryOperator step, IntArrayList found) {
        int most = found.size() + MOST_WITNESSES;
        int action = step.applyAsInt(from);
        for (int far = 0; far < REACH && action != Actions.NONE && found.size() < most; far++) {
            int channel = at(action);
            if (channel != Families.NONE
                    && channel != at(from)
                    && size(channel) / REACH <= size(at(from))
                    && (actions.kind(from).sends() || actions.kind(action).sends())
                    && found.intStream().noneMatch(known -> at(known) == channel)) {
                found.add(action);
            }
            action = step.applyAsInt(action);
        }
    }

    /** The channel of a send or a receive. */
    private int at(int action) {
        int send = actions.kind(action) == Program.Kind.RECEIVE ? messages.send(actions.message(action)) : action;
        return send == Actions.NONE ? Families.NONE : of(send);
    }

    /** Its sends or its receives; none if one is not recorded. */
    private int[] ends(int channel, boolean areSends) {
        int[] ends = sends.toArray(channel);
        for (int index = 0; index < ends.length && !areSends; index++) {
            ends[index] = messages.receive(actions.message(ends[index]));
            if (ends[index] == Actions.NONE) {
                return new int[0];
            }
        }
        return ends;
    }

    private static int[] before(int[] own, int[] others) {
        int[] before = new int[own.length];
        for (int index = 0, passed = 0; index < own.length; index++) {
            while (passed < others.length && others[passed] < own[index]) {
                passed++;
            }
            before[index] = passed;
        }
        return before;
    }
}
