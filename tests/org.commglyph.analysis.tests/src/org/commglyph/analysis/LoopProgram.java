package org.commglyph.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.testing.Mpi;

/** A random loop with no collective, which is written out with or without some lapses. */
final class LoopProgram {
    enum Style {
        SEND_THEN_RECEIVE,
        EVEN_ODD,
        SENDRECV,
        WAIT_EACH,
        WAIT_ALL
    }

    /** In one turn a rank sends one direction's message {@code times} times, and its receiver takes as many. */
    record Lapse(int turn, int direction, int rank, int times) {}

    record Direction(int stride, int group, boolean wraps) {}

    final int size;
    final int turns;
    final Style style;
    final List<Direction> directions = new ArrayList<>();
    final boolean hasLines;
    final boolean hasTags;

    LoopProgram(Random random) {
        turns = 4 + random.nextInt(12);
        style = Style.values()[random.nextInt(Style.values().length)];
        hasLines = random.nextBoolean();
        hasTags = random.nextBoolean();
        int width = 4 + random.nextInt(4);
        int shape = random.nextInt(5);
        boolean wraps = random.nextBoolean();
        size = shape < 2 ? 2 * (3 + random.nextInt(14)) : width * (4 + random.nextInt(3));
        int stride = random.nextBoolean() ? 1 : -1;
        switch (shape) {
            case 0 -> directions.add(new Direction(stride * (1 + random.nextInt(2)), size, wraps));
            case 1 -> directions.add(new Direction(1, 2, true));
            case 2 -> directions.add(new Direction(stride, width, wraps));
            case 3 -> IntStream.of(1, -1).forEach(sign -> directions.add(new Direction(sign, size, wraps)));
            default -> {
                IntStream.of(1, -1).forEach(sign -> directions.add(new Direction(sign, width, wraps)));
                IntStream.of(1, -1).forEach(sign -> directions.add(new Direction(sign * width, size, wraps)));
            }
        }
    }

    int target(int direction, int rank) {
        return shift(direction, 1).applyAsInt(rank);
    }

    private IntUnaryOperator shift(int direction, int sign) {
        Direction own = directions.get(direction);
        return Mpi.shift(size, sign * own.stride, own.group, own.wraps);
    }

    /** Skips and extras, no two of which have a rank in common. */
    List<Lapse> lapses(int count, Random random) {
        List<Lapse> lapses = new ArrayList<>();
        Set<Integer> taken = new HashSet<>(Set.of(Mpi.NOBODY));
        while (lapses.size() < count) {
            Lapse lapse = new Lapse(
                    random.nextInt(turns),
                    random.nextInt(directions.size()),
                    random.nextInt(size),
                    2 * random.nextInt(2));
            List<Integer> ends = List.of(lapse.rank, target(lapse.direction, lapse.rank));
            if (Collections.disjoint(taken, ends)) {
                taken.addAll(ends);
                lapses.add(lapse);
            }
        }
        return lapses;
    }

    Mpi newProgram() {
        return hasLines ? new Mpi(size) : new Mpi(size).withoutLines();
    }

    Mpi write(List<Lapse> lapses) {
        return addTo(newProgram(), 0, lapses);
    }

    /** The tags count from {@code firstTag}. */
    Mpi addTo(Mpi program, int firstTag, List<Lapse> lapses) {
        IntStream.range(0, turns * size).forEach(each -> addTurn(program, each / size, each % size, firstTag, lapses));
        return program;
    }

    private void addTurn(Mpi program, int turn, int rank, int firstTag, List<Lapse> lapses) {
        List<int[]> awaited = new ArrayList<>();
        int sent = 0;
        for (int direction = 0; direction < directions.size(); direction++) {
            int to = target(direction, rank);
            int from = shift(direction, -1).applyAsInt(rank);
            int sends = to == Mpi.NOBODY ? 0 : times(lapses, turn, direction, rank);
            int receives = from == Mpi.NOBODY ? 0 : times(lapses, turn, direction, from);
            int tag = firstTag + (hasTags ? direction : 0);
            int line = 10 * direction + 10;
            Direction own = directions.get(direction);
            if (style == Style.SENDRECV) {
                for (int call = 0; call < Math.max(sends, receives); call++) {
                    program.sendrecv(
                            rank, call < sends ? to : Mpi.NOBODY, call < receives ? from : Mpi.NOBODY, tag, line);
                }
            } else if (style == Style.WAIT_EACH || style == Style.WAIT_ALL) {
                repeat(receives, () -> program.call(rank, "MPI_Irecv", line + 1));
                repeat(sends, () -> program.isend(rank, to, tag, line));
                repeat(receives, () -> awaited.add(new int[] {from, tag}));
                sent += sends;
            } else if (style == Style.EVEN_ODD && rank % own.group / Math.abs(own.stride) % 2 == 1) {
                repeat(receives, () -> program.receive(rank, from, tag, line + 2));
                repeat(sends, () -> program.send(rank, to, tag, line + 3));
            } else {
                repeat(sends, () -> program.send(rank, to, tag, line));
                repeat(receives, () -> program.receive(rank, from, tag, line + 1));
            }
        }
        if (style == Style.WAIT_EACH) {
            awaited.forEach(each -> program.await(rank, "MPI_Wait", 90, new int[] {each[0]}, new int[] {each[1]}));
            repeat(sent, () -> program.call(rank, "MPI_Wait", 91));
        } else if (style == Style.WAIT_ALL && sent + awaited.size() > 0) {
            program.await(
                    rank,
                    "MPI_Waitall",
                    92,
                    awaited.stream().mapToInt(each -> each[0]).toArray(),
                    awaited.stream().mapToInt(each -> each[1]).toArray());
        }
    }

    private static int times(List<Lapse> lapses, int turn, int direction, int rank) {
        return lapses.stream()
                .filter(lapse -> lapse.turn == turn && lapse.direction == direction && lapse.rank == rank)
                .mapToInt(Lapse::times)
                .findFirst()
                .orElse(1);
    }

    private static void repeat(int times, Runnable call) {
        IntStream.range(0, times).forEach(any -> call.run());
    }

    @Override
    public String toString() {
        return size + " ranks, " + turns + " turns, " + style + (hasLines ? ", lines" : "")
                + (hasTags ? ", tags " : " ") + directions;
    }
}
