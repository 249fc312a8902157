package org.commglyph.analysis.delays;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.functions.Exclusive;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Trace;

/** Names computing: by its function, or where a trace has none, by the MPI call that ends it. */
final class Work {
    /** So many states that only say that the program runs may follow each other. */
    private static final int NEARBY = 64;

    private final Trace trace;
    private final Extent extent;
    private final Interned<String> names = new Interned<>();

    /** For each path, the name of the work in it and then of that before it, plus one; 0 until it is asked for. */
    private final int[] nameIds;

    /**
     * @param name such as "in solve" or "before MPI_Send (app.c:12)"
     * @param call one where it is done, or that follows it
     */
    record Part(String name, long nanos, int call) {}

    Work(Trace trace, Extent extent) {
        this.trace = trace;
        this.extent = extent;
        nameIds = new int[2 * trace.definitions().pathCount()];
    }

    /** What a thread computes most between two times; empty if that is less than half of them. */
    Optional<Part> mostOf(int location, long from, long to) {
        return sum(location, from, to, new HashMap<>()).values().stream()
                .max(Comparator.comparingLong(Part::nanos))
                .filter(part -> 2 * part.nanos >= to - from);
    }

    /** What a rank computes most beyond the mean of all ranks, with that excess. */
    Optional<Part> excessOf(int rank) {
        Map<Integer, Part> all = new HashMap<>();
        extent.active().forEach(each -> sumOf(each, all));
        long ranks = extent.active().count();
        return sumOf(rank, new HashMap<>()).entrySet().stream()
                .map(own -> new Part(
                        own.getValue().name,
                        own.getValue().nanos - all.getOrDefault(own.getKey(), own.getValue()).nanos / ranks,
                        own.getValue().call))
                .max(Comparator.comparingLong(Part::nanos));
    }

    private Map<Integer, Part> sumOf(int rank, Map<Integer, Part> sums) {
        return sum(trace.locations().first(rank), extent.begin(rank), extent.finish(rank), sums);
    }

    private Map<Integer, Part> sum(int location, long from, long to, Map<Integer, Part> sums) {
        Exclusive.walkCalls(trace.calls(), location, from, to, (call, next, start, end) -> {
            if (trace.function(call).isUseful()) {
                boolean isNamed = !trace.function(call).isAnonymous();
                int named = isNamed ? call : firstNamed(location, next);
                int id = nameOf(trace.calls().path(named), isNamed);
                sums.merge(
                        id,
                        new Part(names.values().get(id), end - start, named),
                        (sum, more) -> new Part(
                                sum.name, sum.nanos + more.nanos, more.nanos > sum.nanos ? more.call : sum.call));
            }
        });
        return sums;
    }

    /** From a call on; {@link Calls#NONE} if there is none nearby. */
    private int firstNamed(int location, int from) {
        int end = from == Calls.NONE ? from : Math.min(trace.calls().first(location + 1), from + NEARBY);
        return IntStream.range(from, end)
                .filter(call -> !trace.function(call).isAnonymous())
                .findFirst()
                .orElse(Calls.NONE);
    }

    private int nameOf(int path, boolean isInside) {
        int at = 2 * path + (isInside ? 0 : 1);
        if (nameIds[at] == 0) {
            Place place = Place.of(trace.definitions(), path);
            nameIds[at] = 1
                    + names.idOf(
                            isInside
                                    ? "in " + place
                                    : place.function().isEmpty() ? "outside calls" : "before " + place);
        }
        return nameIds[at] - 1;
    }
}
