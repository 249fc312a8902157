package org.commglyph.formats.pjdump;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.builder.SampleLog;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.LinkEnds;
import org.commglyph.formats.io.MessageEnds;
import org.commglyph.formats.paje.Container;
import org.commglyph.formats.paje.Hierarchy;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Samples;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.TraceException;

/** One container's rows, in the order of time. */
final class ContainerReplay {
    private final Backlog backlog;
    private final Buckets order;
    private final int lane;

    private final Container container;
    private final Hierarchy hierarchy;
    private final List<String> types;
    private final boolean hasLanes;

    ContainerReplay(
            Backlog backlog, Buckets order, int lane, Container container, Hierarchy hierarchy, List<String> types) {
        this.backlog = backlog;
        this.order = order;
        this.lane = lane;
        this.container = container;
        this.hierarchy = hierarchy;
        this.types = types;
        hasLanes = typesOverlap();
    }

    int rows() {
        return order.size(lane);
    }

    /** In the whole trace. It is added when it is first asked for. */
    private int locationOf(int row) throws TraceException {
        int main = hierarchy.locationOf(container);
        return hasLanes && isState(row) ? hierarchy.locationOf(container, types.get(type(row))) : main;
    }

    /** Gives the container the locations that its rows need, and the whole trace its samples. */
    void place(SampleLog samples) throws TraceException {
        int[] rows = order.toArray(lane);
        for (int row : rows) {
            if (backlog.kind(row) != PjDumpReader.SAMPLE) {
                locationOf(row);
            }
        }
        int main = container.location();
        IntStream.of(rows)
                .filter(row -> backlog.kind(row) == PjDumpReader.SAMPLE)
                .forEach(row -> {
                    int series = (int) backlog.first(row);
                    samples.add(
                            main,
                            backlog.time(row),
                            main == Samples.NONE ? samples.qualify(container.name(), series) : series,
                            Double.longBitsToDouble(backlog.second(row)));
                });
    }

    /** Types of state that are never active together share one stack. */
    private boolean typesOverlap() {
        long busyUntil = Long.MIN_VALUE;
        int busyType = -1;
        for (int place = order.start(lane); place < order.end(lane); place++) {
            int row = order.item(place);
            if (isState(row) && backlog.time(row) < busyUntil && type(row) != busyType) {
                return true;
            }
            if (isState(row) && backlog.first(row) > busyUntil) {
                busyUntil = backlog.first(row);
                busyType = type(row);
            }
        }
        return false;
    }

    /**
     * Once all containers are placed, any thread may run one.
     *
     * @param whole the definitions that the rows name
     * @param inFork gives a location of the whole its id in the fork
     */
    void run(Definitions whole, TraceBuilder fork, IntUnaryOperator inFork) throws TraceException {
        Map<Integer, Nesting> nestings = new LinkedHashMap<>();
        LinkEnds links = new LinkEnds(fork, backlog, row -> backlog.kind(row) == PjDumpReader.SEND ? row : row - 1);
        MessageEnds ends = new MessageEnds(inFork.applyAsInt(container.location()), fork, links);
        int[] rows = IntStream.of(order.toArray(lane))
                .filter(row -> backlog.kind(row) != PjDumpReader.SAMPLE)
                .toArray();
        for (int from = 0, to = 0; from < rows.length; from = to) {
            long time = backlog.time(rows[from]);
            for (; to < rows.length && backlog.time(rows[to]) == time; to++) {
                if (isState(rows[to])) {
                    ends.expect(whole.function((int) backlog.second(rows[to])).role());
                } else {
                    ends.expect(rows[to], backlog.kind(rows[to]) == PjDumpReader.SEND);
                }
            }
            nestings.values().forEach(nesting -> nesting.leaveBefore(time));
            ends.begin(time);
            for (int row : Arrays.stream(rows, from, to).filter(this::isState).toArray()) {
                Nesting nesting = nestings.computeIfAbsent(
                        inFork.applyAsInt(locationOf(row)), location -> new Nesting(location, fork));
                Function function = whole.function((int) backlog.second(row));
                if (nesting.enter(
                        time,
                        backlog.first(row),
                        backlog.kind(row),
                        fork.definitions().define(function))) {
                    ends.entered();
                }
            }
            ends.finish();
        }
        nestings.values().forEach(nesting -> nesting.leaveBefore(Long.MAX_VALUE));
    }

    private boolean isState(int row) {
        return backlog.kind(row) >= 0;
    }

    private int type(int state) {
        return PairIds.first(backlog.second(state));
    }
}
