package org.commglyph.analysis.patterns;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;

/** The patterns of a trace, in order of first appearance. Every message is in exactly one occurrence of one. */
public final class Patterns {
    private final Trace trace;
    private final Steps steps;
    private final Sources sources;
    private final Occurrences occurrences;
    private final IntColumn patternOfOccurrence;
    private final Buckets occurrencesOfPattern;
    private final List<Pattern> all = new ArrayList<>();
    /** By occurrence, those that are stored because their messages are not. */
    private final Map<Integer, List<Deviation>> storedDeviations = new HashMap<>();

    /** From a store. What it lacks, and what follows from the rest, is worked out in {@code scratch}. */
    public Patterns(Trace trace, Steps steps, Sections stored, Scratch scratch) {
        this.trace = trace;
        this.steps = steps;
        sources = new Sources(trace, steps, stored);
        occurrences = new Occurrences(trace, steps, stored::ints, stored::longs);
        occurrences.time(stored, scratch);
        all.addAll(stored.list("patterns", Pattern.class));
        patternOfOccurrence = stored.ints("occurrences.pattern");
        occurrencesOfPattern = stored.has("patterns.occurrences.items")
                ? stored.buckets("patterns.occurrences")
                : inOrder(scratch).thenBy(all.size(), patternOfOccurrence::get, scratch);
        for (int row = 0;
                stored.has("exceptions.sender")
                        && row < stored.ints("exceptions.sender").size();
                row++) {
            storedDeviations
                    .computeIfAbsent(stored.ints("exceptions.occurrence").get(row), any -> new ArrayList<>())
                    .add(new Deviation(
                            stored.ints("exceptions.sender").get(row),
                            stored.ints("exceptions.receiver").get(row),
                            stored.ints("exceptions.isMissing").get(row) != 0));
        }
    }

    private Buckets inOrder(Scratch scratch) {
        return Buckets.sort(occurrences.count(), steps.count(), occurrences::firstStep, scratch);
    }

    public Sources sources() {
        return sources;
    }

    public List<Pattern> all() {
        return Collections.unmodifiableList(all);
    }

    public Occurrences occurrences() {
        return occurrences;
    }

    /** The point-to-point messages of all. */
    public long messages() {
        return all.stream().mapToLong(Pattern::messages).sum();
    }

    /** Whether sends with no call site are irregular or have exceptions, as two phases in one round would be. */
    public boolean mayMixPhases() {
        return !trace.isByChare()
                && all.stream()
                        .filter(each -> each.messages() > 0 && each.sources().isEmpty())
                        .anyMatch(each -> each.formula().kind() == Kind.IRREGULAR || each.missing() + each.extra() > 0);
    }

    public boolean haveExceptions() {
        return all.stream().anyMatch(each -> each.missing() + each.extra() > 0);
    }

    public Pattern of(int occurrence) {
        return all.get(patternOfOccurrence.get(occurrence));
    }

    public Pattern ofMessage(int message) {
        return of(occurrences.of(message));
    }

    /** In the order of their first steps. */
    public int[] occurrencesOf(Pattern pattern) {
        return occurrencesOfPattern.toArray(pattern.index());
    }

    /** Whether an occurrence begins from one step up to another, or sends a message there. */
    public boolean isIn(int occurrence, int firstStep, int endStep) {
        return occurrences.firstStep(occurrence) < endStep
                && occurrences.lastStep(occurrence) >= firstStep
                && (occurrences.firstStep(occurrence) >= firstStep
                        || IntStream.of(occurrences.messages(occurrence))
                                .map(steps::ofSend)
                                .anyMatch(step -> step >= firstStep && step < endStep));
    }

    /** The patterns that {@link #isIn are in} some steps, with their names and indices, and the figures there. */
    public List<Pattern> within(int firstStep, int endStep) {
        try (Scratch scratch = trace.newScratch()) {
            Totals totals = new Totals(trace, steps, occurrences, sources, firstStep, endStep, scratch);
            List<Pattern> found = new ArrayList<>();
            for (Pattern pattern : all) {
                int[] members = IntStream.of(occurrencesOf(pattern))
                        .filter(each -> isIn(each, firstStep, endStep))
                        .toArray();
                if (members.length > 0) {
                    Strand.Repeated own = new Strand.Repeated(totals.of(pattern.formula(), pattern.tag(), members), 1);
                    found.add(Strand.patternOf(List.of(own), pattern.index(), pattern.tag(), sources)
                            .namedAs(pattern));
                }
            }
            return found;
        }
    }

    /** The exceptions to a pattern's formula, by rank. */
    public List<Deviant> deviants(Pattern pattern) {
        return deviants(pattern, 0, Integer.MAX_VALUE);
    }

    /** Those of the occurrences that begin from one step up to another. */
    public List<Deviant> deviants(Pattern pattern, int firstStep, int endStep) {
        Map<Deviation, Deviant> found = new TreeMap<>(Deviation.BY_RANK);
        for (int occurrence : pattern.missing() + pattern.extra() == 0 ? new int[0] : occurrencesOf(pattern)) {
            int step = occurrences.firstStep(occurrence);
            for (Deviation deviation :
                    step >= firstStep && step < endStep ? deviations(occurrence) : List.<Deviation>of()) {
                found.merge(
                        deviation,
                        new Deviant(deviation, 1, step),
                        (old, again) -> new Deviant(deviation, old.times() + 1, old.step()));
            }
        }
        return List.copyOf(found.values());
    }

    /** The exceptions to an occurrence's formula. */
    public List<Deviation> deviations(int occurrence) {
        List<Deviation> deviations = new ArrayList<>(storedDeviations.getOrDefault(occurrence, List.of()));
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
