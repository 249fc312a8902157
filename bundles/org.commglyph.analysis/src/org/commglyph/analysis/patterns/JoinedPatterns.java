package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.order.steps.JoinedSteps;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Join;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;

/** A trace's occurrences and patterns, from those of its slabs. */
public final class JoinedPatterns {
    /** What the strands of one pattern share, but perhaps for their tags. */
    private record Identity(Formula formula, List<CallSite> sources) {}

    private final List<Sections> slabs;
    private final Join occurrences;
    private final Scratch scratch;

    /** Adds to {@code whole} the sections that {@link Occurrences} reads. Equal slabs have the same results. */
    public JoinedPatterns(List<Sections> slabs, JoinedSteps steps, Table whole, Scratch scratch) {
        this.slabs = slabs;
        this.scratch = scratch;
        occurrences = Join.inTurn(slabs, "occurrences.act", scratch);
        Join parts = Join.inTurn(slabs, "parts.occurrence", scratch);
        Join messages = steps.messages();
        whole.with("messages.part", messages.shifted("messages.part", parts.offsets()))
                .with("parts.occurrence", parts.shifted("parts.occurrence", occurrences.offsets()))
                .with("parts.bytes", parts.longs("parts.bytes"))
                .with("parts.messages", messages.shifted("parts.messages", messages.offsets()))
                .with("parts.firstMessage", parts.bounds("parts.firstMessage", messages))
                .with("occurrences.firstPart", occurrences.bounds("occurrences.firstPart", parts))
                .with(
                        "occurrences.act",
                        occurrences.shifted("occurrences.act", steps.acts().offsets()))
                .with("occurrences.bytes", occurrences.longs("occurrences.bytes"));
        for (String name : List.of("occurrences.firstStep", "occurrences.lastStep")) {
            whole.with(name, occurrences.shifted(name, steps.toStep()));
        }
        for (String field : List.of("messages", "missing", "extra", "lowestRank", "highestRank")) {
            whole.with("occurrences." + field, occurrences.ints("occurrences." + field));
        }
    }

    /**
     * Adds the other sections that {@link Patterns} reads. A pattern has the strands with one formula and the same call
     * sites, which take the paths of all slabs to find.
     */
    public void group(Trace trace, Steps steps, Sections whole, OptionalInt callLevel, Table results) {
        List<Strand.Repeated> strands = new ArrayList<>();
        Map<Sections, Integer> firstStrands = new IdentityHashMap<>();
        Map<Sections, Integer> times = new IdentityHashMap<>();
        slabs.forEach(slab -> times.merge(slab, 1, Integer::sum));
        List<Long> together = new ArrayList<>();
        for (Sections slab : slabs) {
            if (!firstStrands.containsKey(slab)) {
                firstStrands.put(slab, strands.size());
                slab.list(SlabPatterns.STRANDS, Strand.class)
                        .forEach(strand -> strands.add(new Strand.Repeated(strand, times.getOrDefault(slab, 0))));
                together.addAll(slab.list(Sources.TOGETHER, Long.class));
            }
        }
        BitSet paths = new BitSet();
        strands.forEach(each -> IntStream.of(each.strand().paths()).forEach(paths::set));
        Sources sources = new Sources(trace, steps, paths, together, callLevel);
        sources.addTo(results);

        long[] keys = keysOf(strands, sources);
        int[] firsts = slabs.stream()
                .mapToInt(slab -> firstStrands.getOrDefault(slab, 0))
                .toArray();
        IntColumn strandOf = occurrences.shifted("occurrences.strand", (slab, any) -> firsts[slab]);
        Buckets inOrder =
                Buckets.sort(occurrences.size(), steps.count(), whole.ints("occurrences.firstStep")::get, scratch);
        PairIds patterns = new PairIds();
        IntUnaryOperator patternOfStrand = strand -> patterns.idOf(PairIds.first(keys[strand]), (int) keys[strand]);
        IntColumn patternOf = results.keep("occurrences.pattern", scratch.ints(occurrences.size()));
        for (int place = 0; place < occurrences.size(); place++) {
            patternOf.set(inOrder.item(place), patternOfStrand.applyAsInt(strandOf.get(inOrder.item(place))));
        }
        results.keep("patterns.occurrences", inOrder.thenBy(patterns.size(), patternOf::get, scratch));
        Buckets byPattern = Buckets.sort(strands.size(), patterns.size(), patternOfStrand, scratch);
        results.put(
                "patterns",
                IntStream.range(0, patterns.size())
                        .mapToObj(index -> Strand.patternOf(
                                IntStream.of(byPattern.toArray(index))
                                        .mapToObj(strands::get)
                                        .toList(),
                                index,
                                (int) keys[byPattern.item(byPattern.start(index))],
                                sources))
                        .toList());
    }

    /**
     * For each strand, a number for its identity and the tag that tells its pattern from the others of that. In a
     * program that loops, a tag that does not recur counts the iterations.
     */
    private static long[] keysOf(List<Strand.Repeated> strands, Sources sources) {
        Interned<Identity> identities = new Interned<>();
        int[] ids = strands.stream()
                .map(Strand.Repeated::strand)
                .mapToInt(each ->
                        identities.idOf(new Identity(each.formula(), sources.of(new IntOpenHashSet(each.paths())))))
                .toArray();
        Map<Integer, Int2IntOpenHashMap> uses = new HashMap<>();
        for (int at = 0; at < ids.length; at++) {
            Strand strand = strands.get(at).strand();
            if (!(strand.formula() instanceof Collective)) {
                uses.computeIfAbsent(ids[at], any -> new Int2IntOpenHashMap(2))
                        .addTo(
                                strand.tag(),
                                strand.occurrences() * strands.get(at).times());
            }
        }
        boolean loops = 2
                        * uses.values().stream()
                                .filter(tags -> tags.values().intStream().sum() > 1)
                                .count()
                >= uses.size();
        uses.values()
                .removeIf(tags -> tags.containsKey(Strand.COUNTING)
                        || tags.size() > Strand.MOST_TAGS
                        || loops && tags.containsValue(1));
        return IntStream.range(0, ids.length)
                .mapToLong(at -> PairIds.pack(
                        ids[at],
                        uses.containsKey(ids[at]) ? strands.get(at).strand().tag() : Messages.UNKNOWN_TAG))
                .toArray();
    }
}
