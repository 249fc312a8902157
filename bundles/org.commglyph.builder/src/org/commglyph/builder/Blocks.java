package org.commglyph.builder;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Shards;
import org.commglyph.trace.Slab;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.store.Table;

/** A trace's blocks in the order of their ranks, and the two files that they are written to. */
final class Blocks implements Closeable {
    /**
     * A block within the whole trace.
     *
     * @param paths for each of the block's ids, the trace's; as are {@code communicators}, {@code series} and {@code
     *     chares}
     */
    record Placed(Block.Header header, int firstCall, int[] paths, int[] communicators, int[] series, int[] chares) {
        String prefix() {
            return Shards.prefixOf(header.firstRank());
        }
    }

    /** It becomes the store. */
    final StoreWriter store;
    /** The records, which are needed only until the slabs are written. */
    final StoreWriter pending;

    final List<Placed> all = new ArrayList<>();
    /** Those that other processes have written, by their indices. */
    final Map<Integer, Slab> slabs = new HashMap<>();

    private long calls;

    Blocks(Path folder, Path source) throws IOException {
        store = new StoreWriter(folder, source);
        try {
            pending = new StoreWriter(folder, source);
        } catch (IOException e) {
            store.close();
            throw e;
        }
    }

    /** Gives a builder the block's definitions. */
    void add(Block block, TraceBuilder whole) {
        Definitions own = block.definitions();
        Definitions into = whole.definitions();
        all.add(new Placed(
                block.header(),
                (int) calls,
                own == into ? IntStream.range(0, own.pathCount()).toArray() : into.adoptPaths(own),
                into.adoptCommunicators(own),
                whole.samples().adopt(block.header().series()),
                into.adoptChares(own)));
        calls = Capacity.of(calls + block.header().calls(), 1, "call");
    }

    /** What makes one trace of them. */
    Table manifest(Scratch scratch) {
        Table manifest = new Table();
        manifest.put(
                Shards.BLOCKS,
                all.stream().map(block -> block.header.firstRank()).toList());
        for (Placed block : all) {
            Map.of(Shards.PATH_IDS, block.paths, Shards.SERIES_IDS, block.series, Shards.CHARE_IDS, block.chares)
                    .forEach((name, ids) -> {
                        if (IntStream.range(0, ids.length).anyMatch(id -> ids[id] != id)) {
                            manifest.with(block.prefix() + name, scratch.ints(ids.length, id -> ids[id]));
                        }
                    });
        }
        int[] located = all.stream()
                .flatMapToInt(block -> IntStream.of(block.header.located()).map(id -> block.series[id]))
                .distinct()
                .sorted()
                .toArray();
        return manifest.with("series.ofLocations", scratch.ints(located.length, at -> located[at]));
    }

    @Override
    public void close() throws IOException {
        try (store) {
            pending.close();
        }
    }
}
