package org.commglyph.report.compare;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Distribution;
import org.commglyph.analysis.compare.Factor;
import org.commglyph.analysis.compare.FunctionMatch;
import org.commglyph.analysis.compare.OperationMatch;
import org.commglyph.analysis.compare.PatternMatch;
import org.commglyph.analysis.compare.PhaseMatch;
import org.commglyph.analysis.compare.Sighting;
import org.commglyph.analysis.compare.Standing;
import org.commglyph.analysis.compare.Trait;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.CallSite;

/** A comparison's exact numbers, with a row for each run of each thing. */
public record ComparisonValues(Comparison comparison) {
    /** @param own what the run has of the thing */
    private record Row<T, F>(T thing, int run, F own) {}

    private record Place(PhaseMatch phase, int index, OperationMatch operation) {}

    private <T, F> Columns<Row<T, F>> table(List<T> things, Function<T, List<F>> runs) {
        Supplier<Stream<Row<T, F>>> rows = () -> things.stream()
                .flatMap(thing -> IntStream.range(0, comparison.runs().size())
                        .mapToObj(run -> new Row<>(thing, run, runs.apply(thing).get(run))));
        return new Columns<>(rows)
                .add("run", row -> comparison.runs().get(row.run).name());
    }

    public Listing phases() {
        return table(comparison.phases(), PhaseMatch::runs)
                .add("phase", row -> row.thing.kind().id())
                .add("lengthNs", row -> row.own.length())
                .add("efficiency", row -> row.own.efficiency())
                .add("iterations", row -> Unit.known(row.thing.isLoop() ? row.own.iterations() : -1))
                .add("iterationNs", row -> whole(row.thing.isLoop() ? row.own.iterationLength() : Double.NaN))
                .lazily();
    }

    private static Object whole(double amount) {
        return Unit.known(Double.isNaN(amount) ? -1 : Math.round(amount));
    }

    public Listing operations() {
        List<Place> all = comparison.phases().stream()
                .flatMap(phase -> IntStream.range(0, phase.operations().size())
                        .mapToObj(index ->
                                new Place(phase, index, phase.operations().get(index))))
                .toList();
        Columns<Row<Place, OperationMatch.Figures>> table = table(all, place -> place.operation.runs());
        table.add("phase", row -> row.thing.phase.kind().id())
                .add("operation", row -> row.thing.index)
                .add("kind", row -> row.thing.operation.kind())
                .add("source", row -> textOf(row.thing.operation.sources()));
        return withFigures(table, Place::operation);
    }

    /** One operation's rows of {@link #operations}, with only what differs between them. */
    public Listing of(OperationMatch operation) {
        return withFigures(table(List.of(operation), OperationMatch::runs), same -> same);
    }

    private static <T> Listing withFigures(
            Columns<Row<T, OperationMatch.Figures>> table, Function<T, OperationMatch> operation) {
        return table.add("status", row -> row.own.status().id())
                .add("change", row -> String.join("; ", row.own.changes()))
                .add("label", row -> row.own.label())
                .add("times", row -> row.own.times())
                .add("bytes", row -> whole(row.own.bytes()))
                .add("timeNs", row -> whole(row.own.nanos()))
                .add("waitNs", row -> whole(row.own.waiting()))
                .add("differenceNs", row -> operation.apply(row.thing).difference(row.run))
                .lazily();
    }

    private static String textOf(List<CallSite> sources) {
        return sources.stream().map(CallSite::toString).collect(Collectors.joining("; "));
    }

    public Listing functions() {
        Columns<Row<FunctionMatch, Distribution>> table = table(comparison.functions(), FunctionMatch::runs)
                .add("name", row -> row.thing.name())
                .add("calls", row -> Unit.known(row.own.calls()))
                .add("totalNs", row -> row.own.total())
                .add("meanNs", row -> Math.round(row.own.mean()))
                .add("differenceNs", row -> Math.round(row.thing.difference(row.run)));
        List<String> quartiles = List.of("minNs", "q1Ns", "medianNs", "q3Ns", "maxNs");
        quartiles.forEach(key -> table.add(key, row -> row.own.quartiles().get(quartiles.indexOf(key))));
        return table.lazily();
    }

    public Listing patterns() {
        List<PatternMatch> all = comparison.patterns();
        List<Integer> indices = IntStream.range(0, all.size()).boxed().toList();
        Columns<Row<Integer, Optional<Sighting>>> table =
                table(indices, at -> all.get(at).runs());
        table.add("pattern", Row::thing)
                .add("source", row -> textOf(all.get(row.thing).sources()))
                .add("status", row -> all.get(row.thing).status(row.run).id())
                .add("label", row -> row.own.map(own -> own.formula().label()).orElse(""));
        Trait.fields().forEach(trait -> table.add(trait.field(), row -> trait.of(row.own)));
        return table.lazily();
    }

    public Listing scaling() {
        Columns<Row<Comparison, Standing>> table = table(List.of(comparison), Comparison::runs)
                .add("ranks", row -> row.own.ranks())
                .add("lengthNs", row -> row.own.length())
                .add("slowdown", row -> comparison.slowdown(row.run));
        Stream.of(Factor.values()).forEach(factor -> table.add(factor.id, row -> factor.of(comparison, row.run)));
        return table.lazily();
    }
}
