package org.commglyph.report.compare;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.OperationMatch;
import org.commglyph.analysis.compare.PhaseMatch;
import org.commglyph.analysis.compare.Standing;
import org.commglyph.analysis.compare.Status;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.text.Words;

/** A comparison's phases and operations in words and tables. A cell has each run's figure in turn, or one for all. */
public record PhaseListings(Comparison comparison) {
    private static final String ARROW = " → ";

    private String nameOf(int run) {
        return comparison.runs().get(run).name();
    }

    private static String duration(double nanos) {
        return Words.duration(Math.round(nanos));
    }

    /** {@code words} is not asked about NaN. */
    private static <T> String cell(List<T> runs, ToDoubleFunction<T> figure, DoubleFunction<String> words) {
        List<String> each = runs.stream()
                .mapToDouble(figure)
                .mapToObj(value -> Double.isFinite(value) ? words.apply(value) : "")
                .toList();
        return each.stream().distinct().count() == 1
                ? each.get(0)
                : each.stream().map(text -> text.isEmpty() ? "–" : text).collect(Collectors.joining(ARROW));
    }

    private static <T> String times(List<T> runs, ToDoubleFunction<T> nanos) {
        return cell(runs, nanos, PhaseListings::duration);
    }

    /** Names the phase and the operation that differ most, if any does in time. */
    Optional<String> verdict() {
        return comparison.mostDifferent().map(phase -> {
            OperationMatch first = phase.operations().get(0);
            int run = first.farthest();
            return Words.capital(wordsFor(first))
                    + (phase.kind() == PhaseMatch.Kind.WHOLE ? "" : " in " + phase.kind().words)
                    + " differs most: the mean rank spends "
                    + duration(first.runs().get(run).nanos())
                    + (phase.isLoop() ? " of an iteration" : "") + " on it in " + nameOf(run) + ", against "
                    + duration(first.runs().get(0).nanos()) + " in " + nameOf(0) + ".";
        });
    }

    private static String wordsFor(OperationMatch operation) {
        return operation.words()
                + (operation.sources().isEmpty() ? "" : " (" + CallSite.labelOf(operation.sources()) + ")");
    }

    /** Where what differs most does not explain its phase's difference, since it goes the other way: what does. */
    Optional<String> counterweight() {
        return comparison.mostDifferent().flatMap(phase -> {
            OperationMatch first = phase.operations().get(0);
            int run = first.farthest();
            double own = phase.runs().get(run).iterationLength();
            double before = phase.runs().get(0).iterationLength();
            double sign = Math.signum(own - before);
            return phase.operations().stream()
                    .filter(each ->
                            sign * first.difference(run) < 0 && !duration(own).equals(duration(before)))
                    .max(Comparator.comparingDouble(each -> sign * each.difference(run)))
                    .map(cause -> "Yet " + (phase.isLoop() ? "an iteration" : phase.kind().words) + " takes "
                            + duration(own) + " against " + duration(before) + ", above all for " + wordsFor(cause)
                            + ": " + ComparisonListings.difference(cause.difference(run)) + ".");
        });
    }

    public Listing phases() {
        String names = comparison.runs().stream().map(Standing::name).collect(Collectors.joining(ARROW));
        String note = comparison.phases().isEmpty()
                ? "Not every run has calls between MPI_Init and MPI_Finalize in the compared part."
                : "Figures are " + names + ", or one for all.";
        return Columns.of(comparison.phases())
                .text("Phase", phase -> phase.kind().label)
                .figure("Time", phase -> times(phase.runs(), PhaseMatch.Figures::length))
                .figure("Efficiency", phase -> cell(phase.runs(), PhaseMatch.Figures::efficiency, Words::percent))
                .figure(
                        "Iterations",
                        phase -> phase.isLoop()
                                ? cell(phase.runs(), PhaseMatch.Figures::iterations, Unit.COUNT::words)
                                : "")
                .figure(
                        "Mean iteration",
                        phase -> phase.isLoop() ? times(phase.runs(), PhaseMatch.Figures::iterationLength) : "")
                .titled("Phases", note);
    }

    /** A table for each phase that has operations, the main loop's first. */
    public List<Listing> operations() {
        return Stream.concat(
                        comparison.phases().stream().filter(PhaseMatch::isLoop),
                        comparison.phases().stream()
                                .filter(phase ->
                                        !phase.isLoop() && !phase.operations().isEmpty()))
                .map(this::operationsOf)
                .toList();
    }

    /** Those of the main loop or the whole run, and of the phase that differs most. */
    public List<Listing> chiefOperations() {
        return Stream.concat(
                        comparison.phases().stream()
                                .filter(phase -> phase.isLoop() || phase.kind() == PhaseMatch.Kind.WHOLE),
                        comparison.mostDifferent().stream())
                .distinct()
                .map(this::operationsOf)
                .toList();
    }

    private Listing operationsOf(PhaseMatch phase) {
        return Columns.of(phase.operations())
                .text("Operation", OperationMatch::label)
                .figure("Difference", each -> ComparisonListings.difference(each.difference(each.farthest())))
                .figure("Times", each -> cell(each.runs(), OperationMatch.Figures::times, Words::number))
                .figure("Bytes", each -> cell(each.runs(), own -> own.bytes(), sum -> Words.bytes(Math.round(sum))))
                .figure("Time", each -> times(each.runs(), OperationMatch.Figures::nanos))
                .figure("Waiting", each -> times(each.runs(), OperationMatch.Figures::waiting))
                .text("Source", each -> CallSite.labelOf(each.sources()))
                .text("Change", this::changesOf)
                .linkedTo(each -> Link.toCode(each.sources(), each.sourceRun()))
                .titled(
                        phase.isLoop() ? "In an iteration" : "In " + phase.kind().words,
                        "For the mean rank, by the largest difference in time from " + nameOf(0) + ".");
    }

    private String changesOf(OperationMatch operation) {
        List<OperationMatch.Figures> runs = operation.runs();
        return IntStream.range(1, runs.size())
                .filter(run ->
                        runs.get(run).status() != Status.SAME && runs.get(run).status() != Status.ABSENT)
                .mapToObj(run -> (runs.size() > 2 ? nameOf(run) + ": " : "")
                        + (runs.get(run).changes().isEmpty()
                                ? runs.get(run).status().id()
                                : String.join("; ", runs.get(run).changes())))
                .collect(Collectors.joining("; "));
    }
}
