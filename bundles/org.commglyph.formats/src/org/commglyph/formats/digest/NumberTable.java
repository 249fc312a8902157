package org.commglyph.formats.digest;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.store.Search;

/**
 * Rows of whole numbers. In bytes they lie column after column, each as its difference from the one above, which packs
 * well.
 */
public final class NumberTable {
    private final int width;
    private final LongArrayList cells = new LongArrayList();

    public NumberTable(int width) {
        this.width = width;
    }

    static NumberTable of(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        NumberTable table = new NumberTable(in.getInt());
        table.cells.size(Math.multiplyExact(table.width, in.getInt()));
        long[] cells = table.cells.elements();
        for (int column = 0; column < table.width; column++) {
            long value = 0;
            for (int at = column; at < table.cells.size(); at += table.width) {
                long zigzag = 0;
                for (int shift = 0, next = -1; next < 0; shift += 7) {
                    next = in.get();
                    zigzag |= (next & 0x7FL) << shift;
                }
                value += zigzag >>> 1 ^ -(zigzag & 1);
                cells[at] = value;
            }
        }
        return table;
    }

    byte[] toBytes() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(ByteBuffer.allocate(2 * Integer.BYTES)
                .putInt(width)
                .putInt(size())
                .array());
        for (int column = 0; column < width; column++) {
            for (int row = 0; row < size(); row++) {
                long difference = get(row, column) - (row == 0 ? 0 : get(row - 1, column));
                long zigzag = difference << 1 ^ difference >> 63;
                for (; zigzag >>> 7 != 0; zigzag >>>= 7) {
                    out.write((int) zigzag | 0x80);
                }
                out.write((int) zigzag);
            }
        }
        return out.toByteArray();
    }

    public void add(long... row) {
        cells.addElements(cells.size(), row, 0, width);
    }

    public int size() {
        return cells.size() / width;
    }

    public long get(int row, int column) {
        return cells.getLong(row * width + column);
    }

    IntToLongFunction longs(int column) {
        return row -> get(row, column);
    }

    IntUnaryOperator ints(int column) {
        return row -> (int) get(row, column);
    }

    /** The first row whose value in an ascending column is at least so high, or the size. */
    int firstAtLeast(int column, long value) {
        return Search.first(0, size(), row -> get(row, column) >= value);
    }
}
