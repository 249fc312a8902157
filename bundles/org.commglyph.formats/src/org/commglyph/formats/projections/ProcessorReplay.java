package org.commglyph.formats.projections;

import java.util.function.IntUnaryOperator;
import org.commglyph.builder.Mentions;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.TraceException;

/**
 * Turns one processor's records into calls, and into {@link Mentions} with entry methods as tags and event numbers as
 * links. Executions and idle time never nest; packing and flushes do.
 */
final class ProcessorReplay {
    private static final int NOTHING = 0;
    private static final long NEVER = Long.MIN_VALUE;
    private static final Function IDLE = Function.of("Idle", Role.RUNTIME);
    private static final Function PACK = Function.of("Pack", Role.USER);
    private static final Function UNPACK = Function.of("Unpack", Role.USER);

    private final int location;
    private final TraceBuilder builder;

    private final IntUnaryOperator functionOfEntry;
    /** The record that began what is open. */
    private int block = NOTHING;

    private int packing;
    private long now = Long.MIN_VALUE;

    /** When the flush began that is under way, and when tracing was switched off. */
    private long flushing = NEVER;

    private long switchedOff = NEVER;

    ProcessorReplay(int location, TraceBuilder builder, IntUnaryOperator functionOfEntry) {
        this.functionOfEntry = functionOfEntry;
        this.location = location;
        this.builder = builder;
    }

    void perform(Backlog backlog, int row) throws TraceException {
        if (backlog.time(row) < now) {
            report(Damage.Kind.UNSORTED_RECORD);
        }
        now = Math.max(now, backlog.time(row));
        int record = backlog.kind(row);
        long first = backlog.first(row);
        long second = backlog.second(row);
        if (record != LogReader.END_FLUSH) {
            flushing = NEVER;
        }
        if (record != LogReader.BEGIN_TRACE && record != LogReader.BEGIN_FLUSH && record != LogReader.END_FLUSH) {
            switchedOff = NEVER;
        }
        switch (record) {
            case LogReader.CREATION ->
                link(
                        builder.records()
                                .send(
                                        location,
                                        now,
                                        false,
                                        TraceBuilder.ANY,
                                        Definitions.UNKNOWN_COMMUNICATOR,
                                        (int) first,
                                        Math.max(Messages.UNKNOWN_SIZE, second)),
                        PairIds.first(first));
            case LogReader.BEGIN_PROCESSING -> {
                begin(record, functionOfEntry.applyAsInt(PairIds.first(second)));
                builder.calls().setChare(location, (int) second);
                link(
                        builder.records()
                                .receive(
                                        location,
                                        now,
                                        PairIds.first(first),
                                        Definitions.UNKNOWN_COMMUNICATOR,
                                        PairIds.first(second),
                                        (int) second),
                        (int) first);
            }
            case LogReader.BEGIN_IDLE -> begin(record, define(IDLE));
            case LogReader.END_PROCESSING, LogReader.END_IDLE -> {
                // Each end's number follows its begin's.
                if (block == record - 1) {
                    endBlock();
                } else {
                    report(Damage.Kind.UNBALANCED_LEAVE);
                }
            }
            case LogReader.BEGIN_PACK, LogReader.BEGIN_UNPACK -> {
                builder.calls()
                        .enter(location, now, define(record == LogReader.BEGIN_PACK ? PACK : UNPACK), Definitions.NONE);
                packing++;
            }
            case LogReader.END_PACK, LogReader.END_UNPACK -> endPacking();
            case LogReader.END_COMPUTATION -> endBlock();
            case LogReader.END_TRACE -> {
                endBlock();
                switchedOff = now;
            }
            case LogReader.BEGIN_TRACE -> {
                pause(Function.SWITCHED_OFF, switchedOff);
                switchedOff = NEVER;
            }
            case LogReader.BEGIN_FLUSH -> flushing = now;
            case LogReader.END_FLUSH -> pause(Function.FLUSH, switchedOff == NEVER ? flushing : NEVER);
            default -> {}
        }
    }

    private void link(int mention, int event) {
        if (event >= 0) {
            builder.amend().link(mention, event);
        }
    }

    private void begin(int record, int function) throws TraceException {
        if (block == LogReader.BEGIN_PROCESSING) {
            report(Damage.Kind.UNCLOSED_CALL);
        }
        endBlock();
        builder.calls().enter(location, now, function, Definitions.NONE);
        block = record;
    }

    private void endBlock() {
        builder.calls().leaveAll(location, now);
        block = NOTHING;
        packing = 0;
    }

    private void endPacking() {
        if (packing == 0) {
            report(Damage.Kind.UNBALANCED_LEAVE);
        } else {
            builder.calls().leave(location, now, TraceBuilder.ANY);
            packing--;
        }
    }

    private void pause(Function pause, long since) throws TraceException {
        if (since != NEVER) {
            builder.calls().add(location, pause, since, now);
        }
    }

    private int define(Function function) {
        return builder.definitions().define(function);
    }

    private void report(Damage.Kind kind) {
        builder.damage().add(kind, builder.locations().rankOf(location), now);
    }
}
