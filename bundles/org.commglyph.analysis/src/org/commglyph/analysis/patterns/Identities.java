package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.order.steps.Collectives;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/** Takes candidates and collectives as occurrences, and says which of them are one pattern. */
final class Identities implements Joiner {
    /** More tags than this on one formula are a counter, not the phases of a program. */
    private static final int MOST_TAGS = 8;

    /** A collective's formula has no root here: one call is one pattern, even if its root changes. */
    record Identity(Formula formula, List<CallSite> sources) {}

    private final Trace trace;
    private final Sources sources;
    private final Occurrences occurrences;
    private final Scratch scratch;
    private final Interned<Identity> identities = new Interned<>();
    private final IntColumn ofOccurrence;
    private final IntColumn tags;

    Identities(Trace trace, Sources sources, Occurrences occurrences, Scratch scratch) {
        this.trace = trace;
        this.sources = sources;
        this.occurrences = occurrences;
        this.scratch = scratch;
        ofOccurrence = scratch.ints();
        tags = scratch.ints();
    }

    @Override
    public void add(Candidate candidate) {
        occurrences.add(candidate.parts());
        ofOccurrence.add(identities.idOf(identity(candidate)));
        tags.add(Messages.UNKNOWN_TAG);
    }

    void addCollective(int id, Collectives.Act act) {
        occurrences.addCollective(id, act);
        ofOccurrence.add(identities.idOf(
                new Identity(CollectiveNamer.name(trace, act), sources.of(new IntOpenHashSet(act.paths())))));
        tags.add(Messages.UNKNOWN_TAG);
    }

    private Identity identity(Candidate candidate) {
        return new Identity(
                candidate.formula(), sources.of(sources.addPaths(candidate.messages(), new IntOpenHashSet())));
    }

    /** The parts of a round that have the same formula and call sites are one occurrence. */
    List<Candidate> joinAlike(List<Candidate> candidates) {
        if (candidates.size() == 1) {
            return candidates;
        }
        Map<Object, List<Candidate>> alike = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            alike.computeIfAbsent(
                            candidate.formula().parts().isEmpty() ? identity(candidate) : candidate,
                            any -> new ArrayList<>())
                    .add(candidate);
        }
        return alike.values().stream()
                .map(same -> new Candidate(
                        same.get(0).formula(),
                        same.stream().flatMap(each -> each.parts().stream()).toList()))
                .toList();
    }

    /**
     * Where a trace has no call sites, its tags are all that tells two phases with one formula apart. But in a program
     * that loops, a tag that does not recur counts the iterations.
     */
    @Override
    public void finish() {
        List<Identity> all = identities.values();
        Buckets byIdentity = Buckets.sort(occurrences.count(), all.size(), ofOccurrence::get, scratch);
        boolean loops = 2
                        * IntStream.range(0, all.size())
                                .filter(each -> byIdentity.size(each) > 1)
                                .count()
                >= all.size();
        for (int identity = 0; identity < all.size(); identity++) {
            if (!all.get(identity).sources().isEmpty()) {
                continue;
            }
            int[] members = byIdentity.toArray(identity);
            int[] own = IntStream.of(members).map(this::commonTag).toArray();
            Int2IntOpenHashMap uses = new Int2IntOpenHashMap();
            IntStream.of(own).forEach(tag -> uses.addTo(tag, 1));
            if (uses.size() <= MOST_TAGS && uses.values().intStream().allMatch(count -> count > 1 || !loops)) {
                IntStream.range(0, members.length).forEach(index -> tags.set(members[index], own[index]));
            }
        }
    }

    private int commonTag(int occurrence) {
        IntSummaryStatistics own = IntStream.of(occurrences.messages(occurrence))
                .map(trace.messages()::tag)
                .summaryStatistics();
        return own.getMin() == own.getMax() ? own.getMin() : Messages.UNKNOWN_TAG;
    }

    int idOf(int occurrence) {
        return ofOccurrence.get(occurrence);
    }

    Identity of(int occurrence) {
        return identities.values().get(idOf(occurrence));
    }

    /** What tells the occurrence from others of its identity, or {@link Messages#UNKNOWN_TAG}. */
    int tag(int occurrence) {
        return tags.get(occurrence);
    }
}
