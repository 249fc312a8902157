package org.commglyph.trace;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Join;
import org.commglyph.trace.store.Layers;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.store.Values;

/**
 * Makes a trace's columns of those that its store has in shards. A block has the calls and samples of some locations,
 * and a {@link Slab} the actions and messages of some time. So messages lie slab after slab, and all else rank after
 * rank.
 */
public final class Shards {
    /** The manifest: each block's first rank, and the slabs. */
    public static final String BLOCKS = "blocks";

    public static final String SLABS = "slabs";

    /** For a block's own ids, those of the trace. Each is absent where they are the same. */
    public static final String PATH_IDS = "pathIds";

    public static final String SERIES_IDS = "seriesIds";
    public static final String CHARE_IDS = "chareIds";

    /**
     * A block of a trace that grows has its calls and samples in so many stretches of time. A closed slab of it has
     * each location's first call as it was then.
     */
    public static final String STRETCHES = "stretches";

    public static final String FIRST_CALLS = "firstCalls";

    /** The {@linkplain #keyOfSamples keys} that its stretches have, ascending. */
    public static final String SAMPLE_KEYS = "sampleKeys";

    private static final List<String> CALL_IDS =
            List.of("actions.call", "messages.completing", "messages.posting", "collectives.completing");

    /** All are empty for a store without shards. */
    final Table whole = new Table();

    private final List<Integer> firstRanks;
    private final List<Sections> blocks;
    private final List<Sections> slabs;
    private final Scratch scratch;

    public Shards(Sections store, Scratch scratch) {
        this.scratch = scratch;
        firstRanks = store.list(BLOCKS, Integer.class);
        blocks =
                firstRanks.stream().map(first -> blockOf(store, first, scratch)).toList();
        if (!blocks.isEmpty()) {
            joinBlocks();
        }
        slabs = store.list(SLABS, Slab.class).stream()
                .map(slab -> renumbered(store.within(Slab.prefixOf(slab.index()))))
                .toList();
        if (!slabs.isEmpty()) {
            joinSlabs();
        }
    }

    List<Sections> blocks() {
        return blocks;
    }

    int firstRankOf(int block) {
        return firstRanks.get(block);
    }

    /** With the ids that their calls have in the whole. */
    public List<Sections> slabs() {
        return slabs;
    }

    /** What the names of a block's sections begin with. */
    public static String prefixOf(int firstRank) {
        return "block." + firstRank + ".";
    }

    public static Join callsOf(List<Sections> blocks, Scratch scratch) {
        return Join.inTurn(blocks, "calls.path", scratch);
    }

    public static String stretchOf(int index) {
        return "stretch." + index + ".";
    }

    /** Samples lie in the order of this. */
    public static long keyOfSamples(int location, int series) {
        return PairIds.pack(location, series);
    }

    private static Join samplesOf(List<Sections> stretches, LongColumn keys, Scratch scratch) {
        List<IntColumn> locations =
                stretches.stream().map(each -> each.ints("samples.location")).toList();
        List<IntColumn> series =
                stretches.stream().map(each -> each.ints("samples.series")).toList();
        return new Join(
                stretches,
                keys.size(),
                (stretch, owner) -> Search.first(
                        0,
                        series.get(stretch).size(),
                        row -> owner < keys.size()
                                && keyOfSamples(
                                                locations.get(stretch).get(row),
                                                series.get(stretch).get(row))
                                        >= keys.get(owner)),
                scratch);
    }

    public static Sections blockOf(Sections store, int firstRank, Scratch scratch) {
        Sections block = store.within(prefixOf(firstRank));
        if (!block.has(STRETCHES)) {
            return block;
        }
        List<Sections> stretches = IntStream.range(0, block.get(STRETCHES, Integer.class))
                .mapToObj(index -> block.within(stretchOf(index)))
                .toList();
        Join calls = Join.byOwner(stretches, "locations.firstCall", scratch);
        Join samples = samplesOf(stretches, block.longs(SAMPLE_KEYS), scratch);
        LongColumn written = calls.longs("calls.end");
        IntColumn lingering = block.ints("lingering.call");
        LongColumn ends = block.longs("lingering.end");
        Table joined = new Table().with("calls.start", calls.longs("calls.start"));
        Stream.of("calls.path", "calls.up", "calls.chare").forEach(name -> joined.with(name, calls.ints(name)));
        Stream.of("samples.series", "samples.location", "samples.peer")
                .forEach(name -> joined.with(name, samples.ints(name)));
        Stream.of("samples.time", "samples.value").forEach(name -> joined.with(name, samples.longs(name)));
        return Layers.of(
                joined.with("calls.end", scratch.lazyLongs(calls.size(), (from, into, first, count) -> {
                    written.copy(from, into, first, count);
                    for (int at = lingering.firstAtLeast(0, lingering.size(), from);
                            at < lingering.size() && lingering.get(at) < from + count;
                            at++) {
                        into[first + lingering.get(at) - from] = ends.get(at);
                    }
                })),
                block);
    }

    private Sections renumbered(Sections slab) {
        if (!slab.has(FIRST_CALLS)) {
            return slab;
        }
        IntColumn then = slab.ints(FIRST_CALLS);
        IntColumn now = whole.ints("locations.firstCall");
        Table own = new Table();
        for (String name : CALL_IDS) {
            IntColumn calls = slab.ints(name);
            own.with(name, scratch.lazyInts(calls.size(), Values.of(row -> {
                int location = then.firstAtLeast(0, then.size(), calls.get(row) + 1) - 1;
                return location < 0 ? Calls.NONE : calls.get(row) - then.get(location) + now.get(location);
            })));
        }
        return Layers.of(own, slab);
    }

    private void joinBlocks() {
        Join calls = callsOf(blocks, scratch);
        Join locations = Join.inTurn(blocks, "locations.unclosed", scratch);
        whole.with("locations.firstCall", locations.bounds("locations.firstCall", calls));
        whole.with("locations.unclosed", locations.shifted("locations.unclosed", calls.offsets()));
        addLongs(calls, "calls.start", "calls.end");
        addInts(calls, "calls.up");
        addRenamed(calls, blocks, PATH_IDS, "calls.path");
        joinChares();

        Join subtotals = Join.inTurn(blocks, "subtotals.path", scratch);
        whole.with("subtotals.location", subtotals.shifted("subtotals.location", locations.offsets()));
        addInts(subtotals, "subtotals.batch", "subtotals.count", "subtotals.longestCall");
        addLongs(subtotals, "subtotals.nanos", "subtotals.longest", "subtotals.end");
        addRenamed(subtotals, blocks, PATH_IDS, "subtotals.path", "subtotals.outerPath");

        Join samples = Join.inTurn(blocks, "samples.series", scratch);
        whole.with("samples.location", samples.shifted("samples.location", locations.offsets()));
        addInts(samples, "samples.peer");
        addLongs(samples, "samples.time", "samples.value");
        addRenamed(samples, blocks, SERIES_IDS, "samples.series");
    }

    /** The column is empty where no call has a chare. */
    private void joinChares() {
        String name = "calls.chare";
        boolean hasChares = blocks.stream().anyMatch(block -> block.ints(name).size() > 0);
        List<Sections> filled = blocks.stream()
                .map(block -> hasChares && block.ints(name).size() == 0
                        ? Layers.of(
                                new Table()
                                        .with(
                                                name,
                                                scratch.ints(
                                                        block.ints("calls.path").size())),
                                block)
                        : block)
                .toList();
        addRenamed(Join.inTurn(filled, name, scratch), filled, CHARE_IDS, name);
    }

    private void joinSlabs() {
        Join actions = Join.byOwner(slabs, "ranks.firstAction", scratch);
        Join messages = Join.inTurn(slabs, "messages.sender", scratch);
        Join collectives = Join.inTurn(slabs, "collectives.root", scratch);
        whole.with("ranks.firstAction", actions.firsts());
        addInts(actions, "actions.kind", "actions.call", "actions.path");
        // Only chares have rounds, and they have one slab.
        addInts(Join.inTurn(slabs, "actions.round", scratch), "actions.round");
        IntFunction<IntColumn> kinds = actions.opening(slab -> slab.ints("actions.kind"));
        whole.with(
                "actions.subject",
                actions.shifted(
                        "actions.subject",
                        (slab, action, subject) -> subject
                                + (kinds.apply(slab).get(action) == Program.Kind.COLLECTIVE.ordinal()
                                                ? collectives
                                                : messages)
                                        .shift(slab, 0)));

        addInts(
                messages,
                "messages.sender",
                "messages.receiver",
                "messages.tag",
                "messages.communicator",
                "messages.evidence",
                "messages.completing",
                "messages.posting");
        addLongs(messages, "messages.bytes", "messages.sendTime", "messages.receiveTime");
        whole.with("messages.send", messages.pointingInto(actions, "messages.send", "messages.sender"));
        whole.with("messages.receive", messages.pointingInto(actions, "messages.receive", "messages.receiver"));

        addInts(
                collectives,
                "collectives.communicator",
                "collectives.root",
                "collectives.completing",
                "collectives.side");
        addLongs(collectives, "collectives.bytes");
    }

    private void addInts(Join join, String... names) {
        Stream.of(names).forEach(name -> whole.with(name, join.ints(name)));
    }

    private void addLongs(Join join, String... names) {
        Stream.of(names).forEach(name -> whole.with(name, join.longs(name)));
    }

    private void addRenamed(Join join, List<Sections> parts, String ids, String... names) {
        if (parts.stream().noneMatch(block -> block.has(ids))) {
            addInts(join, names);
            return;
        }
        IntFunction<IntUnaryOperator> renaming =
                join.opening(block -> block.has(ids) ? block.ints(ids)::get : id -> id);
        for (String name : names) {
            whole.with(
                    name,
                    join.changed(
                            name,
                            (block, row, id) ->
                                    id < 0 ? id : renaming.apply(block).applyAsInt((int) id)));
        }
    }
}
