package org.commglyph.builder;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.commons.io.function.IOConsumer;
import org.commglyph.trace.Annex;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Shards;
import org.commglyph.trace.Slab;
import org.commglyph.trace.TaskCrew;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.work.Progress;

/**
 * The files by which the tasks of a job share the work on a trace. A part has the blocks that one task has decoded, and
 * stays as a shard of the store. A second file has its records, and a third some slabs of all ranks. The fit of the
 * clocks is one file for all.
 */
public final class Handover {
    /** What the names of those files end in. */
    public static final String RECORDS = ".records";

    public static final String SLABS = ".slabs";

    private static final String HEADERS = "headers";
    private static final String OF_RECORDS = "records.checksum";

    private final TraceBuilder builder;
    /** Of the parts that have been taken. */
    private long checksum;

    public Handover(TraceBuilder builder) {
        this.builder = builder;
    }

    /** {@code more} may add sections. */
    public void writePart(Path file, IOConsumer<Sink> more) throws IOException {
        try (Blocks blocks = builder.takeBlocks()) {
            blocks.store.put(
                    HEADERS, builder.decoded.stream().map(Block::header).toList());
            builder.decoded.forEach(block -> block.definitions().writeTo(blocks.store.within(block.prefix()), false));
            blocks.store.put(OF_RECORDS, blocks.pending.commit(Path.of(file + RECORDS)));
            more.accept(blocks.store);
            blocks.store.commit(file);
        }
    }

    /** Whether a part has the file of records that it was written with. */
    public static boolean isWhole(StoreReader part) {

        try (StoreReader records = StoreReader.ofShard(Path.of(part.file() + RECORDS))) {
            return records.checksum() == part.get(OF_RECORDS, Long.class);
        } catch (IOException e) {
            return false;
        }
    }

    /** Takes the next part, which is not copied. */
    public void takePart(StoreReader part) throws IOException {
        checksum = HashCommon.murmurHash3(checksum + part.checksum());

        builder.blocks().store.link(part.file(), part.checksum());
        builder.blocks().pending.link(Path.of(part.file() + RECORDS), part.get(OF_RECORDS, Long.class));
        for (Block.Header header : part.list(HEADERS, Block.Header.class)) {
            builder.add(new Block(header, Definitions.read(part.within(Shards.prefixOf(header.firstRank())))));
        }
    }

    /**
     * Once all parts are taken, the slabs of them that a task has written. Empty if they are missing, damaged or of
     * others.
     */
    private Optional<StoreReader> slabsOf(Path part) {
        try {
            return Optional.of(Trace.stamped(StoreReader.ofShard(Path.of(part + SLABS)), Long.toString(checksum)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Those of some parts. Returns whether none are missing. */
    public boolean takeSlabs(List<Path> parts) throws IOException {
        boolean areAll = true;
        for (Path part : parts) {
            areAll &= takeSlabs(part);
        }
        return areAll;
    }

    private boolean takeSlabs(Path part) throws IOException {
        Optional<StoreReader> found = slabsOf(part);
        if (found.isPresent()) {
            try (StoreReader shard = found.get()) {
                Blocks blocks = builder.blocks();
                blocks.store.link(shard.file(), shard.checksum());
                shard.list(Shards.SLABS, Slab.class).forEach(slab -> blocks.slabs.put(slab.index(), slab));
            }
        }
        return found.isPresent();
    }

    /**
     * Writes one of so many tasks' share of the slabs. {@code solver} is given a trace of those, and adds its results.
     */
    public void writeSlabs(Path part, int task, int tasks, BiConsumer<Trace, Sink> solver, Progress progress)
            throws IOException {
        try (StoreWriter shard = new StoreWriter(builder.folder, builder.source)) {
            new Draft(builder).writeShare(index -> index % tasks == task, shard, solver, progress);
            Trace.writeStamp(shard, Long.toString(checksum));
            shard.commit(Path.of(part + SLABS));
        }
    }

    /** Whether a part's slabs are there, and contradict the clocks. */
    public static boolean clocksDisagree(Path part) {
        try (StoreReader shard = StoreReader.ofShard(Path.of(part + SLABS))) {
            return !shard.list(Shards.SLABS, Slab.class).stream().allMatch(Slab::clocksAgree);
        } catch (IOException e) {
            return false;
        }
    }

    private Annex annexOf(Path common) {
        return new Annex(common, builder.source, checksum);
    }

    /**
     * Once all parts and slabs are taken. The files are named after {@code common}; for {@code place} see {@link
     * TaskCrew}.
     */
    public void shareFit(Path common, String format, double place, Progress progress) throws IOException {
        Annex annex = annexOf(common);
        if (!annex.has(ClockFit.NAME)) {
            try (TaskCrew crew = new TaskCrew(annex, place)) {
                new Draft(builder).shareFit(format, crew, annex, progress);
            }
        }
    }

    /** Takes the one that tasks have left, if it is whole and of these parts. */
    public void takeFit(Path common) throws IOException {
        Optional<StoreReader> found = annexOf(common).open(ClockFit.NAME);
        if (found.isPresent()) {
            try (StoreReader fit = found.get()) {
                builder.blocks().store.link(fit.file(), fit.checksum());
                builder.clocks = Optional.of(fit.get("clocks", Clocks.class));
            }
        }
    }
}
