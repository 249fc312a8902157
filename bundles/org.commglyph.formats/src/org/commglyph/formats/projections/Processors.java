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
            replay(rows, fork.builder(), progress.between(0.8, 1));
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

    /** Calls are made only now, so that their functions' ids do not depend on how the logs grew. */
    @Override
    public void finish(TraceBuilder into, Progress progress) throws TraceException {
        try (Scratch room = scratch.temporary()) {
            replay(backlog.byLane(all.size(), room), into, progress);
        }
    }

    private void replay(Backlog rows, TraceBuilder into, Progress progress) throws TraceException {
        IntUnaryOperator functions = sts.functionsIn(into);
        ProcessorReplay replay = null;
        for (int row = 0; row < rows.size(); row++) {
            progress.count("Reading", row, rows.size());
            if (replay == null || rows.lane(row) != rows.lane(row - 1)) {
                replay = new ProcessorReplay(rows.lane(row), into, functions);
            }
            replay.perform(rows, row);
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
