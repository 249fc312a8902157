package org.commglyph.order.chares;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Chare;
import org.commglyph.trace.ChareArray;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;

/**
 * The events of a Charm++ trace, sorted into rows: one for each chare, array by array with the first index fastest, and
 * then one for what else each processor does. A row's events are in the order of time.
 */
public final class ChareEvents {
    /** What an event's subject is: a call that begins or ends, or an action. */
    public enum Kind {
        ENTER,
        LEAVE,
        ACTION,
        /** A send for a reduction, in the row of whatever made the processor send it. */
        CAUSE,
        /** The same send, in the processor's row. Which chare comes last is an accident. */
        HANDOVER
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    private final Trace trace;
    private final Calls calls;
    private final List<Chare> chares;
    private final int[] rowOfChare;
    private final IntColumn kinds;
    private final IntColumn subjects;
    private final IntColumn rows;

    /** When each event's execution began. Sorting by this keeps executions whole, even if two clocks disagree. */
    private final LongColumn starts;

    private final IntArrayList open = new IntArrayList();
    private final Buckets byRow;

    public ChareEvents(Trace trace, Scratch scratch) {
        this.trace = trace;
        calls = trace.calls();
        Definitions definitions = trace.definitions();
        int[] order = IntStream.range(1, definitions.chareCount()).toArray();
        IntArrays.mergeSort(
                order, (one, other) -> Chare.BY_ARRAY.compare(definitions.chare(one), definitions.chare(other)));
        chares = IntStream.of(order).mapToObj(definitions::chare).toList();
        rowOfChare = new int[definitions.chareCount()];
        IntStream.range(0, order.length).forEach(row -> rowOfChare[order[row]] = row);
        kinds = scratch.ints();
        subjects = scratch.ints();
        rows = scratch.ints();
        starts = scratch.longs();
        IntStream.range(0, trace.ranks()).forEach(this::replay);
        byRow = Buckets.sortOnAllCores(rows.size(), chares.size() + trace.ranks(), rows::get, scratch);
        byRow.sortEach((one, other) -> Long.compare(starts.get(one), starts.get(other)), scratch);
    }

    private void replay(int processor) {
        Actions actions = trace.actions();
        int next = calls.first(trace.locations().first(processor));
        int end = calls.first(trace.locations().first(processor + 1));
        for (int action = actions.first(processor); action < actions.first(processor + 1); action++) {
            while (next < end && (next <= actions.call(action) || calls.start(next) < time(action))) {
                enter(processor, next++);
            }
            leaveUpTo(processor, actions.call(action));
            if (actions.kind(action).sends()
                    && trace.purposeOf(actions.message(action)).isOfReduction()) {
                add(processor, Kind.CAUSE, action);
                add(processor, Kind.HANDOVER, action);
            } else {
                add(processor, Kind.ACTION, action);
            }
        }
        while (next < end) {
            enter(processor, next++);
        }
        leaveUpTo(processor, Calls.NONE);
    }

    private void enter(int processor, int call) {
        leaveUpTo(processor, calls.parent(call));
        open.add(call);
        add(processor, Kind.ENTER, call);
    }

    private void leaveUpTo(int processor, int call) {
        while (!open.isEmpty() && open.topInt() != call) {
            add(processor, Kind.LEAVE, open.topInt());
            open.popInt();
        }
    }

    private void add(int processor, Kind kind, int subject) {
        int chare = open.isEmpty() || kind == Kind.HANDOVER ? Definitions.NONE : calls.chare(open.getInt(0));
        kinds.add(kind.ordinal());
        subjects.add(subject);
        rows.add(chare == Definitions.NONE ? chares.size() + processor : rowOfChare[chare]);
        starts.add(open.isEmpty() ? time(subject) : calls.start(open.getInt(0)));
    }

    public long time(int action) {
        int message = trace.actions().message(action);
        return trace.actions().kind(action).sends()
                ? trace.messages().sendTime(message)
                : trace.messages().receiveTime(message);
    }

    /** The chares of the first rows. */
    public List<Chare> chares() {
        return chares;
    }

    /** The arrays, and last the processors as if they were one. */
    public List<ChareArray> arrays() {
        List<ChareArray> arrays = new ArrayList<>();
        for (int first = 0, end = 1; end <= chares.size(); end++) {
            if (end == chares.size()
                    || !chares.get(end).type().equals(chares.get(first).type())) {
                arrays.add(new ChareArray(chares.get(first).type(), first, end));
                first = end;
            }
        }
        arrays.add(new ChareArray("processors", chares.size(), rows()));
        return arrays;
    }

    /** Those that a row makes or causes. */
    int[] actions(int row) {
        IntArrayList actions = new IntArrayList();
        for (int place = byRow.start(row), end = byRow.end(row); place < end; place++) {
            int event = byRow.item(place);
            if (kind(event) == Kind.ACTION || kind(event) == Kind.CAUSE) {
                actions.add(subject(event));
            }
        }
        return actions.toIntArray();
    }

    public int rows() {
        return byRow.keys();
    }

    public int[] of(int row) {
        return byRow.toArray(row);
    }

    public int countOf(int row) {
        return byRow.size(row);
    }

    public Kind kind(int event) {
        return KINDS.get(kinds.get(event));
    }

    public int subject(int event) {
        return subjects.get(event);
    }
}
