package org.commglyph.analysis.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Habit;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/**
 * Runs side by side, held against the first. It keeps nothing of their stores.
 *
 * @param phases none if some run has no calls between MPI_Init and MPI_Finalize
 * @param functions the most different first
 * @param notes what had to be assumed, a sentence each
 */
public record Comparison(
        Terms terms,
        Synonyms synonyms,
        List<Standing> runs,
        List<PhaseMatch> phases,
        List<FunctionMatch> functions,
        List<PatternMatch> patterns,
        List<String> notes) {
    /** @throws TraceException if a run lacks a landmark, or has nothing in common with the first */
    public static Comparison of(List<Entrant> entrants, Terms terms, Progress progress) throws TraceException {
        Synonyms synonyms = new Synonyms(entrants.stream().map(Entrant::trace).toList(), terms.aliases());
        Sightings sightings = new Sightings(entrants.stream().map(Entrant::run).toList(), synonyms);
        List<Cut> cuts = new ArrayList<>();
        List<Standing> sides = new ArrayList<>();
        List<Times> times = new ArrayList<>();
        List<List<Sighting>> patterns = new ArrayList<>();
        for (Entrant entrant : entrants) {
            Progress own = progress.between(0, 0.8).of(sides.size(), entrants.size());
            own.at("Comparing", 0);
            Cut cut = Cut.of(entrant, terms, synonyms);
            cuts.add(cut);
            Times latest = new Times(cut, synonyms, own.between(0, 0.3));
            times.add(latest);
            boolean haveOneEach = times.stream().allMatch(each -> each.names().size() == 1);
            if (latest.names().stream()
                    .filter(times.get(0).names()::contains)
                    .noneMatch(name -> haveOneEach || !synonyms.isBetweenCalls(name))) {
                throw new TraceException(
                        entrant.name(),
                        "has no function in common with " + entrants.get(0).name()
                                + "; if their names differ, give aliases");
            }
            patterns.add(sightings.of(cut));
            Frontier anchor = terms.align().isEmpty() ? cut.from() : new Frontier(entrant, terms.anchor(), synonyms);
            sides.add(sideOf(cut, anchor, own.between(0.3, 1)));
        }
        List<FunctionMatch> functions = times.stream()
                .flatMap(each -> each.names().stream())
                .distinct()
                .map(name -> new FunctionMatch(
                        name, times.stream().map(each -> each.of(name)).toList()))
                .sorted(FunctionMatch.MOST_DIFFERENT_FIRST)
                .toList();
        PhasePairing phases = new PhasePairing(cuts, sightings, progress.between(0.8, 1));
        return new Comparison(
                terms,
                synonyms,
                List.copyOf(sides),
                List.copyOf(phases.phases),
                functions,
                Pairing.match(patterns).stream()
                        .map(row -> matchOf(row, cuts, phases))
                        .toList(),
                Stream.concat(phases.notes.stream(), notesOn(cuts, terms, synonyms, sightings).stream())
                        .toList());
    }

    private static PatternMatch matchOf(Pairing.Row<Sighting> row, List<Cut> cuts, PhasePairing phases) {
        boolean isCollective =
                row.runs().stream().flatMap(Optional::stream).anyMatch(own -> own.formula() instanceof Collective);
        return new PatternMatch(
                row.runs(),
                cuts.stream().map(cut -> cut.lacksMessages() && !isCollective).toList(),
                IntStream.range(0, cuts.size())
                        .mapToObj(run -> phases.hasOperationOf(row.runs(), run))
                        .toList(),
                row.isBySequence());
    }

    private static Standing sideOf(Cut cut, Frontier anchor, Progress progress) {
        Entrant entrant = cut.entrant();
        Delays delays = entrant.delays();
        Moment from = cut.from().moment();
        Moment to = cut.to().moment();
        long before = delays.extent().runStart() - from.time();
        long after = to.time() - delays.extent().runEnd();
        return new Standing(
                entrant.name(),
                entrant.trace().summary().provenance(),
                entrant.trace().habits(),
                entrant.trace().ranks(),
                delays.structure().grid().map(ProcessGrid::label).orElse(""),
                (int) delays.extent().active().count(),
                from,
                to,
                anchor.moment(),
                Math.max(0, before) + Math.max(0, after),
                cut.isRagged(),
                before >= 0 && after >= 0
                        ? delays.efficiency()
                        : delays.accounts(from.time(), to.time(), progress.between(0, 0.4))
                                .flatMap(part -> delays.efficiency(part, progress.between(0.4, 1))),
                entrant.run().damage());
    }

    private static List<String> notesOn(List<Cut> cuts, Terms terms, Synonyms synonyms, Sightings sightings) {
        List<String> notes = new ArrayList<>();
        if (synonyms.foldsOwn()) {
            notes.add("Not every trace has the program's own functions, so these count as computing.");
        }
        if (sightings.detail() != Sightings.Detail.LINES) {
            notes.add("Not every trace has source lines, so operations and patterns are matched by "
                    + (sightings.detail() == Sightings.Detail.FUNCTIONS ? "calling function and " : "") + "sequence.");
        }
        terms.aliases().keySet().stream()
                .filter(name -> synonyms.functions().stream().noneMatch(function -> function.isCalled(name)))
                .forEach(name -> notes.add("No trace has " + name + ", so its alias does nothing."));
        Map<String, List<String>> limits = new LinkedHashMap<>();
        cuts.forEach(cut -> cut.limits()
                .forEach(limit -> limits.computeIfAbsent(limit, any -> new ArrayList<>())
                        .add(cut.entrant().name())));
        limits.forEach((limit, names) -> notes.add(String.join(", ", names) + ": " + limit));
        return List.copyOf(notes);
    }

    /** Of the runs after the first, the earliest with the largest difference either way. */
    static int farthest(int runs, IntToDoubleFunction difference) {
        return IntStream.range(1, runs)
                .boxed()
                .max(Comparator.comparingDouble(run -> Math.abs(difference.applyAsDouble(run))))
                .orElseThrow();
    }

    /** Whether a run's trace ends before its program did, so that its length is not the run's. */
    public boolean isCutShort(int run) {
        Standing side = runs.get(run);
        return terms.to().equals(Landmark.END)
                && (side.damage().stream()
                                .anyMatch(each ->
                                        each.kind() == Damage.Kind.CUT_SHORT || each.kind() == Damage.Kind.MISSING_FILE)
                        || !side.habits().contains(Habit.WITHIN_MPI)
                                && functions.stream()
                                        .filter(each -> each.name().equals(Landmark.FINALIZE.function()))
                                        .anyMatch(each -> each.runs().get(run).isAbsent()
                                                && each.runs().stream().anyMatch(other -> !other.isAbsent())));
    }

    /** In the time or calls of any function, or in any operation or pattern. */
    public boolean differs() {
        return functions.stream().anyMatch(FunctionMatch::differs)
                || phases.stream().flatMap(phase -> phase.operations().stream()).anyMatch(OperationMatch::isChanged)
                || patterns.stream().anyMatch(PatternMatch::differs);
    }

    /** The phase with the operation that differs most in time, if any does. */
    public Optional<PhaseMatch> mostDifferent() {
        return phases.stream()
                .filter(phase -> !phase.operations().isEmpty() && phase.weight() > 0)
                .max(Comparator.comparingDouble(PhaseMatch::weight));
    }

    /** By what share a run takes longer than the first; negative if it is quicker. */
    public double slowdown(int run) {
        return (double) (runs.get(run).length() - runs.get(0).length())
                / runs.get(0).length();
    }

    /** The first run's useful time over a run's: in all for strong scaling, and for each rank for weak. */
    public double computationScaling(int run) {
        return runs.get(0).usefulTime()
                / runs.get(run).usefulTime()
                * (terms.isWeak()
                        ? (double) runs.get(run).workers() / runs.get(0).workers()
                        : 1);
    }
}
