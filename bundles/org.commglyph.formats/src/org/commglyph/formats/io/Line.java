package org.commglyph.formats.io;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import org.commglyph.trace.Interned;
import org.commglyph.trace.store.Backlog;

/**
 * The line that a {@link Ranges.Decoder} is given, and what takes its rows. Lines are decoded on all cores, ahead of
 * their turn, where they may only read what earlier lines have defined. One that needs more says so before it changes
 * anything, and is given again in its turn.
 */
public final class Line {
    /** Ends the decoding of a line that must wait. It has no stack, since it is no error. */
    static final class NotYet extends RuntimeException {
        private static final long serialVersionUID = 1;

        private NotYet() {
            super(null, null, false, false);
        }
    }

    private static final NotYet NOT_YET = new NotYet();

    private final Fields fields = new Fields();
    private final Lines file;
    private final boolean isInTurn;
    final Chunk chunk;

    /** Of all the chunk's lines so far: the rows as a backlog has them, and the number of each one's line. */
    long[] rows = {};

    final IntArrayList numbers = new IntArrayList();
    long events;
    long earliest = Long.MAX_VALUE;
    long latest = Long.MIN_VALUE;

    /** When the last event begins. */
    long lastTime = Long.MIN_VALUE;

    /** Whether one of them may change what the later ones mean. */
    boolean defines;

    Line(Lines file, Chunk chunk, boolean isInTurn) {
        this.file = file;
        this.chunk = chunk;
        this.isInTurn = isInTurn;
    }

    /** At {@link Fields#BLANKS}, or at each of another separator. */
    public Fields split(char separator) {
        fields.split(chunk, separator);
        return fields;
    }

    public String text() {
        return chunk.text();
    }

    /** Whether it is the file's last and has no ending. It is then in its turn. */
    public boolean mayBeCut() {
        return chunk.isUnterminated();
    }

    /** See {@link Lines#isBroken}. */
    public boolean isBroken() {
        return file.isBroken();
    }

    /** Comes before all that changes the reader or the builder. What follows it runs alone, in the file's order. */
    public void awaitTurn() {
        if (!isInTurn) {
            throw NOT_YET;
        }
    }

    /** The same for a change that may give later lines another meaning. */
    public void awaitTurnToDefine() {
        defines = true;
        awaitTurn();
    }

    /** The number of a value, which it gets in its turn if it is new. */
    public <T> int idOf(Interned<T> all, T value) {
        int id = all.find(value);
        if (id >= 0) {
            return id;
        }
        awaitTurn();
        return all.idOf(value);
    }

    /** Counts a record of the input, whether or not anything is kept of it. */
    public void event(long time) {
        events++;
        lastTime = time;
        cover(time);
    }

    /** Makes the trace reach at least to this time. */
    public void cover(long time) {
        earliest = Math.min(earliest, time);
        latest = Math.max(latest, time);
    }

    /** See {@link Backlog#add}. A line's rows follow each other there. */
    public void add(int lane, long time, int kind, long first, long second) {
        int at = numbers.size() * Backlog.WORDS;
        rows = at + Backlog.WORDS <= rows.length
                ? rows
                : LongArrays.grow(rows, Math.max(at + Backlog.WORDS, chunk.bytes.length >> 3));
        Backlog.put(rows, at, lane, time, kind, first, second);
        numbers.add(chunk.number);
    }
}
