package org.commglyph.analysis.profile;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Wait;
import org.commglyph.analysis.delays.Waits;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.PairIds;

/** Messages or waits from one block of ranks to another. Only the cells that have any take room. */
public final class Matrix {
    /**
     * @param amount bytes or nanoseconds; negative if no size is known
     * @param example the largest message, or the call that waits longest
     */
    public record Cell(int row, int column, long count, long amount, int example) {}

    private static final class Tally {
        long count;
        long amount = -1;
        long largest = Long.MIN_VALUE;
        int example;

        Tally add(long more, long sum, long most, int candidate) {
            count += more;
            amount = Messages.addSizes(amount, sum);
            if (most > largest || most == largest && candidate < example) {
                largest = most;
                example = candidate;
            }
            return this;
        }
    }

    private final Bins.Even rows;
    private final Bins.Even columns;
    private final Long2ObjectOpenHashMap<Tally> cells = new Long2ObjectOpenHashMap<>();

    private Matrix(Bins.Even rows, Bins.Even columns) {
        this.rows = rows;
        this.columns = columns;
    }

    /** The ranks from one up to another in at most so many blocks, whose size is a power of two. */
    public static Bins.Even blocks(int from, int to, int most) {
        int size = 1;
        while ((to - 1) / size - from / size >= most) {
            size *= 2;
        }
        int first = from / size * size;
        return new Bins.Even(first, to, size, (to - 1 - first) / size + 1);
    }

    /** Senders have rows, and a message counts when it is sent. */
    public static Matrix ofMessages(Scope scope, Bins.Even rows, Bins.Even columns) {
        Messages messages = scope.trace().messages();
        return join(scope.inParts(messages.count(), () -> new Matrix(rows, columns), (part, from, to) -> {
            for (int message = from; message < to; message++) {
                if (scope.holds(message, false, messages.sendTime(message)) && scope.passesMessage(message)) {
                    part.add(messages.sender(message), messages.receiver(message), messages.bytes(message), message);
                }
            }
        }));
    }

    /** The ranks that are waited for have rows, and a wait counts when it begins. */
    public static Matrix ofWaits(Scope scope, Waits waits, Bins.Even rows, Bins.Even columns) {

        int locations = scope.trace().locations().count();
        return join(scope.inParts(locations, () -> new Matrix(rows, columns), (part, from, to) -> {
            for (int location = from; location < to; location++) {
                Stretch stretch = scope.stretchOf(location);
                for (int row = waits.firstFrom(stretch.firstCall());
                        row < waits.count() && waits.call(row) < stretch.endCall();
                        row++) {
                    Wait wait = waits.get(row);
                    if (scope.passesCall(wait.call())
                            && (scope.passesRank(wait.rank()) || scope.passesRank(wait.causeRank()))) {
                        part.add(wait.causeRank(), wait.rank(), wait.nanos(), wait.call());
                    }
                }
            }
        }));
    }

    private void add(int from, int to, long amount, int example) {
        if (from >= rows.from() && from < rows.to() && to >= columns.from() && to < columns.to()) {
            long key = PairIds.pack(blockOf(from, rows), blockOf(to, columns));
            cells.computeIfAbsent(key, (long any) -> new Tally()).add(1, amount, amount, example);
        }
    }

    private static int blockOf(int rank, Bins.Even blocks) {
        return (int) (rank - blocks.from() >> Long.numberOfTrailingZeros(blocks.width()));
    }

    private static Matrix join(List<Matrix> parts) {
        Matrix sum = parts.get(0);
        parts.stream()
                .skip(1)
                .forEach(part -> part.cells.forEach((key, other) -> sum.cells
                        .computeIfAbsent(key, (long any) -> new Tally())
                        .add(other.count, other.amount, other.largest, other.example)));
        return sum;
    }

    /** Row after row. */
    public Stream<Cell> cells() {
        return cells.keySet().longStream().sorted().mapToObj(key -> {
            Tally tally = cells.get(key);
            return new Cell((int) (key >> 32), (int) key, tally.count, tally.amount, tally.example);
        });
    }
}
