package org.commglyph.trace;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The Cartesian topology on which the program has put its ranks, one on each place.
 *
 * @param lengths of its axes, the fastest first, which is MPI's last dimension; none is of one rank
 * @param periodicAxes bit n is set if axis n wraps
 * @param places of each world rank, x + nx * (y + ny * z); not to be changed
 */
public record Topology(List<Integer> lengths, int periodicAxes, int[] places) {
    public void writeTo(DataOutput out) throws IOException {
        write(lengths.stream().mapToInt(length -> length).toArray(), out);
        out.writeInt(periodicAxes);
        write(places, out);
    }

    static Topology readFrom(DataInput in) throws IOException {
        return new Topology(IntStream.of(read(in)).boxed().toList(), in.readInt(), read(in));
    }

    private static void write(int[] numbers, DataOutput out) throws IOException {
        out.writeInt(numbers.length);
        for (int number : numbers) {
            out.writeInt(number);
        }
    }

    private static int[] read(DataInput in) throws IOException {
        int[] numbers = new int[in.readInt()];
        for (int at = 0; at < numbers.length; at++) {
            numbers[at] = in.readInt();
        }
        return numbers;
    }
}
