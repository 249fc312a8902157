package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;
import org.commglyph.formats.io.Links;
import org.commglyph.formats.io.MessageEnds;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.build.TraceBuilder;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.text.TraceException;

/**
 * Nests one thread's user functions, MPI calls and states, an instant at a time. Paraver's states are flat, so they
 * become the innermost calls: but not within an MPI call or a flush, which say more, and "Running" not within any
 * function. A gap in the states, outside functions, is idle as in Paraver.
 */
final class ThreadReplay {
    private static final int NO_STATE = -1;

    private final int location;
    private final Backlog backlog;
    private final Vocabulary vocabulary;
    private final TraceBuilder builder;
    private final MessageEnds ends;
    /** A trace that was cut out of a longer one begins and ends in the middle of calls. */
    private final boolean wasCutOut;

    /** The types of the open calls, innermost last. */
    private final LongArrayList open = new LongArrayList();

    private final Long2LongOpenHashMap details = new Long2LongOpenHashMap(8);
    private final IntArrayList calls = new IntArrayList();
    private long state = NO_STATE;
    private long stateEnd;
    private boolean stateIsOpen;
    /** Without a Running state a trace may have none at all, and gaps say nothing. */
    private boolean hasRun;

    private long now;

    ThreadReplay(
            int location,
            Backlog backlog,
            Vocabulary vocabulary,
            TraceBuilder builder,
            Links links,
            boolean wasCutOut) {
        this.location = location;
        this.backlog = backlog;
        this.vocabulary = vocabulary;
        this.builder = builder;
        this.wasCutOut = wasCutOut;
        ends = new MessageEnds(location, builder, links);
    }

    void run(Buckets order) throws TraceException {
        int lastBusy = order.end(location) - 1;
        while (lastBusy >= order.start(location) && !isStateOrCall(order.item(lastBusy))) {
            lastBusy--;
        }
        for (int place = order.start(location); place < order.end(location); ) {
            long time = backlog.time(order.item(place));
            if (state != NO_STATE && stateEnd <= time) {
                endState(stateEnd);
            }
            if (place <= lastBusy) {
                idleUntil(time);
            }
            now = time;
            for (; place < order.end(location) && backlog.time(order.item(place)) == now; place++) {
                gather(order.item(place));
            }
            perform();
        }
        now = Math.max(now, state == NO_STATE ? now : stateEnd);
        endState(now);
        if (!builder.isGrowing()) {
            IntStream.range(0, wasCutOut ? 0 : open.size()).forEach(any -> report(Damage.Kind.UNCLOSED_CALL));
            builder.leaveAll(location, now);
        }
    }

    private boolean isStateOrCall(int row) {
        return backlog.kind(row) == ParaverReader.STATE
                || backlog.kind(row) == ParaverReader.EVENT && Vocabulary.isCall(backlog.first(row));
    }

    private void idleUntil(long time) throws TraceException {
        long since = Math.max(now, stateEnd);
        if (hasRun && state == NO_STATE && !stateIsOpen && open.isEmpty() && since < time) {
            builder.enter(location, since, vocabulary.state(Vocabulary.IDLE), Definitions.NONE);
            stateIsOpen = true;
        }
    }

    private void gather(int row) {
        long first = backlog.first(row);
        switch (backlog.kind(row)) {
            case ParaverReader.EVENT -> {
                if (Vocabulary.isCall(first)) {
                    calls.add(row);
                } else {
                    details.put(first, backlog.second(row));
                }
            }
            case ParaverReader.STATE -> {
                if (backlog.second(row) > now) {
                    if (state != NO_STATE) {
                        report(Damage.Kind.OVERLAPPING_CALL);
                    }
                    endState(now);
                    state = first;
                    hasRun |= state == Vocabulary.RUNNING;
                    stateEnd = backlog.second(row);
                }
            }
            default -> ends.expect((int) first, backlog.kind(row) == ParaverReader.SEND);
        }
    }

    private void perform() throws TraceException {
        if (!calls.isEmpty()) {
            closeState(now);
        }
        for (int index = 0; index < calls.size(); index++) {
            if (backlog.second(calls.getInt(index)) != 0) {
                ends.expect(builder.definitions()
                        .function(function(calls.getInt(index)))
                        .role());
            }
        }
        ends.begin(now);
        for (int index = 0; index < calls.size(); index++) {
            int row = calls.getInt(index);
            long type = backlog.first(row);
            // An MPI type holds one value at a time, while regions of one type nest.
            if (backlog.second(row) == 0 || Vocabulary.isMpi(type) && isOpen(type)) {
                leave(type);
            }
            if (backlog.second(row) != 0) {
                enter(type, function(row));
            }
        }
        ends.finish();
        calls.clear();
        details.clear();
        boolean isHidden = !open.isEmpty()
                && (state == Vocabulary.RUNNING
                        || Vocabulary.isMpi(open.topLong())
                        || open.topLong() == Vocabulary.FLUSH);
        if (state != NO_STATE && !stateIsOpen && !isHidden) {
            builder.enter(location, now, vocabulary.state(state), Definitions.NONE);
            stateIsOpen = true;
        }
    }

    private int function(int row) {
        long type = backlog.first(row);
        return vocabulary.call(
                type, backlog.second(row), Vocabulary.isMpi(type) ? 0 : detail(type + Vocabulary.LINE_OF_REGION));
    }

    private long detail(long type) {
        return details.get(type);
    }

    private void enter(long type, int function) throws TraceException {
        int levels = 0;
        while (Vocabulary.isMpi(type)
                && levels < Vocabulary.CALLER_LEVELS
                && (detail(Vocabulary.CALLER + levels + 1) | detail(Vocabulary.CALLER_LINE + levels + 1)) != 0) {
            levels++;
        }
        if (levels == 0) {
            builder.enter(location, now, function, Definitions.NONE);
        } else {
            int path = Definitions.NONE;
            for (int level = levels; level >= 0; level--) {
                int called = level == 0 ? function : vocabulary.caller(detail(Vocabulary.CALLER + level));
                path = builder.definitions()
                        .definePath(path, called, vocabulary.callerLine(detail(Vocabulary.CALLER_LINE + level + 1)));
            }
            builder.enterPath(location, now, path);
        }
        open.push(type);
        if (builder.role(location) == Role.COLLECTIVE) {
            int root = detail(Vocabulary.ROOT) == 0 ? TraceBuilder.ANY : builder.rankOf(location);
            builder.describeCollective(
                    builder.collective(location, now),
                    (int) detail(Vocabulary.COMMUNICATOR),
                    root,
                    details.getOrDefault(Vocabulary.BYTES_SENT, Messages.UNKNOWN_SIZE));
        } else {
            builder.recordWhatTheCallImplies(location, now);
        }
        ends.entered();
    }

    private boolean isOpen(long type) {
        for (int depth = 0; depth < Math.min(open.size(), Vocabulary.CALLER_LEVELS); depth++) {
            if (open.peekLong(depth) == type) {
                return true;
            }
        }
        return false;
    }

    private void leave(long type) {
        if (!isOpen(type)) {
            if (!wasCutOut) {
                report(Damage.Kind.UNBALANCED_LEAVE);
            }
            return;
        }
        while (open.popLong() != type) {
            report(Damage.Kind.UNCLOSED_CALL);
            builder.leave(location, now, TraceBuilder.ANY);
        }
        builder.leave(location, now, TraceBuilder.ANY);
    }

    private void endState(long time) {
        closeState(time);
        state = NO_STATE;
    }

    private void closeState(long time) {
        if (stateIsOpen) {
            builder.leave(location, time, TraceBuilder.ANY);
            stateIsOpen = false;
        }
    }

    private void report(Damage.Kind kind) {
        builder.damage().add(kind, builder.rankOf(location), now);
    }
}
