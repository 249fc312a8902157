package org.commglyph.trace.store;

import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.ToIntFunction;
import org.eclipse.jdt.annotation.Nullable;

/**
 * How the rows of some parts make one table. Each part has its rows owner after owner, and so has the whole, with an
 * owner's rows part after part. With one owner the parts just follow each other. Nothing is copied until it is read.
 */
public final class Join {
    /** What to add to the values of one owner's rows in one part. A negative value stands for nothing, and stays. */
    public interface Shift {
        int of(int part, int owner);
    }

    /** What a value of a part's row is in the whole. */
    public interface Change {
        long of(int part, int row, long value);
    }

    /** Changes the values of some of one owner's rows in one part, which lie in an array from {@code first} on. */
    private interface Piece {
        void change(int part, int owner, int row, long[] values, int first, int count);
    }

    private static final Piece UNCHANGED = (part, owner, row, values, first, count) -> {};

    private final List<? extends Sections> parts;
    private final IntBinaryOperator firstRow;
    private final Scratch scratch;
    /** Where each piece begins in the whole, by owner and then by part; and last the number of rows. */
    private final IntColumn starts;

    /** {@code firstRow} gives a part's first row of an owner, and for one more owner the number of its rows. */
    public Join(List<? extends Sections> parts, int owners, IntBinaryOperator firstRow, Scratch scratch) {
        this.parts = parts;
        this.firstRow = firstRow;
        this.scratch = scratch;
        starts = scratch.ints();
        long rows = 0;
        for (int owner = 0; owner < owners; owner++) {
            for (int part = 0; part < parts.size(); part++) {
                starts.add((int) rows);
                rows += firstRow.applyAsInt(part, owner + 1) - firstRow.applyAsInt(part, owner);
            }
        }
        starts.add(Capacity.of(rows, 1, "record"));
    }

    /** In each part, the column of that name has each owner's first row, and last their number. */
    public static Join byOwner(List<? extends Sections> parts, String firsts, Scratch scratch) {
        IntColumn[] own = parts.stream().map(part -> part.ints(firsts)).toArray(IntColumn[]::new);
        return new Join(parts, own[0].size() - 1, (part, owner) -> own[part].get(owner), scratch);
    }

    /** Each part has so many rows. */
    public static Join inTurn(List<? extends Sections> parts, ToIntFunction<Sections> rows, Scratch scratch) {
        int[] sizes = parts.stream().mapToInt(rows).toArray();
        return new Join(parts, 1, (part, owner) -> owner * sizes[part], scratch);
    }

    /** Each part has as many rows as its column of ints of that name. */
    public static Join inTurn(List<? extends Sections> parts, String column, Scratch scratch) {
        return inTurn(parts, part -> part.ints(column).size(), scratch);
    }

    public int size() {
        return starts.get(starts.size() - 1);
    }

    /** Each owner's first row in the whole, and last the number of rows. */
    public IntColumn firsts() {
        return scratch.lazyInts(
                (starts.size() - 1) / parts.size() + 1, Values.of(owner -> starts.get(owner * parts.size())));
    }

    /** What to add to an owner's row in a part, to have its row in the whole. */
    public int shift(int part, int owner) {
        return starts.get(owner * parts.size() + part) - firstRow.applyAsInt(part, owner);
    }

    /** The same where the parts follow each other, for any owner. */
    public Shift offsets() {
        return (part, owner) -> starts.get(part);
    }

    public IntColumn ints(String name) {
        return parts.size() == 1
                ? parts.get(0).ints(name)
                : scratch.lazyInts(size(), gathering(part -> parts.get(part).ints(name), UNCHANGED));
    }

    public LongColumn longs(String name) {
        return parts.size() == 1
                ? parts.get(0).longs(name)
                : longs(part -> parts.get(part).longs(name));
    }

    /** Of values that no part has as a column. */
    public LongColumn longs(IntFunction<Values> ofPart) {
        return scratch.lazyLongs(size(), gathering(ofPart, UNCHANGED));
    }

    /** Of values that count rows or steps, and so need no shift where there is one part. */
    public IntColumn shifted(String name, Shift shift) {
        return parts.size() == 1
                ? ints(name)
                : scratch.lazyInts(
                        size(),
                        gathering(part -> parts.get(part).ints(name), (part, owner, row, values, first, count) -> {
                            int by = shift.of(part, owner);
                            for (int at = first; at < first + count; at++) {
                                values[at] += values[at] < 0 ? 0 : by;
                            }
                        }));
    }

    public IntColumn changed(String name, Change change) {
        return scratch.lazyInts(
                size(), gathering(part -> parts.get(part).ints(name), (part, owner, row, values, first, count) -> {
                    for (int at = 0; at < count; at++) {
                        values[first + at] = change.of(part, row + at, values[first + at]);
                    }
                }));
    }

    /** Of a column that has each row's first in another table, and last the number of those. */
    public IntColumn bounds(String name, Join other) {
        IntColumn firsts = shifted(name, other.offsets());
        return scratch.lazyInts(size() + 1, Values.of(row -> row == size() ? other.size() : firsts.get(row)));
    }

    /** One value, for which no page of the whole is made. */
    public IntToLongFunction sparse(String name) {
        IntFunction<LongColumn> columns = opening(part -> part.longs(name));
        return row -> {
            int piece = pieceOf(row);
            int part = piece % parts.size();
            return columns.apply(part).get(row - shift(part, piece / parts.size()));
        };
    }

    /** Something of each part, which is looked up once. */
    public <T> IntFunction<T> opening(Function<Sections, T> lookUp) {
        return once(part -> lookUp.apply(parts.get(part)));
    }

    private <T> IntFunction<T> once(IntFunction<T> lookUp) {
        AtomicReferenceArray<@Nullable T> opened = new AtomicReferenceArray<>(parts.size());
        return part -> {
            @Nullable T known = opened.get(part);
            if (known != null) {
                return known;
            }
            T found = lookUp.apply(part);
            opened.set(part, found);
            return found;
        };
    }

    public int partOf(int row) {
        return pieceOf(row) % parts.size();
    }

    private int pieceOf(int row) {
        return starts.firstAtLeast(0, starts.size(), row + 1) - 1;
    }

    private Values gathering(IntFunction<Values> ofPart, Piece change) {
        IntFunction<Values> columns = once(ofPart);
        return (from, into, first, count) -> {
            for (int piece = pieceOf(from), done = 0, more; done < count; piece++, done += more) {
                more = Math.min(count - done, starts.get(piece + 1) - from - done);
                int part = piece % parts.size();
                int owner = piece / parts.size();
                int row = from + done - shift(part, owner);
                columns.apply(part).copy(row, into, first + done, more);
                change.change(part, owner, row, into, first + done, more);
            }
        };
    }

    /** The same with a shift for each row. */
    public IntColumn shifted(String name, Change change) {
        return parts.size() == 1 ? ints(name) : changed(name, change);
    }

    /** Of values that are rows of another table, whose owners a second column has. */
    public IntColumn pointingInto(Join other, String name, String owners) {
        IntFunction<IntColumn> own = opening(part -> part.ints(owners));
        return shifted(
                name,
                (part, row, value) -> value < 0
                        ? value
                        : value + other.shift(part, own.apply(part).get(row)));
    }
}
