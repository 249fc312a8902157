package org.commglyph.analysis.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.CallSite;

/**
 * One pattern in each run that has it.
 *
 * @param mayBeUnrecorded for each run, whether it could have the pattern without showing it
 * @param hasOperation for each run, whether it has an operation that the pattern is part of
 * @param isBySequence whether some run's was found by its place among the patterns, and not in the source
 */
public record PatternMatch(
        List<Optional<Sighting>> runs,
        List<Boolean> mayBeUnrecorded,
        List<Boolean> hasOperation,
        boolean isBySequence) {
    /** The values are longs or texts. */
    public record Change(Trait trait, Object before, Object after) {}

    /** That of the first run that has it. */
    public Sighting first() {
        return runs.stream().flatMap(Optional::stream).findFirst().orElseThrow();
    }

    /** Those of the first run that knows any lines, or else any functions. */
    public List<CallSite> sources() {
        return runs.stream()
                .flatMap(Optional::stream)
                .map(Sighting::sources)
                .filter(sites -> !sites.isEmpty())
                .min(Comparator.comparing(sites -> !sites.get(0).call().isKnown()))
                .orElse(List.of());
    }

    public Status status(int run) {
        boolean isLacking = runs.get(run).isEmpty();
        if (runs.get(0).isEmpty() == isLacking) {
            return isLacking ? Status.ABSENT : changes(run).isEmpty() ? Status.SAME : Status.CHANGED;
        }
        int without = isLacking ? run : 0;
        if (mayBeUnrecorded.get(without)) {
            return Status.UNKNOWN;
        }
        return hasOperation.get(without) ? Status.REGROUPED : isLacking ? Status.VANISHED : Status.APPEARED;
    }

    /** From the first run. What either tracer does not record is no change. */
    public List<Change> changes(int run) {
        Map<Trait, Object> after = runs.get(run).map(Sighting::traits).orElse(Map.of());
        List<Change> changes = new ArrayList<>();
        runs.get(0).map(Sighting::traits).orElse(Map.of()).forEach((trait, before) -> {
            Object now = after.getOrDefault(trait, before);
            if ((trait == Trait.FORMULA ? changes.isEmpty() : isComparable(trait, run)) && !now.equals(before)) {
                changes.add(new Change(trait, before, now));
            }
        });
        return changes;
    }

    /**
     * What tracers know of calls decides where a round ends.
     */
    private boolean isComparable(Trait trait, int run) {
        Sighting first = first();
        Sighting other = runs.get(run).orElse(first);
        boolean isAlike = first.tracer().equals(other.tracer());
        return trait != Trait.OCCURRENCES
                || first.formula().kind() != Kind.IRREGULAR
                        && (isAlike || first.messages() == 0 || first.messages() != other.messages());
    }

    boolean differs() {
        return IntStream.range(1, runs.size())
                .mapToObj(this::status)
                .anyMatch(status -> status.isDifference() || status == Status.REGROUPED);
    }
}
