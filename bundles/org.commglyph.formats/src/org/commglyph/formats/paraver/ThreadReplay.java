package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongIterator;
import java.util.Deque;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.MessageEnds;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Role;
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
    private static final int NO_POST = -1;

    private final int location;
    private final Threads source;
    private final Backlog backlog;
    private final Vocabulary vocabulary;
    private final TraceBuilder builder;
    private final MessageEnds ends;

    /** The rows of the receives that are posted at this instant, and the latest post that no link has taken. */
    private final IntArrayList posted = new IntArrayList();

    private int post = NO_POST;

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

    ThreadReplay(int location, Threads source) {
        this.location = location;
        this.source = source;
        builder = source.builder;
        backlog = source.backlog;
        vocabulary = source.vocabulary;
        ends = new MessageEnds(location, builder, source.links);
    }

    /** Takes a lane's rows. In a trace that grows, the first may be earlier than the last so far. */
    void run(Buckets order, int lane, Deque<FailedPolls.Stretch> polls) throws TraceException {
        int lastBusy = order.end(lane) - 1;
        while (!builder.isGrowing() && lastBusy >= order.start(lane) && !isStateOrCall(order.item(lastBusy))) {
            lastBusy--;
        }
        for (int place = order.start(lane); place < order.end(lane); ) {
            long time = Math.max(now, backlog.time(order.item(place)));
            pollUntil(time, polls);
            if (state != NO_STATE && stateEnd <= time) {
                endState(stateEnd);
            }
            if (place <= lastBusy) {
                idleUntil(time);
            }
            now = time;
            for (; place < order.end(lane) && backlog.time(order.item(place)) <= now; place++) {
                gather(order.item(place));
            }
            perform();
        }
    }

    /** All rows up to a time have been given, and more will come. */
    void pause(long time) {
        if (state != NO_STATE && stateEnd <= time) {
            endState(stateEnd);
        }
    }

    void finish() {
        now = Math.max(now, state == NO_STATE ? now : stateEnd);
        endState(now);
        if (source.wasCutOut) {
            builder.calls().leaveAll(location, now);
        } else {
            open.forEach((long any) -> report(Damage.Kind.UNCLOSED_CALL));
            builder.calls().abandon(location, now);
        }
    }

    /** Puts the failed polls between this instant and the next. */
    private void pollUntil(long time, Deque<FailedPolls.Stretch> polls) throws TraceException {
        while (!polls.isEmpty() && polls.getFirst().from() < time) {
            FailedPolls.Stretch stretch = polls.getFirst();
            long from = Math.max(now, stretch.from());
            long to = Math.min(time, state == NO_STATE ? stretch.to() : Math.min(stateEnd, stretch.to()));
            if (from < to && (state == Vocabulary.RUNNING || !hasRun) && !isInMpiOrFlush()) {
                closeState(from);
                builder.calls().add(location, stretch.function(), from, to);
            }
            if (stretch.to() > time) {
                return;
            }
            polls.removeFirst();
        }
    }

    private boolean isInMpiOrFlush() {
        return !open.isEmpty() && (Vocabulary.isMpi(open.topLong()) || open.topLong() == Vocabulary.FLUSH);
    }

    private boolean isStateOrCall(int row) {
        return backlog.kind(row) == ParaverReader.STATE
                || backlog.kind(row) == ParaverReader.EVENT && Vocabulary.isCall(backlog.first(row));
    }

    private void idleUntil(long time) throws TraceException {
        long since = Math.max(now, stateEnd);
        if (hasRun && state == NO_STATE && !stateIsOpen && open.isEmpty() && since < time) {
            builder.calls().enter(location, since, vocabulary.state(Vocabulary.IDLE), Definitions.NONE);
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
            default -> {
                if (!source.isOfMessage(row)) {
                    return;
                }
                if (backlog.kind(row) != ParaverReader.POST) {
                    ends.expect(row, backlog.kind(row) == ParaverReader.SEND);
                } else if (backlog.time(row) == now) {
                    posted.add(row);
                }
            }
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
        takePosts();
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
        posted.clear();
        calls.clear();
        details.clear();
        boolean isHidden = !open.isEmpty() && state == Vocabulary.RUNNING || isInMpiOrFlush();
        if (state != NO_STATE && !stateIsOpen && !isHidden) {
            builder.calls().enter(location, now, vocabulary.state(state), Definitions.NONE);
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

    /** A link's logical receive is at the start or the end of its MPI_Irecv, or within its MPI_Start. */
    private void takePosts() {
        Role role = posted.isEmpty() ? Role.USER : builder.calls().role(location);
        if (role == Role.START) {
            posted.forEach(
                    (int row) -> source.links.posted(row, builder.records().post(location, now)));
            posted.clear();
        } else if (role == Role.IRECEIVE && post != NO_POST) {
            source.links.posted(posted.removeInt(0), post);
            post = NO_POST;
        }
    }

    private void enter(long type, int function) throws TraceException {
        if (Vocabulary.isMpi(type)) {
            enterWithCallers(function);
        } else {
            builder.calls().enter(location, now, function, Definitions.NONE);
        }
        open.push(type);
        if (builder.calls().role(location) == Role.COLLECTIVE) {
            source.communicators.record(location, now, builder, detail -> details.getOrDefault(detail, -1));
        } else if (builder.calls().role(location) == Role.IRECEIVE) {
            post = builder.records().post(location, now);
        }
        takePosts();
        ends.entered();
    }

    /** Any levels may be recorded. The lowest stands for the place of the call. */
    private void enterWithCallers(int function) throws TraceException {
        int highest = 0;
        for (LongIterator types = details.keySet().iterator(); types.hasNext(); ) {
            highest = Math.max(highest, Vocabulary.levelOf(types.nextLong()));
        }
        int path = Definitions.NONE;
        int line = Definitions.NONE;
        boolean hasCallers = false;
        for (int level = highest; level > 0; level--) {
            long caller = detail(Vocabulary.CALLER + level);
            long place = detail(Vocabulary.CALLER_LINE + level);
            if ((caller | place) != 0) {
                path = builder.definitions().definePath(path, vocabulary.caller(level, caller), line);
                line = vocabulary.callerLine(level, place);
                hasCallers = true;
            }
        }
        if (hasCallers) {
            builder.calls().enterPath(location, now, builder.definitions().definePath(path, function, line));
        } else {
            builder.calls().enter(location, now, function, Definitions.NONE);
        }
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
            if (!source.wasCutOut) {
                report(Damage.Kind.UNBALANCED_LEAVE);
            }
            return;
        }
        while (open.popLong() != type) {
            report(Damage.Kind.UNCLOSED_CALL);
            builder.calls().leave(location, now, TraceBuilder.ANY);
        }
        builder.calls().leave(location, now, TraceBuilder.ANY);
    }

    private void endState(long time) {
        closeState(time);
        state = NO_STATE;
    }

    private void closeState(long time) {
        if (stateIsOpen) {
            builder.calls().leave(location, time, TraceBuilder.ANY);
            stateIsOpen = false;
        }
    }

    private void report(Damage.Kind kind) {
        builder.damage().add(kind, builder.locations().rankOf(location), now);
    }
}
