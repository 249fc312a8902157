package org.commglyph.formats.io;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Decodes a file that has all ranks' records into a backlog, with each core on a range of its bytes. The rows are those
 * that one core would have given, in the same order.
 */
public final class Ranges {
    /** So many are decoded before their lines have their turn. Each takes about a megabyte of the heap. */
    private static final int AT_ONCE =
            (int) Math.max(1, Math.min(32, Runtime.getRuntime().maxMemory() >> 24));

    /** Decodes one line. */
    public interface Decoder {
        void decode(Line line) throws TraceException;
    }

    /**
     * A range that has been decoded ahead of its turn.
     *
     * @param waiting for each line that waits for that: its start, its number, and how many rows come before its own
     */
    private record Decoded(Line all, IntArrayList waiting) {}

    private final TraceBuilder builder;
    private final Decoder decoder;
    private final Backlog backlog;

    /** The number of each row's line, without a sign. */
    private final IntColumn numbers;

    private String name = "";
    private long lastTime = Long.MIN_VALUE;

    public Ranges(TraceBuilder builder, Scratch scratch, Decoder decoder) {
        this.builder = builder;
        this.decoder = decoder;
        backlog = new Backlog(scratch);
        numbers = scratch.ints();
    }

    public Backlog backlog() {
        return backlog;
    }

    /** "trace.paje:17". */
    public String positionOf(int row) {
        return name + ":" + Integer.toUnsignedString(numbers.get(row));
    }

    /** When the last event in the file begins; {@link Long#MIN_VALUE} if there is none. */
    public long lastTime() {
        return lastTime;
    }

    /** Takes all the lines that there are. A file begins with definitions, so the first ranges come one by one. */
    public void read(Lines lines) throws IOException {
        name = lines.name();
        builder.damage().follow(lines::position);
        for (List<Chunk> chunks = lines.readChunks(1); !chunks.isEmpty(); ) {
            List<Chunk> now = chunks;
            List<Chunk> coming = new ArrayList<>();
            List<List<Decoded>> decoded = Workers.map(1 + now.size(), "", Progress.NONE, task -> {
                if (task == 0) {
                    coming.addAll(Uncheck.get(() -> lines.readChunks(Math.min(AT_ONCE, 2 * now.size()))));
                    return List.of();
                }
                return List.of(Uncheck.get(() -> decodeAhead(lines, now.get(task - 1))));
            });
            boolean isStale = false;
            for (Decoded range : decoded.stream().flatMap(List::stream).toList()) {
                lines.moveTo(range.all.chunk);
                isStale |= range.all.defines;
                if (isStale) {
                    decodeInTurn(lines, range.all.chunk);
                } else {
                    take(lines, range);
                }
            }
            chunks = coming;
        }
        lines.refuseLongLine();
    }

    private Decoded decodeAhead(Lines file, Chunk chunk) throws TraceException {
        Decoded range = new Decoded(new Line(file, chunk, false), new IntArrayList());
        Line line = range.all;
        while (!line.defines && chunk.next()) {
            int rows = line.numbers.size();
            long events = line.events;
            try {
                if (line.mayBeCut()) {
                    line.awaitTurn();
                }
                decoder.decode(line);
            } catch (Line.NotYet e) {
                line.numbers.size(rows);
                line.events = events;
                range.waiting.addAll(IntArrayList.of(chunk.start, chunk.number, rows));
            }
        }
        return range;
    }

    private void decodeInTurn(Lines file, Chunk chunk) throws TraceException {
        Line line = new Line(file, chunk, true);
        for (chunk.rewind(chunk.from, 1); chunk.next(); ) {
            decoder.decode(line);
        }
        append(line, 0, line.numbers.size(), file);
        count(line);
    }

    private void take(Lines file, Decoded range) throws TraceException {
        Chunk chunk = range.all.chunk;
        int lastStart = chunk.start;
        int lines = chunk.number;
        Line line = new Line(file, chunk, true);
        int done = 0;
        for (int at = 0; at < range.waiting.size(); at += 3) {
            append(range.all, done, range.waiting.getInt(at + 2), file);
            done = range.waiting.getInt(at + 2);
            chunk.rewind(range.waiting.getInt(at), range.waiting.getInt(at + 1));
            chunk.next();
            decoder.decode(line);
            append(line, 0, line.numbers.size(), file);
            line.numbers.clear();
        }
        append(range.all, done, range.all.numbers.size(), file);
        count(line);
        count(range.all);
        if (chunk.number < lines) {
            chunk.rewind(lastStart, lines);
            chunk.next();
        }
    }

    private void append(Line line, int from, int to, Lines file) {
        backlog.addAll(line.rows, from, to);
        for (int row = from; row < to; row++) {
            numbers.add((int) file.before() + line.numbers.getInt(row));
        }
    }

    private void count(Line line) {
        builder.count(line.events, line.earliest, line.latest);
        lastTime = line.lastTime == Long.MIN_VALUE ? lastTime : line.lastTime;
    }
}
