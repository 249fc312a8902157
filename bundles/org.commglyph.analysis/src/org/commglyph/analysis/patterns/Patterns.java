package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/** The patterns of a trace, in order of first appearance. Every message is in exactly one occurrence of one. */
public final class Patterns {
    /** More tags than this on one formula are a counter, not the phases of a program. */
    private static final int MOST_TAGS = 8;

    private record Identity(Formula formula, List<CallSite> sources) {}

    private final Trace trace;
    private final Steps steps;
    private final Occurrences occurrences;
    private final IntColumn patternOfOccurrence;
    private final Buckets occurrencesOfPattern;
    private final List<Pattern> all = new ArrayList<>();

    private Patterns(Trace trace, Steps steps, Scratch scratch, Progress progress) {
        this.trace = trace;
        this.steps = steps;
        occurrences = new Occurrences(trace, steps, scratch);
        Interned<Identity> identities = new Interned<>();
        IntColumn identityOfOccurrence = scratch.ints();
        Classifier classifier = new Classifier(trace, steps);
        Stages stages = new Stages(trace, this::sources, finding -> {
            occurrences.add(finding.parts());
            identityOfOccurrence.add(identities.idOf(identity(finding)));
        });
        Wavefronts wavefronts = new Wavefronts(steps, stages::add);
        Strays strays = new Strays(trace.messages(), steps, wavefronts::add);
        for (int round = 0; round < steps.rounds().count(); round++) {
            progress.at("Finding patterns", 0.8 * round / steps.rounds().count());
            joinAlike(classifier.findingsOf(round)).forEach(strays::add);
        }
        strays.finish();
        wavefronts.finish();
        stages.finish();
        IntColumn tags = distinguishingTags(identities.values(), identityOfOccurrence, scratch);
        PairIds patterns = new PairIds();
        patternOfOccurrence = scratch.ints(
                occurrences.count(), each -> patterns.idOf(identityOfOccurrence.get(each), tags.get(each)));
        occurrencesOfPattern = Buckets.sort(occurrences.count(), patterns.size(), patternOfOccurrence::get, scratch);
        Totals totals = new Totals(trace, occurrences, this::sources, scratch);
        for (int index = 0; index < patterns.size(); index++) {
            int[] members = occurrencesOfPattern.toArray(index);
            Identity identity = identities.values().get(identityOfOccurrence.get(members[0]));
            all.add(totals.of(index, identity.formula, identity.sources, tags.get(members[0]), members));
        }
    }

    /** The result's columns live in {@code scratch}. */
    public static Patterns of(Trace trace, Steps steps, Scratch scratch, Progress progress) {
        return new Patterns(trace, steps, scratch, progress);
    }

    private Identity identity(Finding finding) {
        return new Identity(finding.formula(), sources(finding.messages()));
    }

    /** The parts of a round that have the same formula and call sites are one occurrence. */
    private List<Finding> joinAlike(List<Finding> findings) {
        if (findings.size() == 1) {
            return findings;
        }
        Map<Object, List<Finding>> alike = new LinkedHashMap<>();
        for (Finding finding : findings) {
            alike.computeIfAbsent(
                            finding.formula().parts().isEmpty() ? identity(finding) : finding, any -> new ArrayList<>())
                    .add(finding);
        }
        return alike.values().stream()
                .map(same -> new Finding(
                        same.get(0).formula(),
                        same.stream().flatMap(each -> each.parts().stream()).toList()))
                .toList();
    }

    private List<CallSite> sources(int[] messages) {
        IntOpenHashSet paths = new IntOpenHashSet();
        for (int message : messages) {
            paths.add(trace.actions().path(steps.sendOrStandIn(message)));
        }
        return paths.intStream()
                .mapToObj(trace.definitions()::siteOf)
                .filter(CallSite::isKnown)
                .distinct()
                .sorted(CallSite.IN_SOURCE_ORDER)
                .toList();
    }

    /**
     * Where a trace has no call sites, its tags are all that tells two phases with one formula apart. But in a program
     * that loops, a tag that does not recur counts the iterations.
     */
    private IntColumn distinguishingTags(List<Identity> identities, IntColumn identityOfOccurrence, Scratch scratch) {
        IntColumn tags = scratch.ints(occurrences.count(), each -> Messages.UNKNOWN_TAG);
        Buckets byIdentity = Buckets.sort(occurrences.count(), identities.size(), identityOfOccurrence::get, scratch);
        boolean loops = 2
                        * IntStream.range(0, identities.size())
                                .filter(each -> byIdentity.size(each) > 1)
                                .count()
                >= identities.size();
        for (int identity = 0; identity < identities.size(); identity++) {
            if (!identities.get(identity).sources().isEmpty()) {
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
        return tags;
    }

    private int commonTag(int occurrence) {
        IntSummaryStatistics tags = IntStream.of(occurrences.messages(occurrence))
                .map(trace.messages()::tag)
                .summaryStatistics();
        return tags.getMin() == tags.getMax() ? tags.getMin() : Messages.UNKNOWN_TAG;
    }

    public List<Pattern> all() {
        return Collections.unmodifiableList(all);
    }

    public Occurrences occurrences() {
        return occurrences;
    }

    public Pattern of(int occurrence) {
        return all.get(patternOfOccurrence.get(occurrence));
    }

    public int[] occurrencesOf(Pattern pattern) {
        return occurrencesOfPattern.toArray(pattern.index());
    }

    /** The exceptions to an occurrence's formula. */
    public List<Deviation> deviations(int occurrence) {
        List<Deviation> deviations = new ArrayList<>();
        if (occurrences.missing(occurrence) + occurrences.extra(occurrence) > 0) {
            Formula formula = of(occurrence).formula();
            List<int[]> parts = occurrences.parts(occurrence);
            for (int part = 0; part < parts.size(); part++) {
                Direct direct = formula instanceof Direct whole
                        ? whole
                        : formula.parts().get(part);
                deviations.addAll(Deviation.between(direct, Pairs.of(parts.get(part), trace.messages())));
            }
        }
        return deviations;
    }
}
