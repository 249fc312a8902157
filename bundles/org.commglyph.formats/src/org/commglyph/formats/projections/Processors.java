package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.builder.Fork;
import org.commglyph.builder.Mentions;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.TextFiles;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** The reading of the processors' files: at once, in parts, or as they grow. */
final class Processors implements DivisibleFormat.Pieces, GrowingFormat.Reading {
    private final Sts sts;
    private final TraceBuilder builder;
    private final List<Log> all = new ArrayList<>();
    private final Scratch scratch;
    private final Backlog backlog;

    private final LogReader logs;
    private final SortedMap<Integer, Path> files;
    private final int processors;
    private final boolean isComplete;

    /** Of logs that grow, what gives the builder each one's rows. */
    private List<ProcessorReplay> growth = List.of();

    /** {@code files} has that of each processor which has one. */
    Processors(Sts sts, SortedMap<Integer, Path> files, TraceBuilder builder) throws TraceException {
        this.sts = sts;
        this.builder = builder;
        for (Map.Entry<Integer, Path> file : files.entrySet()) {
            all.add(new Log(file.getValue(), builder.locations().add(file.getKey(), "")));
        }
        this.files = files;
        processors = Math.max(sts.processors(), files.lastKey() + 1);
        isComplete = processors == files.size();
        IntStream.range(0, processors)
                .filter(processor -> !files.containsKey(processor))
                .forEach(processor -> builder.damage().add(Damage.Kind.MISSING_FILE, () -> "processor " + processor));
        scratch = builder.newScratch();
        backlog = new Backlog(scratch);
        Purpose.defineIn(builder.definitions());
        builder.deliverBy(this::deliver);
        logs = new LogReader(sts, builder, backlog);
    }

    @Override
    public int count() {
        return processors;
    }

    @Override
    public List<Path> files(int piece) {
        return List.copyOf(files.subMap(piece, piece + 1).values());
    }

    @Override
    public void decode(int from, int to, Progress progress) throws IOException {
        Fork.decode(
                builder,
                from,
                to,
                rank -> files(rank).stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum(),
                this::decode,
                progress);
    }

    private void decode(Fork fork, Progress progress) throws IOException {
        try (Scratch room = fork.builder().newScratch()) {
            Backlog rows = new Backlog(room);
            List<Log> own = IntStream.range(0, fork.locations())
                    .mapToObj(at -> new Log(all.get(fork.firstLocation() + at).file, at))
                    .toList();
            read(
                    own,
                    TextFiles.WHOLE,
                    new LogReader(sts, fork.builder(), rows),
                    fork.builder(),
                    progress.between(0, 0.8));
            replay(
                    rows,
                    rows.byLane(own.size(), room),
                    replaysOf(fork.builder(), own.size()),
                    progress.between(0.8, 1));
        }
    }

    @Override
    public void advance(TextFiles texts, Progress progress) throws IOException {
        read(all, texts, logs, builder, progress);
    }

    private void read(List<Log> some, TextFiles texts, LogReader reader, TraceBuilder into, Progress progress)
            throws IOException {
        for (int at = 0; at < some.size(); at++) {
            Log log = some.get(at);
            texts.read(log.file, progress.of(at, some.size()), lines -> {
                into.damage().follow(lines::position);
                if (!ProjectionsFormat.isSummary(log.file)) {
                    reader.read(lines, log);
                } else if (!log.hasEnded) {
                    SummaryReader.read(lines, log.location, sts, into);
                    log.hasEnded = true;
                }
            });
        }
    }

    @Override
    public long horizon() {
        return !isComplete || sts.isEmpty() && logs.highestSource >= all.size()
                ? Long.MIN_VALUE
                : all.stream()
                        .mapToLong(log -> log.hasEnded ? builder.latest() : log.latest)
                        .min()
                        .orElseThrow();
    }

    @Override
    public boolean hasEnded() {
        return !sts.isEmpty() && isComplete && all.stream().allMatch(log -> log.hasEnded);
    }

    @Override
    public void catchUp(Progress progress) throws TraceException {
        growth = growth.isEmpty() ? replaysOf(builder, all.size()) : growth;
        try (Scratch room = scratch.temporary()) {
            replay(backlog, backlog.takeUpTo(horizon(), all.size(), room), growth, progress);
        }
    }

    private List<ProcessorReplay> replaysOf(TraceBuilder into, int locations) {
        IntUnaryOperator functions = sts.functionsIn(into);
        return IntStream.range(0, locations)
                .mapToObj(location -> new ProcessorReplay(location, into, functions))
                .toList();
    }

    private static void replay(Backlog rows, Buckets order, List<ProcessorReplay> replays, Progress progress)
            throws TraceException {
        for (int place = 0; place < order.items().size(); place++) {
            progress.count("Reading", place, order.items().size());
            replays.get(rows.lane(order.item(place))).perform(rows, order.item(place));
        }
    }

    private void deliver(Mentions mentions) {
        IntSet entries = new IntOpenHashSet();
        for (int row = 0; row < mentions.size(); row++) {
            if (mentions.isReceive(row) && entries.add(mentions.tag(row))) {
                sts.check(mentions.tag(row), mentions.damage());
            }
        }
        Constructions.check(mentions, sts, builder.definitions());
        new Deliveries(mentions, sts).record();
    }

    @Override
    public void close() {
        scratch.close();
    }
}
