package org.commglyph.analysis.functions;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Interned;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;

/** A trace's functions, each name once. Number 0 stands for the time outside calls. */
public final class Functions {
    public static final int OUTSIDE = 0;
    private static final int SAMPLED = 8;

    private final Interned<String> names = new Interned<>("");
    private final List<Function> all = new ArrayList<>(List.of(Function.NONE));
    private final Trace trace;
    private final int[] ofPath;

    /** In a summary each series of totals has a path of its own, after the trace's. */
    public Functions(Trace trace) {
        this.trace = trace;
        Definitions definitions = trace.definitions();
        ofPath = Stream.concat(
                        IntStream.range(0, definitions.pathCount())
                                .mapToObj(path -> definitions.function(definitions.functionOf(path))),
                        trace.samples().allSeries().stream()
                                .filter(any -> trace.isSummary())
                                .map(series -> Function.named(series.function(), SourceLine.UNKNOWN)))
                .mapToInt(this::idOf)
                .toArray();
    }

    private int idOf(Function function) {
        int id = names.idOf(function.name());
        if (id == all.size()) {
            all.add(function);
        }
        return id;
    }

    /** The names of the program's own functions, those that take most time first. A few threads stand for all. */
    public List<String> byTime() {
        long[] nanos = new long[count()];
        Calls calls = trace.calls();
        int[] busy = IntStream.range(0, trace.locations().count())
                .filter(location -> calls.first(location) < calls.first(location + 1))
                .toArray();
        int asked = Math.min(SAMPLED, busy.length);
        for (int at = 0; at < asked; at++) {
            Exclusive.walk(
                    calls,
                    busy[(int) ((long) at * busy.length / asked)],
                    trace.summary().start(),
                    trace.summary().end(),
                    (path, from, to) -> nanos[of(path)] += to - from);
        }
        return IntStream.range(0, count())
                .filter(id -> nanos[id] > 0 && get(id).isUseful() && !get(id).isAnonymous())
                .boxed()
                .sorted(Comparator.comparingLong(id -> -nanos[id]))
                .map(id -> get(id).name())
                .toList();
    }

    public int count() {
        return all.size();
    }

    public Function get(int id) {
        return all.get(id);
    }

    public String name(int id) {
        return id != OUTSIDE
                ? get(id).name()
                : trace.isSummary() ? "idle or overhead" : trace.isCharm() ? "overhead" : Function.NONE.label();
    }

    /** Whether the program computes there. Between MPI calls it does, and between entry methods it does not. */
    public boolean isUseful(int id) {
        return get(id).isUseful() && !(id == OUTSIDE && trace.isCharm());
    }

    /** The paths on which it does. */
    public BitSet usefulPaths() {
        BitSet useful = new BitSet();
        IntStream.range(0, paths()).filter(path -> isUseful(of(path))).forEach(useful::set);
        return useful;
    }

    public int paths() {
        return ofPath.length;
    }

    public int of(int path) {
        return ofPath[path];
    }

    public int pathOfSeries(int series) {
        return trace.definitions().pathCount() + series;
    }

    public int parent(int path) {
        return path < trace.definitions().pathCount() ? trace.definitions().parent(path) : Definitions.NONE;
    }
}
