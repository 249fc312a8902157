package org.commglyph.formats.projections;

import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.build.LateMessages;
import org.commglyph.trace.build.TraceBuilder;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.TraceException;

/** Turns one processor's records into calls. Executions and idle time never nest; packing nests in either. */
final class ProcessorReplay {
    private static final int NOTHING = 0;

    private final int location;
    private final TraceBuilder builder;
    private final LateMessages late;
    private final Mentions mentions;
    private final IntUnaryOperator functionOfEntry;
    /** The record that began what is open. */
    private int block = NOTHING;

    private int packing;
    private long now = Long.MIN_VALUE;

    ProcessorReplay(int location, TraceBuilder builder, Mentions mentions, IntUnaryOperator functionOfEntry) {
        this.functionOfEntry = functionOfEntry;
        this.location = location;
        this.builder = builder;
        this.mentions = mentions;
        late = new LateMessages(builder);
    }

    void perform(Backlog backlog, int row) throws TraceException {
        if (backlog.time(row) < now) {
            report(Damage.Kind.UNSORTED_RECORD);
        }
        now = Math.max(now, backlog.time(row));
        int record = backlog.kind(row);
        long first = backlog.first(row);
        long second = backlog.second(row);
        switch (record) {
            case LogReader.CREATION ->
                mention(PairIds.pack(builder.rankOf(location), PairIds.first(first)), (int) first, second);
            case LogReader.BEGIN_PROCESSING -> {
                begin(record, functionOfEntry.applyAsInt(PairIds.first(second)));
                builder.setChare(location, (int) second);
                mention(first, PairIds.first(second), Mentions.EXECUTED);
            }
            case LogReader.BEGIN_IDLE -> begin(record, named("Idle"));
            case LogReader.END_PROCESSING, LogReader.END_IDLE -> {
                // Each end's number follows its begin's.
                if (block == record - 1) {
                    endBlock();
                } else {
                    report(Damage.Kind.UNBALANCED_LEAVE);
                }
            }
            case LogReader.BEGIN_PACK, LogReader.BEGIN_UNPACK -> {
                builder.enter(
                        location, now, named(record == LogReader.BEGIN_PACK ? "Pack" : "Unpack"), Definitions.NONE);
                packing++;
            }
            case LogReader.END_PACK, LogReader.END_UNPACK -> endPacking();
            case LogReader.END_COMPUTATION, LogReader.END_TRACE -> endBlock();
            default -> {}
        }
    }

    private void mention(long cause, int entry, long bytes) {
        mentions.add(location, late.reach(location, now), now, cause, entry, bytes);
    }

    private void begin(int record, int function) throws TraceException {
        if (block == LogReader.BEGIN_PROCESSING) {
            report(Damage.Kind.UNCLOSED_CALL);
        }
        endBlock();
        builder.enter(location, now, function, Definitions.NONE);
        block = record;
    }

    private void endBlock() {
        builder.leaveAll(location, now);
        block = NOTHING;
        packing = 0;
    }

    private void endPacking() {
        if (packing == 0) {
            report(Damage.Kind.UNBALANCED_LEAVE);
        } else {
            builder.leave(location, now, TraceBuilder.ANY);
            packing--;
        }
    }

    private int named(String name) {
        return builder.definitions().define(new Function(name, name, Role.USER, SourceLine.UNKNOWN));
    }

    private void report(Damage.Kind kind) {
        builder.damage().add(kind, builder.rankOf(location), now);
    }
}
