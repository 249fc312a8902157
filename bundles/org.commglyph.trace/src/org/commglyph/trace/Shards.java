package org.commglyph.trace;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Join;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;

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

    private final Scratch scratch;
    private final Table whole = new Table();

    private Shards(Scratch scratch) { this.scratch = scratch; }

    /** What the names of a block's sections begin with. */
    public static String prefixOf(int firstRank) { return "block." + firstRank + "."; }

    /** None for a store without shards. */
    static Table join(Sections store, Scratch scratch) {
        Shards shards = new Shards(scratch);
        if (store.has(BLOCKS)) {
            shards.joinBlocks(store);
            shards.joinSlabs(slabsOf(store));
        }
        return shards.whole;
    }

    static List<Sections> slabsOf(Sections store) {
        return store.list(SLABS, Slab.class).stream().map(slab -> store.within(Slab.prefixOf(slab.index()))).toList();
    }

    public static Join callsOf(List<Sections> blocks, Scratch scratch) { return Join.inTurn(blocks, "calls.path", scratch); }

    private void joinBlocks(Sections store) {
        List<Sections> blocks = store.list(BLOCKS, Integer.class).stream().map(first -> store.within(prefixOf(first))).toList();

        Join calls = callsOf(blocks, scratch);
        Join locations = Join.inTurn(blocks, "locations.unclosed", scratch);
        whole.with("locations.firstCall", locations.bounds("locations.firstCall", calls));
        whole.with("locations.unclosed", locations.shifted("locations.unclosed", calls.offsets()));
        addLongs(calls, "calls.start", "calls.end");
        addInts(calls, "calls.up");
        addRenamed(calls, blocks, PATH_IDS, "calls.path");
        addInts(Join.inTurn(blocks, "calls.chare", scratch), "calls.chare");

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

    private void joinSlabs(List<Sections> slabs) {
        Join actions = Join.byOwner(slabs, "ranks.firstAction", scratch);
        Join messages = Join.inTurn(slabs, "messages.sender", scratch);
        Join collectives = Join.inTurn(slabs, "collectives.root", scratch);
        whole.with("ranks.firstAction", actions.firsts());
        addInts(actions, "actions.kind", "actions.call", "actions.path");
        // Only chares have rounds, and they have one slab.
        addInts(Join.inTurn(slabs, "actions.round", scratch), "actions.round");
        IntFunction<IntColumn> kinds = actions.opening(slab -> slab.ints("actions.kind"));
        whole.with("actions.subject", actions.shifted("actions.subject", (slab, action, subject) -> subject
                + (kinds.apply(slab).get(action) == Program.Kind.COLLECTIVE.ordinal() ? collectives : messages).shift(slab, 0)));

        addInts(messages, "messages.sender", "messages.receiver", "messages.tag", "messages.communicator", "messages.evidence", "messages.completing", "messages.posting");
        addLongs(messages, "messages.bytes", "messages.sendTime", "messages.receiveTime");
        whole.with("messages.send", messages.pointingInto(actions, "messages.send", "messages.sender"));
        whole.with("messages.receive", messages.pointingInto(actions, "messages.receive", "messages.receiver"));

        addInts(collectives, "collectives.communicator", "collectives.root", "collectives.completing", "collectives.recordedCompletion", "collectives.side");
        addLongs(collectives, "collectives.bytes");
    }

    private void addInts(Join join, String... names) { Stream.of(names).forEach(name -> whole.with(name, join.ints(name))); }

    private void addLongs(Join join, String... names) { Stream.of(names).forEach(name -> whole.with(name, join.longs(name))); }

    private void addRenamed(Join join, List<Sections> blocks, String ids, String... names) {
        if (blocks.stream().noneMatch(block -> block.has(ids))) {
            addInts(join, names);
            return;
        }
        IntFunction<IntUnaryOperator> renaming = join.opening(block -> block.has(ids) ? block.ints(ids)::get : id -> id);
        for (String name : names) {
            whole.with(name, join.changed(name, (block, row, id) -> id < 0 ? id : renaming.apply(block).applyAsInt((int) id)));
        }
    }
}
