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
        for (int round = 0; round < steps.rounds().count(); round++) {
            progress.at("Finding patterns", 0.8 * round / steps.rounds().count());
            Map<Identity, List<Part>> alike = new LinkedHashMap<>();
            for (Part part : classifier.partsOf(round)) {
                alike.computeIfAbsent(new Identity(part.fit().formula(), sources(part)), any -> new ArrayList<>())
                        .add(part);
            }
            alike.forEach((identity, parts) -> {
                occurrences.add(parts);
                identityOfOccurrence.add(identities.idOf(identity));
            });
        }
        IntColumn tags = distinguishingTags(identities.values(), identityOfOccurrence, scratch);
        PairIds patterns = new PairIds();
        patternOfOccurrence = scratch.ints(
                occurrences.count(), each -> patterns.idOf(identityOfOccurrence.get(each), tags.get(each)));
        occurrencesOfPattern = Buckets.sort(occurrences.count(), patterns.size(), patternOfOccurrence::get, scratch);
        IntColumn lastSeenIn = scratch.ints(trace.ranks(), rank -> -1);
        for (int index = 0; index < patterns.size(); index++) {
            int first = occurrencesOfPattern.item(occurrencesOfPattern.start(index));
            all.add(sum(index, identities.values().get(identityOfOccurrence.get(first)), tags.get(first), lastSeenIn));
        }
    }

    /** The result's columns live in {@code scratch}. */
    public static Patterns of(Trace trace, Steps steps, Scratch scratch, Progress progress) {
        return new Patterns(trace, steps, scratch, progress);
    }

    private List<CallSite> sources(Part part) {
        IntOpenHashSet paths = new IntOpenHashSet();
        for (int message : part.messages()) {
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

    private Pattern sum(int index, Identity identity, int tag, IntColumn lastSeenIn) {
        long messages = 0;
        long bytes = Messages.UNKNOWN_SIZE;
        long missing = 0;
        long extra = 0;
        long distance = 0;
        int degree = 0;
        int ranks = 0;
        for (int occurrence : occurrencesOfPattern.toArray(index)) {
            bytes = Messages.addSizes(bytes, occurrences.bytes(occurrence));
            missing += occurrences.missing(occurrence);
            extra += occurrences.extra(occurrence);
            for (Pairs pairs : occurrences.parts(occurrence)) {
                messages += pairs.size();
                degree = Math.max(degree, pairs.degree());
                for (int pair = 0; pair < pairs.size(); pair++) {
                    distance += Math.abs(pairs.displacement(pair));
                    ranks +=
                            meet(pairs.sender(pair), index, lastSeenIn) + meet(pairs.receiver(pair), index, lastSeenIn);
                }
            }
        }
        return new Pattern(
                index,
                identity.formula,
                identity.sources,
                tag,
                ranks,
                occurrencesOfPattern.size(index),
                messages,
                bytes,
                missing,
                extra,
                degree,
                (double) distance / messages);
    }

    /** Returns 1 the first time that a pattern meets a rank. */
    private static int meet(int rank, int pattern, IntColumn lastSeenIn) {
        int isNew = lastSeenIn.get(rank) == pattern ? 0 : 1;
        lastSeenIn.set(rank, pattern);
        return isNew;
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
        if (of(occurrence).formula() instanceof Shift shift
                && occurrences.missing(occurrence) + occurrences.extra(occurrence) > 0) {
            return occurrences.parts(occurrence).stream()
                    .flatMap(pairs -> Deviation.between(shift, pairs).stream())
                    .toList();
        }
        return List.of();
    }
}
