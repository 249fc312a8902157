package org.commglyph.analysis;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.commglyph.analysis.patterns.SlabPatterns;
import org.commglyph.analysis.patterns.Sources;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Slab;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The steps and the occurrences of slabs, by their shapes. Equal slabs are solved once. One thread uses it.
 */
public final class Solutions implements AutoCloseable {
    private final OptionalInt callLevel;
    private final Scratch scratch;
    private final AtomicInteger holders = new AtomicInteger(1);
    private final Map<Long, Table> solved = new HashMap<>();

    /** It closes the scratch. For {@code callLevel} see {@link Sources}. */
    public Solutions(OptionalInt callLevel, Scratch scratch) {
        this.callLevel = callLevel;
        this.scratch = scratch;
    }

    private static String prefixOf(long shape) {
        return "solution." + Long.toHexString(shape) + ".";
    }

    OptionalInt callLevel() {
        return callLevel;
    }

    /** Those of each slab, from some stored ones or else found on all cores. Equal slabs have the same object. */
    List<Sections> of(Trace trace, Sections stored, Progress progress) {
        return of(trace, trace.slabs(), stored, progress);
    }

    /** Also takes those of another. */
    void borrow(Solutions other) {
        solved.putAll(other.solved);
    }

    /** For a trace that grows. Its last slab will change, and so is left out. */
    void solveClosed(Trace trace, Progress progress) {
        of(trace, trace.slabs().subList(0, trace.slabs().size() - 1), new Table(), progress);
    }

    /** It then takes one more {@link #close}, on any thread. */
    void hold() {
        holders.incrementAndGet();
    }

    private List<Sections> of(Trace trace, List<Slab> slabs, Sections stored, Progress progress) {
        Map<Long, Sections> known = new HashMap<>(solved);
        Map<Long, Integer> unknown = new LinkedHashMap<>();
        for (int index = 0; index < slabs.size(); index++) {
            long shape = slabs.get(index).shape();
            if (callLevel.isEmpty() && stored.has(prefixOf(shape) + "steps")) {
                known.putIfAbsent(shape, stored.within(prefixOf(shape)));
            } else if (!known.containsKey(shape)) {
                unknown.putIfAbsent(shape, index);
            }
        }
        List<Integer> firsts = List.copyOf(unknown.values());
        IntFunction<Progress> shares = Workers.sharesOf(progress, firsts.size());
        List<Table> found = Workers.map(
                firsts.size(), "Ordering", progress, at -> solve(trace.slab(firsts.get(at)), shares.apply(at)));
        for (int at = 0; at < firsts.size(); at++) {
            solved.put(slabs.get(firsts.get(at)).shape(), found.get(at));
            known.put(slabs.get(firsts.get(at)).shape(), found.get(at));
        }
        return slabs.stream()
                .map(slab -> Objects.requireNonNull(known.get(slab.shape())))
                .toList();
    }

    /** Adds those of a trace's slabs to a shard of its store. */
    public static void addTo(Trace trace, Sink shard) {
        try (Solutions solutions = new Solutions(OptionalInt.empty(), trace.newScratch())) {
            solutions.of(trace, new Table(), Progress.NONE);
            solutions.solved.forEach((shape, results) -> results.writeTo(shard.within(prefixOf(shape))));
        }
    }

    private Table solve(Trace slab, Progress progress) {
        try (Scratch room = scratch.temporary()) {
            Table results = new Table();
            Steps steps = Steps.of(slab, results, room, progress.between(0, 0.7));
            SlabPatterns.find(slab, steps, callLevel, results, room, progress.between(0.7, 1));
            return results.packedInto(scratch);
        }
    }

    /** Those that were not stored, for a store that has the patterns and so needs no strands. */
    void writeTo(Sink store) {
        solved.forEach(
                (shape, results) -> results.without(SlabPatterns.STRANDS).writeTo(store.within(prefixOf(shape))));
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0) {
            scratch.close();
        }
    }
}
