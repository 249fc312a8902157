package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.order.steps.Collectives;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Table;

/** Takes candidates and collectives as occurrences, and sorts them into {@link Strand}s. */
final class Identities implements Joiner {

    /** A collective's formula has no root here: one call is one pattern, even if its root changes. */
    private record Identity(Formula formula, IntSet paths) {}

    private final Trace trace;
    private final Sources sources;
    private final Occurrences occurrences;
    private final Scratch scratch;
    private final Interned<Identity> identities = new Interned<>();
    private final IntColumn ofOccurrence;

    Identities(Trace trace, Sources sources, Occurrences occurrences, Scratch scratch) {
        this.trace = trace;
        this.sources = sources;
        this.occurrences = occurrences;
        this.scratch = scratch;
        ofOccurrence = scratch.ints();
    }

    @Override
    public void add(Candidate candidate) {
        occurrences.add(candidate.parts());
        ofOccurrence.add(identities.idOf(new Identity(candidate.formula(), pathsOf(candidate))));
    }

    void addCollective(int id, Collectives.Act act) {
        occurrences.addCollective(id, act);
        ofOccurrence.add(
                identities.idOf(new Identity(CollectiveNamer.name(trace, act), new IntOpenHashSet(act.paths()))));
    }

    private IntSet pathsOf(Candidate candidate) {
        return sources.addPaths(candidate.messages(), new IntOpenHashSet());
    }

    /** The parts of a round that have the same formula and call sites are one occurrence. */
    List<Candidate> joinAlike(List<Candidate> candidates) {
        if (candidates.size() == 1) {
            return candidates;
        }
        Map<Object, List<Candidate>> alike = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            alike.computeIfAbsent(
                            candidate.formula().parts().isEmpty()
                                    ? List.of(candidate.formula(), sources.of(pathsOf(candidate)))
                                    : candidate,
                            any -> new ArrayList<>())
                    .add(candidate);
        }
        return alike.values().stream()
                .map(same -> new Candidate(
                        same.get(0).formula(),
                        same.stream().flatMap(each -> each.parts().stream()).toList()))
                .toList();
    }

    @Override
    public void finish() {
        // It holds nothing back.
    }

    /** Adds the strands to a slab's results, and each occurrence's. */
    void addStrands(Totals totals, Table results) {
        List<Identity> all = identities.values();
        Buckets byIdentity = Buckets.sort(occurrences.count(), all.size(), ofOccurrence::get, scratch);
        IntColumn strandOf = results.keep("occurrences.strand", scratch.ints(occurrences.count()));
        List<Strand> strands = new ArrayList<>();
        for (int id = 0; id < all.size(); id++) {
            Identity identity = all.get(id);
            for (Map.Entry<Integer, IntArrayList> own :
                    byTag(identity, byIdentity.toArray(id)).entrySet()) {
                own.getValue().forEach((int occurrence) -> strandOf.set(occurrence, strands.size()));
                strands.add(
                        totals.of(identity.formula, own.getKey(), own.getValue().toIntArray()));
            }
        }
        results.put(SlabPatterns.STRANDS, strands);
    }

    /** Where a trace has no call sites, its tags are all that tells two phases with one formula apart. */
    private Map<Integer, IntArrayList> byTag(Identity identity, int[] members) {
        if (identity.formula instanceof Collective
                || !sources.of(identity.paths).isEmpty()) {
            return Map.of(Messages.UNKNOWN_TAG, IntArrayList.wrap(members));
        }
        Map<Integer, IntArrayList> byTag = new TreeMap<>();
        for (int at = 0; at < members.length && byTag.size() <= Strand.MOST_TAGS; at++) {
            byTag.computeIfAbsent(commonTag(members[at]), any -> new IntArrayList())
                    .add(members[at]);
        }
        return byTag.size() <= Strand.MOST_TAGS ? byTag : Map.of(Strand.COUNTING, IntArrayList.wrap(members));
    }

    private int commonTag(int occurrence) {
        IntSummaryStatistics own = IntStream.of(occurrences.messages(occurrence))
                .map(trace.messages()::tag)
                .summaryStatistics();
        return own.getMin() == own.getMax() ? own.getMin() : Messages.UNKNOWN_TAG;
    }
}
