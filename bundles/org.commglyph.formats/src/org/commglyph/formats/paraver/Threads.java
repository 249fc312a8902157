package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.function.BooleanSupplier;
import org.commglyph.builder.LocationLog;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.LinkEnds;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.text.TraceException;

/** Gives one builder the rows of its threads: all at once, or time after time. */
final class Threads {
    final Backlog backlog;
    final Communicators communicators;
    final TraceBuilder builder;
    final Vocabulary vocabulary;
    final LinkEnds links;

    /** A trace that was cut out of a longer one begins and ends in the middle of calls. */
    final boolean wasCutOut;

    private final Pcf labels;
    private final LocationLog lanes;
    private final Readings readings;

    /** Whether any link so far stays within a task. Most traces have none, and are spared the search. */
    private final BooleanSupplier hasInnerLinks;

    /** Of a trace that grows. */
    private final Int2ObjectOpenHashMap<ThreadReplay> replays = new Int2ObjectOpenHashMap<>();

    /** The links within one task that begin in an MPI call, on the lanes that have been surveyed. */
    private final IntSet innerMessages = new IntOpenHashSet();

    /** {@code lanes} are the locations of the whole trace. */
    Threads(
            Backlog backlog,
            Pcf labels,
            Communicators communicators,
            LocationLog lanes,
            TraceBuilder builder,
            boolean wasCutOut,
            BooleanSupplier hasInnerLinks) {
        this.hasInnerLinks = hasInnerLinks;
        this.backlog = backlog;
        this.labels = labels;
        this.communicators = communicators;
        this.lanes = lanes;
        this.builder = builder;
        this.wasCutOut = wasCutOut;
        vocabulary = new Vocabulary(labels, builder);
        links = new LinkEnds(builder, backlog, this::linkOf);
        readings = new Readings(labels, builder);
    }

    /** The row of its send. */
    private int linkOf(int row) {
        return row - (backlog.kind(row) - ParaverReader.SEND);
    }

    /** {@code order} has some rows of each lane by time, after those that it has been given. */
    ThreadReplay replay(Buckets order, int lane, int location) throws TraceException {
        int rank = lanes.rankOf(lane);
        if (hasInnerLinks.getAsBoolean() && (lane == 0 || lanes.rankOf(lane - 1) != rank)) {
            for (int own = lane; own < order.keys() / 2 && lanes.rankOf(own) == rank; own++) {
                findInnerMessages(order, own);
            }
        }
        for (int place = order.start(order.keys() / 2 + lane); place < order.end(order.keys() / 2 + lane); place++) {
            int row = order.item(place);
            readings.add(
                    location,
                    backlog.time(row),
                    backlog.first(row),
                    backlog.second(row),
                    backlog.kind(row) == ParaverReader.HUGE_READING);
        }
        ThreadReplay replay = builder.isGrowing()
                ? replays.computeIfAbsent(location, any -> new ThreadReplay(location, this))
                : new ThreadReplay(location, this);
        replay.run(order, lane, FailedPolls.of(lane, rank, backlog, order, labels, builder));
        return replay;
    }

    private boolean isInner(int link) {
        return lanes.rankOf(backlog.lane(link)) == lanes.rankOf(backlog.lane(link + 1));
    }

    /** A GPU's copies and OpenMP's tasks are links too. They stay in a task, and begin in no MPI call. */
    boolean isOfMessage(int row) {
        return !hasInnerLinks.getAsBoolean() || !isInner(linkOf(row)) || innerMessages.contains(linkOf(row));
    }

    private void findInnerMessages(Buckets order, int lane) {
        // Within an instant, a send may come before its call's event or after that call's end.
        long lastInMpi = Long.MIN_VALUE;
        boolean isInMpi = builder.isGrowing() && builder.calls().role(lane).isMpi();
        IntArrayList undecided = new IntArrayList();
        for (int place = order.start(lane), end = order.end(lane); place < end; place++) {
            int row = order.item(place);
            long time = backlog.time(row);
            if (backlog.kind(row) == ParaverReader.EVENT && Vocabulary.isMpi(backlog.first(row))) {
                isInMpi = backlog.second(row) != 0;
                lastInMpi = time;
                while (!undecided.isEmpty() && backlog.time(undecided.topInt()) == time) {
                    innerMessages.add(undecided.popInt());
                }
                undecided.clear();
            } else if (backlog.kind(row) == ParaverReader.SEND && isInner(row)) {
                (isInMpi || lastInMpi == time ? innerMessages : undecided).add(row);
            }
        }
    }
}
