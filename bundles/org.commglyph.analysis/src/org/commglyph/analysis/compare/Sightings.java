package org.commglyph.analysis.compare;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.WaitTotals;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Ownership;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Messages;

/**
 * Lists runs' patterns as finely as all of them allow. Where one tracer cannot tell two calls apart, their patterns are
 * one in every run.
 */
final class Sightings {
    /** How much all runs know of their calls' sites. */
    enum Detail {
        NONE,
        FUNCTIONS,
        LINES
    }

    private final boolean climbsAlike;
    private final Detail detail;
    private final Synonyms synonyms;

    Sightings(List<Run> runs, Synonyms synonyms) {
        this.synonyms = synonyms;
        climbsAlike = runs.stream()
                        .map(run -> run.patterns().sources().level())
                        .distinct()
                        .count()
                == 1;
        Predicate<Predicate<CallSite>> allKnow = fact -> runs.stream()
                .map(run -> run.patterns().all())
                .allMatch(all -> all.isEmpty()
                        || all.stream()
                                .flatMap(pattern -> sitesOf(pattern).stream())
                                .anyMatch(fact));
        detail = allKnow.test(site -> site.call().isKnown())
                ? Detail.LINES
                : allKnow.test(site -> !site.caller().name().isEmpty()) ? Detail.FUNCTIONS : Detail.NONE;
    }

    Detail detail() {
        return detail;
    }

    /** The MPI calls' own, unless all runs have looked through the same wrappers. */
    private List<CallSite> sitesOf(List<CallSite> sources, List<CallSite> wrapped) {
        return climbsAlike || wrapped.isEmpty() ? sources : wrapped;
    }

    private List<CallSite> sitesOf(Pattern pattern) {
        return sitesOf(pattern.sources(), pattern.wrapped());
    }

    /** Those of a pattern or an operation, in the terms that all runs know them by. */
    Set<String> placesOf(List<CallSite> sources, List<CallSite> wrapped) {
        return sitesOf(sources, wrapped).stream()
                .map(this::placeOf)
                .filter(place -> !place.isEmpty())
                .collect(Collectors.toSet());
    }

    /** Folders differ between machines. */
    private String placeOf(CallSite site) {
        return detail == Detail.LINES
                ? site.call().toString()
                : detail == Detail.FUNCTIONS ? synonyms.nameOf(site.caller().recordedName()) : "";
    }

    /** In the order of their first occurrences in the cut. */
    List<Sighting> of(Cut cut) {
        Run run = cut.entrant().run();
        Occurrences occurrences = run.patterns().occurrences();
        Optional<WaitTotals> waits = cut.entrant().delays().totals();
        Ownership ownership = cut.entrant().delays().structure().ownership();
        Messages messages = run.trace().messages();
        BitSet partlySized = new BitSet();
        IntStream.range(0, messages.count())
                .filter(each -> messages.bytes(each) < 0)
                .forEach(each -> partlySized.set(run.patterns().ofMessage(each).index()));
        Map<Integer, IntArrayList> held = new LinkedHashMap<>();
        run.outline()
                .occurrences()
                .filter(cut::holds)
                .forEach(each -> held.computeIfAbsent(run.patterns().of(each).index(), any -> new IntArrayList())
                        .add(each));
        Map<List<Object>, Sighting> merged = new LinkedHashMap<>();
        held.forEach((index, own) -> {
            Pattern pattern = run.patterns().all().get(index);
            Formula formula = pattern.formula();
            Occurrences.Sum sum = occurrences.sumOf(own.toIntArray());
            long waiting = waits.isEmpty()
                    ? -1
                    : own.intStream().mapToLong(waits.get()::ofOccurrence).sum();
            Sighting sighting = new Sighting(
                    formula,
                    formula instanceof Collective ? formula.title() : formula.label(),
                    own.intStream().mapToObj(ownership::ofOccurrence).collect(Collectors.toSet()),
                    sitesOf(pattern),
                    placesOf(pattern.sources(), pattern.wrapped()),
                    cut.tracer(),
                    own.size(),
                    sum.messages(),
                    partlySized.get(index) ? Messages.UNKNOWN_SIZE : sum.bytes(),
                    waiting);
            merged.merge(List.of(sighting.shape(), sighting.places()), sighting, Sighting::plus);
        });
        return List.copyOf(merged.values());
    }
}
