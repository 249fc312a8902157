package org.commglyph.formats.paje;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Ranges;
import org.commglyph.formats.paje.Exported.Fact;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.TraceException;

/** Gives a builder the {@link Row}s of its locations. A subclass repairs the defects of the program that wrote them. */
class Replay {
    private static final List<Fact> FACTS = List.of(Fact.values());

    final TraceBuilder builder;
    final Backlog backlog;
    private final TraceBuilder whole;

    /** The builder's ids for those of the whole. */
    private final IntUnaryOperator functions;

    private final Int2IntOpenHashMap lines = new Int2IntOpenHashMap();
    private final Ranges ranges;
    private int current;

    /** {@code builder} is the whole, or a fork of it. */
    Replay(Ranges ranges, TraceBuilder whole, TraceBuilder builder) {
        this.ranges = ranges;
        this.whole = whole;
        this.builder = builder;
        backlog = ranges.backlog();
        functions = builder.definitions().functionsOf(whole.definitions());
    }

    /** That of the row which is being performed. */
    final String position() {
        return ranges.positionOf(current);
    }

    final void perform(int row, int location) throws TraceException {
        current = row;
        long time = backlog.time(row);
        Row kind = Row.of(backlog, row);
        switch (kind) {
            case ENTER, ENTER_BARE -> enter(location, row, kind == Row.ENTER);
            case LEAVE -> leave(location, time);
            case SET -> {
                builder.calls().lastsUntilTheEnd(location);
                reset(location, time);
            }
            case RESET -> reset(location, time);
            case END -> end(location, time);
            case SEND, RECEIVE -> link(location, row, kind == Row.SEND);
            case POST -> builder.records().post(location, time);
            case COLLECTIVE ->
                builder.amend()
                        .describeCollective(
                                builder.records().collective(location, time),
                                PairIds.first(backlog.first(row)),
                                (int) backlog.first(row),
                                backlog.second(row));
            default -> performOwn(location, row, kind);
        }
    }

    /** For the rows that only one producer has. */
    void performOwn(int location, int row, Row kind) {}

    void enter(int location, int row, boolean implies) throws TraceException {
        int function = PairIds.first(backlog.first(row));
        if (function != Definitions.NONE) {
            builder.calls()
                    .enter(location, backlog.time(row), functions.applyAsInt(function), line((int) backlog.first(row)));
            if (implies) {
                recordWhatTheCallImplies(location, row);
            }
        }
    }

    private int line(int id) {
        int known = lines.get(id);
        if (known == Definitions.NONE && id != Definitions.NONE) {
            known = builder.definitions().define(whole.definitions().line(id));
            lines.put(id, known);
        }
        return known;
    }

    void recordWhatTheCallImplies(int location, int row) {
        builder.records().recordWhatTheCallImplies(location, backlog.time(row));
    }

    void leave(int location, long time) {
        builder.calls().leave(location, time, TraceBuilder.ANY);
    }

    void reset(int location, long time) {
        builder.calls().leaveAll(location, time);
    }

    /** A rank that ends in an MPI call has not come out of it. */
    void end(int location, long time) {
        if (builder.calls().role(location).isMpi()) {
            builder.calls().abandon(location, time);
        }
        reset(location, time);
    }

    private boolean has(int row, Fact fact) {
        int known = (int) backlog.second(row - 1);
        return known >= 0 && FACTS.get(known) == fact;
    }

    /** A link has the number of the row of its end that comes first. */
    private void link(int location, int row, boolean sends) {
        if (has(row, Fact.SILENT)) {
            return;
        }
        int record = record(location, row, sends);
        int other = (int) backlog.first(row - 1);
        if (other >= 0 && has(other, Fact.SILENT)) {
            builder.amend().implyOtherEnd(record, whole.locations().rankOf(backlog.lane(other)));
        } else if (other >= 0) {
            builder.amend().link(record, Math.min(row, other));
            if (!sends && (has(row, Fact.INFERRED) || has(row, Fact.INFERRED_SOURCE))) {
                builder.amend().doubt(record, has(row, Fact.INFERRED));
            }
        } else if (builder.isGrowing() && (int) backlog.first(row) == TraceBuilder.ANY) {
            builder.amend().link(record, row);
        }
    }

    private int record(int location, int row, boolean sends) {
        int communicator = PairIds.first(backlog.second(row - 1));
        int tag = PairIds.first(backlog.first(row));
        int peer = (int) backlog.first(row);
        boolean blocks = (int) backlog.second(row - 1) < 0
                ? builder.calls().role(location).blocks()
                : !has(row, Fact.NONBLOCKING);
        return sends
                ? builder.records()
                        .send(location, backlog.time(row), blocks, peer, communicator, tag, backlog.second(row))
                : builder.records().receive(location, backlog.time(row), peer, communicator, tag, backlog.second(row));
    }

    /** Hands over what it holds back, if no row from a time on can change that. */
    void settle(long time) {}
}
