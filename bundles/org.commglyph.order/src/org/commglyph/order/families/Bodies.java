package org.commglyph.order.families;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.math.BigInteger;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A rank's body is the sends of one series that it makes in each pass through a loop, if none lapses. */
final class Bodies {
    private final Channels channels;
    private final LoopLengths loops;
    private final SendTurns turns;

    /** The channels of each rank that sends. */
    private final List<int[]> bodies;

    private final boolean areEven;
    private final IntSet inside = new IntOpenHashSet();

    Bodies(int[] members, Channels channels, LoopLengths loops, SendTurns turns) {
        this.channels = channels;
        this.loops = loops;
        this.turns = turns;
        List<int[]> all = IntStream.of(members)
                .boxed()
                .collect(Collectors.groupingBy(channels::sender, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(own -> own.stream().mapToInt(Integer::intValue).toArray())
                .toList();
        int usual = all.stream().mapToInt(this::sends).sorted().toArray()[(all.size() - 1) / 2];
        int shortest = all.stream()
                .filter(own -> sends(own) == usual)
                .flatMapToInt(IntStream::of)
                .map(loops::length)
                .min()
                .orElseThrow();
        // A rank that sends more than the others may have a receiver that is no part of the loop.
        bodies = all.stream()
                .map(own -> sends(own) <= usual
                        ? own
                        : IntStream.of(own)
                                .filter(each -> 2 * loops.length(each) > shortest)
                                .toArray())
                .toList();
        areEven = bodies.stream().allMatch(body -> sends(body) == usual);
        bodies.stream().flatMapToInt(IntStream::of).forEach(inside::add);
    }

    /** How many sends some channels would have without lapses. */
    private int sends(int[] some) {
        return IntStream.of(some).map(loops::length).sum();
    }

    int senders() {
        return bodies.size();
    }

    boolean isOutside(int channel) {
        return areEven && !inside.contains(channel);
    }

    /**
     * Each rank's channels as it uses them in a pass, some perhaps several times. None if the bodies differ in length,
     * or a rank lapses in every pass.
     */
    List<int[]> orders() {
        if (!areEven) {
            return List.of();
        }
        int passes = inside.intStream()
                .map(loops::length)
                .distinct()
                .mapToObj(BigInteger::valueOf)
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .intValue();
        List<int[]> orders = bodies.stream().map(body -> order(body, passes)).toList();
        return orders.stream().allMatch(order -> order.length > 0) ? orders : List.of();
    }

    private int[] order(int[] body, int passes) {
        int[] present = new int[passes];
        for (int channel : body) {
            IntStream.of(turns.of(channel))
                    .filter(turn -> turn != SendTurns.EXTRA)
                    .forEach(turn -> present[turn / (loops.length(channel) / passes)]++);
        }
        int places = sends(body) / passes;
        int whole = IntStream.range(0, passes)
                .filter(pass -> present[pass] == places)
                .findFirst()
                .orElse(passes);
        return IntStream.of(body)
                .flatMap(channel -> {
                    int[] own = turns.of(channel);
                    return IntStream.range(0, own.length)
                            .filter(index -> own[index] != SendTurns.EXTRA
                                    && own[index] / (loops.length(channel) / passes) == whole)
                            .map(index -> channels.send(channel, index));
                })
                .sorted()
                .map(channels::of)
                .toArray();
    }
}
