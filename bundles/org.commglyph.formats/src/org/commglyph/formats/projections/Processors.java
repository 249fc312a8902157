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
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.TextFiles;
import org.commglyph.trace.Damage;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** The reading of the processors' files: at once, in parts, or as they grow. */
final class Processors implements DivisibleFormat.Pieces, GrowingFormat.Reading {
    private final Sts sts;
    private final TraceBuilder builder;
    private final List<Log> all = new ArrayList<>();
    private final Scratch scratch;
    private final Backlog backlog;
    private final Mentions mentions;
    private final LogReader logs;
    private final boolean isComplete;

    /** {@code files} has that of each processor which has one. */
    Processors(Sts sts, SortedMap<Integer, Path> files, TraceBuilder builder) throws TraceException {
        this.sts = sts;
        this.builder = builder;
        for (Map.Entry<Integer, Path> file : files.entrySet()) {
            all.add(new Log(file.getValue(), builder.locations().add(file.getKey(), "")));
        }
        int count = Math.max(sts.processors(), files.lastKey() + 1);
        isComplete = count == files.size();
        IntStream.range(0, count)
                .filter(processor -> !files.containsKey(processor))
                .forEach(processor -> builder.damage().add(Damage.Kind.MISSING_FILE, () -> "processor " + processor));
        scratch = builder.newScratch();
        backlog = new Backlog(scratch);
        mentions = new Mentions(scratch);
        logs = new LogReader(sts, builder, backlog);
    }

    @Override
    public int count() {
        return all.size();
    }

    @Override
    public List<Path> files(int piece) {
        return List.of(all.get(piece).file);
    }

    @Override
    public void decode(int from, int to, Progress progress) throws IOException {
        read(all.subList(from, to), TextFiles.WHOLE, progress.between(0, 0.8));
        replay(backlog, builder, mentions, progress.between(0.8, 1));
    }

    @Override
    public void advance(TextFiles files, Progress progress) throws IOException {
        read(all, files, progress);
    }

    private void read(List<Log> some, TextFiles files, Progress progress) throws IOException {
        for (int at = 0; at < some.size(); at++) {
            Log log = some.get(at);
            files.read(log.file, progress.of(at, some.size()), lines -> {
                builder.damage().follow(lines::position);
                if (!ProjectionsFormat.isSummary(log.file)) {
                    logs.read(lines, log);
                } else if (!log.hasEnded) {
                    SummaryReader.read(lines, log.location, sts, builder);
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
    public void keep(Sink part) throws IOException {
        mentions.table().writeTo(part.within("mentions."));
    }

    @Override
    public void adopt(StoreReader part, int firstCall) throws IOException {
        mentions.addAll(part.within("mentions."), firstCall);
    }

    @Override
    public void finish(Progress progress) {
        deliver(mentions, builder, progress);
    }

    /** Calls are made only now, so that their functions' ids do not depend on how the logs grew. */
    @Override
    public void finish(TraceBuilder into, Progress progress) throws TraceException {
        try (Scratch room = scratch.temporary()) {
            Mentions soFar = new Mentions(room);
            replay(backlog.byLane(all.size(), room), into, soFar, progress.between(0, 0.5));
            deliver(soFar, into, progress.between(0.5, 1));
        }
    }

    private void replay(Backlog rows, TraceBuilder into, Mentions found, Progress progress) throws TraceException {
        IntUnaryOperator functions = sts.functionsIn(into);
        ProcessorReplay replay = null;
        for (int row = 0; row < rows.size(); row++) {
            progress.count("Reading", row, rows.size());
            if (replay == null || rows.lane(row) != rows.lane(row - 1)) {
                replay = new ProcessorReplay(rows.lane(row), into, found, functions);
            }
            replay.perform(rows, row);
        }
    }

    private void deliver(Mentions found, TraceBuilder into, Progress progress) {
        IntSet entries = new IntOpenHashSet();
        for (int row = 0; row < found.size(); row++) {
            if (found.isExecution(row) && entries.add(found.entries.get(row))) {
                sts.check(found.entries.get(row), into.damage());
            }
        }
        Constructions.check(found, sts, into);
        try (Scratch room = scratch.temporary()) {
            new Deliveries(found, into, sts, room).record(progress);
        }
    }

    @Override
    public void close() {
        scratch.close();
    }
}
