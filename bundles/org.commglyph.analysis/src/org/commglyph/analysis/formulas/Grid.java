package org.commglyph.analysis.formulas;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Stored;

/**
 * All ranks, laid out with the fastest axis first. A direction is a number whose base-3 digits, less one, are the steps
 * along the axes.
 *
 * @param periodicAxes a bit for each axis that wraps around
 */
@Stored("Grid")
public record Grid(List<Integer> lengths, int periodicAxes) {
    public static final int NO_DIRECTION = -1;

    public int axes() {
        return lengths.size();
    }

    public boolean wraps(int axis) {
        return (periodicAxes >> axis & 1) != 0;
    }

    public boolean isTorus() {
        return Integer.bitCount(periodicAxes) == axes();
    }

    public int size() {
        return stride(axes());
    }

    /** The distance in ranks between neighbours along an axis. */
    public int stride(int axis) {
        int stride = 1;
        for (int before = 0; before < axis; before++) {
            stride = Math.multiplyExact(stride, lengths.get(before));
        }
        return stride;
    }

    public static int step(int direction, int axis) {
        return direction / (int) Math.pow(3, axis) % 3 - 1;
    }

    public IntStream axesMoved(int direction) {
        return IntStream.range(0, axes()).filter(axis -> step(direction, axis) != 0);
    }

    public int neighbour(int rank, int direction) {
        int neighbour = 0;
        for (int axis = 0, stride = 1, digits = direction; axis < axes(); digits /= 3, axis++) {
            int length = lengths.get(axis);
            int place = rank / stride % length + digits % 3 - 1;
            if (!wraps(axis) && (place < 0 || place == length)) {
                return Direct.NOBODY;
            }
            neighbour += Math.floorMod(place, length) * stride;
            stride *= length;
        }
        return neighbour;
    }

    /** On a periodic axis of two ranks both ways lead to the same neighbour, and count as +1. */
    public int direction(int sender, int receiver) {
        int direction = 0;
        for (int axis = 0, stride = 1, digit = 1; axis < axes(); digit *= 3, axis++) {
            int length = lengths.get(axis);
            int step = receiver / stride % length - sender / stride % length;
            if (wraps(axis)) {
                step = step == 1 - length ? 1 : step == length - 1 && length > 2 ? -1 : step;
            }
            if (Math.abs(step) > 1) {
                return NO_DIRECTION;
            }
            direction += (step + 1) * digit;
            stride *= length;
        }
        return sender == receiver ? NO_DIRECTION : direction;
    }

    /** A step along one axis is an offset, a ring or an exchange. */
    public Direct formulaOf(int direction) {
        int[] moved = axesMoved(direction).toArray();
        if (moved.length != 1) {
            return new GridShift(this, direction);
        }
        int axis = moved[0];
        Kind kind = !wraps(axis) ? Kind.OFFSET : lengths.get(axis) == 2 ? Kind.EXCHANGE : Kind.RING;
        return new Shift(kind, step(direction, axis) * stride(axis), stride(axis + 1), 0, size(), size());
    }

    /** "16×10×8". */
    public String shape() {
        return lengths.stream().map(String::valueOf).collect(Collectors.joining("×"));
    }
}
