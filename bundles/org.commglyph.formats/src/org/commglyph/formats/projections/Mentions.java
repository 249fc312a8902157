package org.commglyph.formats.projections;

import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;

/** What the logs say of messages: a row for each creation and each execution, processor after processor. */
final class Mentions {
    /** As a row's bytes: it is an execution. */
    static final long EXECUTED = Long.MIN_VALUE;

    final IntColumn locations;
    /** The builder's call that the row happens in, or that it begins. */
    final IntColumn calls;

    final LongColumn times;
    /** The creating processor and its event number, as a pair. */
    final LongColumn causes;

    final IntColumn entries;
    final LongColumn bytes;

    Mentions(Scratch scratch) {
        locations = scratch.ints();
        calls = scratch.ints();
        times = scratch.longs();
        causes = scratch.longs();
        entries = scratch.ints();
        bytes = scratch.longs();
    }

    int size() {
        return locations.size();
    }

    boolean isExecution(int row) {
        return bytes.get(row) == EXECUTED;
    }

    void add(int location, int call, long time, long cause, int entry, long size) {
        locations.add(location);
        calls.add(call);
        times.add(time);
        causes.add(cause);
        entries.add(entry);
        bytes.add(size);
    }

    Table table() {
        return new Table()
                .with("location", locations)
                .with("call", calls)
                .with("time", times)
                .with("cause", causes)
                .with("entry", entries)
                .with("bytes", bytes);
    }

    /** Appends another's {@link #table}, whose calls count from {@code firstCall}. */
    void addAll(Sections other, int firstCall) {
        locations.addAll(other.ints("location"), location -> location);
        calls.addAll(other.ints("call"), call -> call < 0 ? call : firstCall + call);
        times.addAll(other.longs("time"));
        causes.addAll(other.longs("cause"));
        entries.addAll(other.ints("entry"), entry -> entry);
        bytes.addAll(other.longs("bytes"));
    }
}
