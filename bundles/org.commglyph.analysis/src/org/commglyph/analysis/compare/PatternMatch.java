package org.commglyph.analysis.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.CallSite;

/**
 * One pattern in each run that has it.
 *
 * @param isBySequence whether some run's was found by its place among the patterns, and not in the source
 */
public record PatternMatch(List<Optional<Sighting>> runs, boolean isBySequence) {
    /** How a run's pattern stands to the first run's. The names are public, as JSON values. */
    public enum Status {
        SAME,
        CHANGED,
        APPEARED,
        VANISHED,
        /** Neither has it. */
        ABSENT;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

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
        return runs.get(0).isEmpty()
                ? runs.get(run).isEmpty() ? Status.ABSENT : Status.APPEARED
                : runs.get(run).isEmpty() ? Status.VANISHED : changes(run).isEmpty() ? Status.SAME : Status.CHANGED;
    }

    /** From the first run. What either tracer does not record is no change. */
    public List<Change> changes(int run) {
        Map<Trait, Object> after = runs.get(run).map(Sighting::traits).orElse(Map.of());
        List<Change> changes = new ArrayList<>();
        runs.get(0).map(Sighting::traits).orElse(Map.of()).forEach((trait, before) -> {
            Object now = after.getOrDefault(trait, before);
            // Where an irregular round ends depends on how much a tracer knows of callers.
            boolean counts = trait == Trait.FORMULA
                    ? changes.isEmpty()
                    : trait != Trait.OCCURRENCES || first().formula().kind() != Kind.IRREGULAR;
            if (counts && !now.equals(before)) {
                changes.add(new Change(trait, before, now));
            }
        });
        return changes;
    }

    boolean differs() {
        return IntStream.range(1, runs.size())
                .mapToObj(this::status)
                .anyMatch(status -> status != Status.SAME && status != Status.ABSENT);
    }
}
