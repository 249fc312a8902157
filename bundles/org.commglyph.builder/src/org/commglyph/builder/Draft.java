package org.commglyph.builder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.Annex;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.Shards;
import org.commglyph.trace.Slab;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Crew;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Join;
import org.commglyph.trace.store.Layers;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.store.Temporary;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** All that a builder was given, on its way into a store. It lives as long as the builder. */
public final class Draft {
    /** What a trace that still grows may only seem to have. */
    private static final Set<Damage.Kind> UNDECIDED = EnumSet.of(
            Damage.Kind.CUT_SHORT, Damage.Kind.MISSING_FILE, Damage.Kind.UNMATCHED_SEND, Damage.Kind.UNMATCHED_RECEIVE);

    private final TraceBuilder builder;

    /** Of a growing trace, what gives the actions of the last slab that are shown. */
    private Optional<Function<Trace, BitSet>> shown = Optional.empty();

    private final boolean isGrowing;
    private final Optional<Growth> growth;
    private boolean inferWaits;
    private long pending;

    /** The builder must be given nothing more. */
    public Draft(TraceBuilder builder) {
        this(builder, Optional.empty());
        builder.calls().closeAll(builder.latest(), isGrowing);
    }

    /** Of all that a builder has so far. It may be given more once this is written. */
    public Draft(TraceBuilder builder, Growth growth) {
        this(builder, Optional.of(growth));
    }

    private Draft(TraceBuilder builder, Optional<Growth> growth) {
        this.builder = builder;
        isGrowing = builder.isGrowing;
        this.growth = growth;
        inferWaits = builder.habits().contains(Habit.SILENT_WAITS) && builder.division.isPresent();
    }

    /** Keeps only some actions of the last slab, and messages with both ends. {@code actions} is given that alone. */
    public Draft keeping(Function<Trace, BitSet> actions) {
        shown = Optional.of(actions);
        return this;
    }

    /** Of a growing trace, the messages of which an end has been read, but which were left out. */
    public long pending() {
        return pending;
    }

    /** Writes a store under a temporary name, which lasts only while the trace is open. */
    public Trace open(String format, Progress progress) throws IOException {
        Path file = builder.folder.resolve(Temporary.name("store"));
        write(file, format, "", progress);
        return Trace.of(withClosed(new StoreReader(file)), new Table());
    }

    private StoreReader withClosed(StoreReader store) throws IOException {
        return growth.isPresent() ? store.including(growth.get().closed.read()) : store;
    }

    /** {@code stamp} identifies the input's state, for {@link Trace#open}. */
    public void write(Path file, String format, String stamp, Progress progress) throws IOException {
        progress.at("Writing the store", 0);
        try (Blocks blocks = builder.takeBlocks();
                Scratch room = builder.newScratch()) {
            Records sealed = new Records(room);
            if (growth.isPresent()) {
                sealed = growth.get().sealInto(blocks, room);
            } else if (blocks.all.isEmpty()) {
                Block.Written calls = Block.writeCalls(builder, blocks);

                sealed = builder.byRank();
                blocks.add(Block.complete(builder, calls, sealed, blocks), builder);
            }
            StoreWriter store = blocks.store;
            Table manifest = withSlabs(blocks, sealed, format, room, progress.between(0.2, 0.9));
            if (inferWaits) {
                inferWaits = false;
                try (Trace trace = Trace.of(withClosed(store.read()), manifest)) {
                    InferredWaits waits = InferredWaits.of(builder, trace);
                    manifest.put("summary", summary(format, trace.slabs()));
                    if (!waits.areNone()) {
                        // The new calls change the ids of the others.
                        builder.division.orElseThrow().repeat(waits::insertInto, progress.between(0, 0.2));
                        write(file, format, stamp, progress);
                        return;
                    }
                }
            }
            if (needsFit(manifest)) {
                ClockFit fit = growth.map(own -> own.clocks).orElseGet(() -> new ClockFit(builder.habits(), room));
                try (StoreReader written = withClosed(store.read())) {
                    manifest.put(
                            "clocks", fit.update(Layers.of(manifest, written), Crew.ALONE, progress.between(0.9, 1)));
                }
                fit.writeTo(store, manifest.get("summary", Summary.class));
            }
            manifest.writeTo(store);
            Trace.writeStamp(store, stamp);
            store.commit(file);
        }
    }

    /** Writes the slabs that no other process has, and returns the manifest by the recorded times. */
    private Table withSlabs(Blocks blocks, Records sealed, String format, Scratch room, Progress progress)
            throws IOException {
        Table manifest = describe(blocks, room);
        List<Slab> slabs = new ArrayList<>(growth.map(own -> own.slabs).orElse(List.of()));
        slabs.addAll(writeSlabs(blocks, manifest, sealed, any -> true, blocks.store, progress));
        manifest.put(Shards.SLABS, slabs);
        manifest.put("summary", summary(format, slabs));
        manifest.put(
                "clocks", builder.clocks.orElse(Clocks.asRecorded(slabs.stream().allMatch(Slab::clocksAgree))));
        return manifest;
    }

    private boolean needsFit(Table manifest) {
        return !manifest.get("clocks", Clocks.class).agree()
                && builder.clocks.isEmpty()
                && !builder.habits().contains(Habit.SIMULATES);
    }

    /** Fits the clocks with a crew, if they need that, and has one of it keep the result in an annex. */
    void shareFit(String format, Crew crew, Annex annex, Progress progress) throws IOException {
        try (Blocks blocks = builder.takeBlocks();
                Scratch room = builder.newScratch()) {
            Table manifest = withSlabs(blocks, new Records(room), format, room, progress.between(0, 0.1));
            if (needsFit(manifest)) {
                ClockFit fit = new ClockFit(builder.habits(), room);
                try (StoreReader written = blocks.store.read()) {
                    Clocks clocks = fit.update(Layers.of(manifest, written), crew, progress.between(0.1, 1));
                    crew.keep(
                            ClockFit.NAME,
                            () -> annex.keep(ClockFit.NAME, file -> {
                                file.put("clocks", clocks);
                                fit.writeTo(file, manifest.get("summary", Summary.class));
                            }));
                }
            }
        }
    }

    /** Writes some slabs, and lets {@code solver} add its results for them. */
    void writeShare(IntPredicate isOwn, StoreWriter shard, BiConsumer<Trace, Sink> solver, Progress progress)
            throws IOException {
        try (Blocks blocks = builder.takeBlocks();
                Scratch room = builder.newScratch()) {
            Table manifest = describe(blocks, room);
            List<Slab> slabs = writeSlabs(blocks, manifest, new Records(room), isOwn, shard, progress);
            shard.put(Shards.SLABS, slabs);
            if (!slabs.isEmpty()) {
                try (StoreReader own = shard.read();
                        Trace trace = traceOf(slabs, own, blocks, manifest)) {
                    solver.accept(trace, shard);
                }
            }
        }
    }

    /** With only some slabs, which lie in a shard, and at its recorded times. */
    private Trace traceOf(List<Slab> slabs, Sections shard, Blocks blocks, Table manifest) throws IOException {
        Table own = new Table();
        own.put(Shards.SLABS, slabs);
        own.put("summary", summary("", slabs));
        own.put("clocks", Clocks.asRecorded(true));
        return Trace.of(withClosed(blocks.store.read()), Layers.of(own, manifest, shard));
    }

    /** Writes what is of no one block, and returns the manifest so far. */
    private Table describe(Blocks blocks, Scratch scratch) {
        builder.timelines.writeLocations(blocks.store, builder.locationsByRank(scratch));
        builder.nodes().writeTo(blocks.store);
        builder.definitions().writeTo(blocks.store, !builder.habits().contains(Habit.NAMES_AS_IN_SOURCE));
        Table manifest = blocks.manifest(scratch);
        manifest.put("series", builder.samples().series());
        manifest.put("habits", builder.habits().stream().sorted().toList());
        return manifest;
    }

    private Repair repair(Blocks blocks, Join calls) {
        Blackouts blackouts = new Blackouts(blocks.all.stream()
                .flatMap(block -> block.header().blackouts().stream())
                .toList());
        return new Repair(
                builder.definitions(),
                builder.range().ranks(),
                builder.habits(),
                builder.portion,
                isGrowing,
                blackouts,
                builder.delivery,
                calls.sparse("calls.start"),
                calls.sparse("calls.end"));
    }

    /**
     * The wanted ones, also those that other processes have written. {@code sealed} has the records of a trace that
     * grows.
     */
    private List<Slab> writeSlabs(
            Blocks blocks, Table manifest, Records sealed, IntPredicate isWanted, Sink into, Progress progress)
            throws IOException {
        try (StoreReader store = withClosed(blocks.store.read());
                StoreReader records = blocks.pending.read();
                Scratch room = builder.newScratch()) {
            List<Sections> shards = blocks.all.stream()
                    .map(block -> Shards.blockOf(store, block.header().firstRank(), room))
                    .toList();
            Join calls = Shards.callsOf(shards, room);
            Repair repair = repair(blocks, calls);
            IntColumn firstCalls =
                    Join.inTurn(shards, "locations.unclosed", room).bounds("locations.firstCall", calls);
            IntColumn firstLocations = store.ints("ranks.firstLocation");
            boolean hasThreads = IntStream.range(0, repair.ranks())
                    .anyMatch(rank -> firstLocations.get(rank + 1) > firstLocations.get(rank) + 1);
            Shapes shapes = new Shapes(
                    builder.definitions(),
                    call -> hasThreads ? firstCalls.firstAtLeast(0, firstCalls.size(), call + 1) : 0);
            Slabs slabs = new Slabs(
                    blocks.all,
                    records,
                    repair,
                    builder.leastSlab(),
                    growth.map(own -> own.slabs.size()).orElse(0),
                    shapes,
                    room);
            int last = slabs.count() - 1;
            int[] wanted = IntStream.range(0, shown.isPresent() ? last : last + 1)
                    .filter(isWanted)
                    .toArray();
            IntFunction<Progress> shares = Workers.sharesOf(progress, wanted.length + (shown.isPresent() ? 1 : 0));
            Sink ofClosed = growth.<Sink>map(own -> own.closed).orElse(into);
            List<Slab> written = new ArrayList<>(Workers.map(
                    wanted.length,
                    "Matching messages",
                    progress,
                    at -> Objects.requireNonNullElseGet(
                            blocks.slabs.get(wanted[at]),
                            () -> slabs.write(
                                    wanted[at],
                                    UnaryOperator.identity(),
                                    wanted[at] < last ? ofClosed : into,
                                    shares.apply(at)))));
            if (shown.isPresent()) {
                written.add(writeShown(slabs, repair, blocks, manifest, into, shares.apply(last)));
            } else if (isGrowing) {
                countPending(slabs, written.get(last), written.get(last));
            }
            growth.ifPresent(own -> own.close(written.subList(0, last), sealed, slabs.firstOfLast(), firstCalls));
            return written;
        }
    }

    /** Which of the last slab's actions are shown is known only once they are in order. So it is written twice. */
    private Slab writeShown(Slabs slabs, Repair repair, Blocks blocks, Table manifest, Sink into, Progress progress)
            throws IOException {
        int last = slabs.count() - 1;
        try (StoreWriter trial = new StoreWriter(builder.folder, builder.source)) {
            Slab all = slabs.write(last, UnaryOperator.identity(), trial, progress.between(0, 0.5));
            try (StoreReader shard = trial.read();
                    Trace trace = traceOf(List.of(all), shard, blocks, manifest)) {
                BitSet actions = shown.orElseThrow().apply(trace);
                Slab some =
                        slabs.write(last, matched -> only(actions, matched, repair), into, progress.between(0.5, 1));
                countPending(slabs, all, some);
                return some;
            }
        }
    }

    /** Of the last slab, and of what is shown of it. No message is pending in a closed one. */
    private void countPending(Slabs slabs, Slab all, Slab some) {
        // Only while a trace grows may a send have no receiver yet, and so be no message.
        pending = (isGrowing ? slabs.sendsOfLast() : all.messages())
                - some.messages()
                + Damage.count(some.damage(), Damage.Kind.INFERRED_SEND)
                + Damage.count(all.damage(), Damage.Kind.UNMATCHED_RECEIVE)
                + Damage.count(builder.damage().toList(), Damage.Kind.UNMATCHED_RECEIVE);
    }

    private static Records only(BitSet actions, Records all, Repair repair) {
        BitSet rows = new BitSet();
        for (int row = 0, action = 0; row < all.size(); row++) {
            boolean isUnmatched = all.kind(row).hasMessage() && all.partners.get(row) == Records.NONE;
            if (!isUnmatched || all.kind(row).sends()) {
                rows.set(row, actions.get(action++) && !isUnmatched);
            }
        }
        return repair.only(
                all,
                row -> rows.get(row)
                        && (!all.kind(row).hasMessage()
                                || all.partners.get(row) < 0
                                || rows.get(all.partners.get(row))));
    }

    private Summary summary(String format, List<Slab> slabs) {
        Summary read = builder.summary();
        DamageLog damage = new DamageLog();
        Stream.concat(read.damage().stream(), slabs.stream().flatMap(slab -> slab.damage().stream()))
                .forEach(damage::add);

        Provenance provenance = read.provenance();
        Window time = builder.portion.time();
        long first = time.clamp(read.start() > read.end() ? 0 : read.start());
        return new Summary(
                new Provenance(format, provenance.producer(), provenance.timeUnit(), provenance.tracer()),
                read.ranks(),
                read.events(),
                first,
                Math.max(first, time.clamp(read.end())),
                slabs.stream().mapToLong(Slab::bytes).reduce(Messages.UNKNOWN_SIZE, Messages::addSizes),
                damage.toList().stream()
                        .filter(each -> !isGrowing || !UNDECIDED.contains(each.kind()))
                        .filter(each -> each.kind() != Damage.Kind.BACKWARD_MESSAGE
                                || !builder.habits().contains(Habit.UNTIMED))
                        .toList());
    }
}
