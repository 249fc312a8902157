package org.commglyph.trace;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Join;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.Layers;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.store.Values;
import org.commglyph.trace.work.Progress;

/** All that holds times, on one clock. A store has the {@link Correction}, which is applied as they are read. */
public final class CorrectedTimes {
    private static final List<String> CALL_TIMES = List.of("calls.start", "calls.end");

    private final Shards shards;
    private final Locations locations;
    private final Correction correction;
    private final Scratch scratch;

    /** Those of the samples and the messages. */
    private final List<Times> moments;

    /** A column of times, and its corrected values in each block or slab. */
    private record Times(String name, List<Sections> parts, IntFunction<Values> ofPart) {
        int sizeOf(int part) {
            return parts.get(part).longs(name).size();
        }
    }

    public CorrectedTimes(Shards shards, Locations locations, Correction correction, Scratch scratch) {
        this.shards = shards;
        this.locations = locations;
        this.correction = correction;
        this.scratch = scratch;
        moments = List.of(
                ofRows("samples.time", "samples.location"),
                ofMessages("messages.sendTime", "messages.send", "messages.sender", "messages.receiver"),
                ofMessages("messages.receiveTime", "messages.receive", "messages.receiver", "messages.sender"));
    }

    /** For a block's own locations. */
    private IntUnaryOperator ranksIn(int block) {
        int first = locations.first(shards.firstRankOf(block));
        return location -> locations.rank(first + location);
    }

    private Values ofCalls(int block, String name) {
        LongColumn recorded = shards.blocks().get(block).longs(name);
        IntColumn firsts = shards.blocks().get(block).ints("locations.firstCall");
        IntUnaryOperator ranks = ranksIn(block);
        return (from, into, first, count) -> {
            recorded.copy(from, into, first, count);
            for (int location = firsts.firstAtLeast(0, firsts.size(), from + 1) - 1, at = 0; at < count; location++) {
                int rank = ranks.applyAsInt(location);
                for (int end = Math.min(count, firsts.get(location + 1) - from); at < end; at++) {
                    into[first + at] = correction.apply(rank, into[first + at]);
                }
            }
        };
    }

    /** What is of no location keeps its time. */
    private Times ofRows(String name, String owners) {
        return new Times(name, shards.blocks(), block -> {
            LongColumn recorded = shards.blocks().get(block).longs(name);
            IntColumn own = shards.blocks().get(block).ints(owners);
            IntUnaryOperator ranks = ranksIn(block);
            return Values.of(row -> own.get(row) < 0
                    ? recorded.get(row)
                    : correction.apply(ranks.applyAsInt(own.get(row)), recorded.get(row)));
        });
    }

    /** An end with no action has the time of the other end, and so its clock. */
    private Times ofMessages(String name, String action, String rank, String peer) {
        return new Times(name, shards.slabs(), index -> {
            Sections slab = shards.slabs().get(index);
            LongColumn recorded = slab.longs(name);
            IntColumn actions = slab.ints(action);
            IntColumn ranks = slab.ints(rank);
            IntColumn peers = slab.ints(peer);
            return Values.of(message -> correction.apply(
                    (actions.get(message) == Actions.NONE ? peers : ranks).get(message), recorded.get(message)));
        });
    }

    /** From the first call, message or sample to the last. */
    public Window extent(Kept chores) {
        LongSummaryStatistics whole = new LongSummaryStatistics();
        cover(whole, "calls", shards.blocks().size(), this::extentOfCalls, chores);
        for (Times times : moments) {
            cover(
                    whole,
                    times.name,
                    times.parts.size(),
                    part -> extentOf(times.ofPart.apply(part), times.sizeOf(part)),
                    chores);
        }
        return new Window(whole.getMin(), whole.getMax());
    }

    private static void cover(
            LongSummaryStatistics whole,
            String name,
            int parts,
            IntFunction<LongSummaryStatistics> extents,
            Kept chores) {
        chores
                .inRanges(
                        name,
                        parts,
                        "",
                        Progress.NONE,
                        (first, end, own) -> own.list(
                                "extents",
                                Window.class,
                                () -> IntStream.range(first, end)
                                        .mapToObj(extents)
                                        .filter(some -> some.getCount() > 0)
                                        .map(some -> new Window(some.getMin(), some.getMax()))
                                        .toList()))
                .stream()
                .flatMap(List::stream)
                .flatMapToLong(some -> LongStream.of(some.from(), some.to()))
                .forEach(whole);
    }

    /** A correction keeps the order of a rank's times. */
    private LongSummaryStatistics extentOfCalls(int block) {
        Calls calls = new Calls(shards.blocks().get(block));
        IntUnaryOperator ranks = ranksIn(block);
        LongSummaryStatistics extent = new LongSummaryStatistics();
        for (int location = 0; calls.first(location) < calls.count(); location++) {
            if (calls.first(location) < calls.first(location + 1)) {
                extent.accept(correction.apply(ranks.applyAsInt(location), calls.start(calls.first(location))));
                extent.accept(correction.apply(ranks.applyAsInt(location), calls.lastEnd(location)));
            }
        }
        return extent;
    }

    private static LongSummaryStatistics extentOf(Values times, int size) {
        LongSummaryStatistics extent = new LongSummaryStatistics();
        long[] some = new long[Subtotals.BATCH];
        for (int from = 0, count; from < size; from += count) {
            count = Math.min(some.length, size - from);
            times.copy(from, some, 0, count);
            for (int at = 0; at < count; at++) {
                extent.accept(some[at]);
            }
        }
        return extent;
    }

    /** A store's sections with those times. {@code stored} has its correction. */
    static Sections over(Sections recorded, Sections stored, Shards shards, Scratch scratch) {
        CorrectedTimes times =
                new CorrectedTimes(shards, new Locations(recorded), new Correction(stored, scratch), scratch);
        return Layers.of(times.table(), stored, recorded);
    }

    /** The columns that differ from the recorded ones, and are not stored. */
    private Table table() {
        Table table = new Table();
        CALL_TIMES.forEach(name -> addTo(table, new Times(name, shards.blocks(), block -> ofCalls(block, name))));
        moments.forEach(times -> addTo(table, times));
        addTo(table, ofRows("subtotals.end", "subtotals.location"));
        return table;
    }

    private void addTo(Table table, Times times) {
        table.with(
                times.name,
                Join.inTurn(times.parts, part -> part.longs(times.name).size(), scratch)
                        .longs(times.ofPart));
    }

    /** A drift changes the calls' durations, but not which rows their subtotals have. A trace that grows has none. */
    public Table subtotals(Kept chores) {
        if (!correction.drifts() || shards.whole.ints("subtotals.path").size() == 0) {
            return new Table();
        }
        Join rows = Join.inTurn(
                chores.inRanges("subtotals", shards.blocks().size(), "", Progress.NONE, this::sumUp),
                "longestCall",
                scratch);
        return new Table()
                .with("subtotals.nanos", rows.longs("nanos"))
                .with("subtotals.longest", rows.longs("longest"))
                .with("subtotals.longestCall", rows.ints("longestCall"));
    }

    private Table sumUp(int firstBlock, int endBlock, Kept own) {
        Table rows = new Table()
                .with("nanos", own.longs("nanos"))
                .with("longest", own.longs("longest"))
                .with("longestCall", own.ints("longestCall"));
        for (int block = firstBlock; own.isNew() && block < endBlock; block++) {
            try (Scratch room = scratch.temporary()) {
                Table more = sumUp(block, room);
                rows.longs("nanos").addAll(more.longs("nanos"));
                rows.longs("longest").addAll(more.longs("longest"));
                rows.ints("longestCall").addAll(more.ints("longestCall"), call -> call);
            }
        }
        return rows;
    }

    private Table sumUp(int block, Scratch room) {
        Sections recorded = shards.blocks().get(block);
        Table times = new Table();
        for (String name : CALL_TIMES) {
            times.with(name, room.lazyLongs(recorded.longs(name).size(), ofCalls(block, name)));
        }
        return SubtotalLog.of(Layers.of(times, recorded), room);
    }
}
