package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongRBTreeMap;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.functions.Exclusive;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.analysis.program.CallOwners;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Ownership;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;

/**
 * Names computing: by its function, or where a trace has none, by the operation or the call that ends it. Each such
 * place has a key.
 */
public final class Work {
    /** So many states that only say that the program runs may follow each other. */
    private static final int NEARBY = 64;

    /** A function stands for a difference if it has this share of it, with what it calls. */
    private static final double MOST = 0.7;

    private final Structure structure;
    private final Trace trace;
    private final CallOwners owners;
    private final int paths;
    private final BitSet anonymous = new BitSet();
    private final BitSet useful;

    /**
     * @param name such as "in solve" or "before MPI_Send (app.c:12)"
     * @param brief the same without the source
     * @param sources where it is done, or the calls that follow it
     */
    public record Part(String name, String brief, long nanos, List<CallSite> sources) {
        /** Its name in a sentence that has named an operation already. */
        public String after(Optional<Operation> named) {
            return named.filter(operation -> name.equals("before " + operation)).isPresent() ? "before it" : name;
        }
    }

    Work(Structure structure, CallOwners owners) {
        this.structure = structure;
        this.owners = owners;
        trace = structure.run().trace();
        Definitions definitions = trace.definitions();
        paths = definitions.pathCount();
        useful = new Functions(trace).usefulPaths();
        IntStream.range(0, paths)
                .filter(path ->
                        definitions.function(definitions.functionOf(path)).isAnonymous())
                .forEach(anonymous::set);
    }

    /** They are the work in each path, then that before each path, that before each operation, and that during each. */
    int keys() {
        return 2 * paths + 2 * structure.operations().size();
    }

    /** Of the computing in a call, after which another begins. */
    int keyOf(int location, int call, int next) {
        if (!anonymous.get(trace.calls().path(call))) {
            return trace.calls().path(call);
        }
        int end = next == Calls.NONE ? next : Math.min(trace.calls().first(location + 1), next + NEARBY);
        for (int named = next; named < end; named++) {
            if (!anonymous.get(trace.calls().path(named))) {
                return owners.of(named) == Ownership.NONE
                        ? paths + trace.calls().path(named)
                        : 2 * paths + 2 * owners.of(named) + (isUnderWay(location, next, named) ? 1 : 0);
            }
        }
        return paths;
    }

    /** Whether a call waits for what the one before some computing has begun. */
    private boolean isUnderWay(int location, int next, int named) {
        Calls calls = trace.calls();
        return next > calls.first(location)
                && owners.of(next - 1) == owners.of(named)
                && !trace.definitions().roleOf(calls.path(next - 1)).blocks()
                && trace.definitions().roleOf(calls.path(named)).waits();
    }

    /** A thread's computing between two times, by key. */
    public Int2LongOpenHashMap on(int location, long from, long to) {
        Int2LongOpenHashMap sums = new Int2LongOpenHashMap();
        Exclusive.walkCalls(trace.calls(), location, from, to, (call, next, start, end) -> {
            if (useful.get(trace.calls().path(call))) {
                sums.addTo(keyOf(location, call, next), end - start);
            }
        });
        return sums;
    }

    /** What a thread computes most between two times; empty if that is less than half of them. */
    public Optional<Part> mostOf(int location, long from, long to) {
        return largest(on(location, from, to)).filter(part -> 2 * part.nanos >= to - from);
    }

    /** The places of some computing, the largest first. A function is one place, from wherever it is called. */
    private List<Part> partsOf(Int2LongOpenHashMap sums) {
        Map<String, Part> parts = new TreeMap<>();
        sums.forEach((key, nanos) -> {
            Part part = partOf(key, nanos);
            parts.merge(
                    part.name, part, (sum, more) -> new Part(sum.name, sum.brief, sum.nanos + more.nanos, sum.sources));
        });
        return parts.values().stream()
                .filter(part -> part.nanos > 0)
                .sorted(Comparator.comparingLong(part -> -part.nanos))
                .toList();
    }

    public List<Part> partsOf(PhaseCosts costs) {
        return partsOf(costs.work());
    }

    private Optional<Part> largest(Int2LongOpenHashMap sums) {
        return partsOf(sums).stream().findFirst();
    }

    /** Where a difference in computing lies: the innermost function that has most of it, or else its largest place. */
    public Optional<Part> sourceOf(Int2LongOpenHashMap difference) {
        long all = difference.values().longStream().sum();
        Optional<Part> largest = largest(difference);
        return largest.filter(part -> part.nanos >= MOST * all)
                .or(() -> innermost(inclusive(difference), all))
                .or(() -> largest);
    }

    private Optional<Part> innermost(Int2LongOpenHashMap inclusive, long all) {
        return inclusive
                .keySet()
                .intStream()
                .filter(path -> all > 0 && inclusive.get(path) >= MOST * all && !anonymous.get(path))
                .boxed()
                .max(Comparator.comparingInt(trace.definitions()::depthOf).thenComparingInt(path -> path))
                .map(path -> partOf(path, inclusive.get(path.intValue())));
    }

    /** The work in each path, with what it calls. A path is passed on once, after all that it calls. */
    private Int2LongOpenHashMap inclusive(Int2LongOpenHashMap sums) {
        Int2LongOpenHashMap inclusive = new Int2LongOpenHashMap();
        Int2LongRBTreeMap open = new Int2LongRBTreeMap(sums);
        open.tailMap(paths).clear();
        while (!open.isEmpty() && open.lastIntKey() != Definitions.NONE) {
            int path = open.lastIntKey();
            long nanos = open.remove(path);
            inclusive.put(path, nanos);
            open.addTo(trace.definitions().parent(path), nanos);
        }
        return inclusive;
    }

    private Part partOf(int key, long nanos) {
        if (key >= 2 * paths) {
            Operation operation = structure.operations().get(key / 2 - paths);
            String when = key % 2 == 0 ? "before " : "during ";
            return new Part(when + operation, when + operation.inWords(), nanos, operation.sources());
        }
        Place place = Place.of(trace.definitions(), key % paths);
        String where = key < paths ? "in " : place.function().isEmpty() ? "outside calls" : "before ";
        return new Part(
                where + place,
                where
                        + trace.definitions()
                                .function(trace.definitions().functionOf(key % paths))
                                .shortName(),
                nanos,
                Stream.of(place.site()).filter(CallSite::isKnown).toList());
    }
}
