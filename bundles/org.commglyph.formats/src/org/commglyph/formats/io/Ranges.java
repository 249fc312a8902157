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

    /** Some rows of a range that have their place in the backlog, and the file's lines before that range. */
    private record Piece(Line line, int from, int to, int firstRow, long before) {}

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
        List<List<Piece>> placed = List.of();
        for (List<Chunk> chunks = lines.readChunks(1); !chunks.isEmpty() || !placed.isEmpty(); ) {
            List<Chunk> now = chunks;
            List<List<Piece>> last = placed;
            List<Chunk> coming = new ArrayList<>();
            // The cores read the next ranges, decode these, and write the last ones.
            List<List<Decoded>> decoded = Workers.map(1 + now.size() + last.size(), "", Progress.NONE, task -> {
                if (task == 0) {
                    coming.addAll(Uncheck.get(() -> lines.readChunks(Math.min(AT_ONCE, 2 * now.size()))));
                } else if (task <= now.size()) {
                    return List.of(Uncheck.get(() -> decodeAhead(lines, now.get(task - 1))));
                } else {
                    last.get(task - 1 - now.size()).forEach(this::write);
                }
                return List.of();
            });
            placed = new ArrayList<>();
            boolean isStale = false;
            for (Decoded range : decoded.stream().flatMap(List::stream).toList()) {
                lines.moveTo(range.all.chunk);
                isStale |= range.all.defines;
                placed.add(isStale ? decodeInTurn(lines, range.all.chunk) : take(lines, range));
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

    private List<Piece> decodeInTurn(Lines file, Chunk chunk) throws TraceException {
        Line line = new Line(file, chunk, true);
        for (chunk.rewind(chunk.from, 1); chunk.next(); ) {
            decoder.decode(line);
        }
        count(line);
        return List.of(place(line, 0, line.numbers.size(), file));
    }

    private List<Piece> take(Lines file, Decoded range) throws TraceException {
        Chunk chunk = range.all.chunk;
        int lastStart = chunk.start;
        int lines = chunk.number;
        Line line = new Line(file, chunk, true);
        List<Piece> pieces = new ArrayList<>();
        int done = 0;
        for (int at = 0; at < range.waiting.size(); at += 3) {
            pieces.add(place(range.all, done, range.waiting.getInt(at + 2), file));
            done = range.waiting.getInt(at + 2);
            chunk.rewind(range.waiting.getInt(at), range.waiting.getInt(at + 1));
            chunk.next();
            int rows = line.numbers.size();
            decoder.decode(line);
            pieces.add(place(line, rows, line.numbers.size(), file));
        }
        pieces.add(place(range.all, done, range.all.numbers.size(), file));
        count(line);
        count(range.all);
        if (chunk.number < lines) {
            chunk.rewind(lastStart, lines);
            chunk.next();
        }
        return pieces;
    }

    private Piece place(Line line, int from, int to, Lines file) {
        numbers.lengthen(to - from);
        return new Piece(line, from, to, backlog.lengthen(to - from), file.before());
    }

    private void write(Piece piece) {
        backlog.set(piece.firstRow, piece.line.rows, piece.from, piece.to);
        for (int row = piece.from; row < piece.to; row++) {
            numbers.set(piece.firstRow + row - piece.from, (int) piece.before + piece.line.numbers.getInt(row));
        }
    }

    private void count(Line line) {
        builder.count(line.events, line.earliest, line.latest);
        lastTime = line.lastTime == Long.MIN_VALUE ? lastTime : line.lastTime;
    }
}
