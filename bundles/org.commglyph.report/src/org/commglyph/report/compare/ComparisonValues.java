package org.commglyph.report.compare;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Distribution;
import org.commglyph.analysis.compare.Factor;
import org.commglyph.analysis.compare.OperationMatch;
import org.commglyph.analysis.compare.PatternMatch;
import org.commglyph.analysis.compare.PhaseMatch;
import org.commglyph.analysis.compare.Sighting;
import org.commglyph.analysis.compare.Trait;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.CallSite;

/** A comparison's exact numbers, with a row for each run of each thing. */
public record ComparisonValues(Comparison comparison) {
    private static final String OPERATION_KEYS = "status change label times bytes timeNs waitNs differenceNs";

    private record Place(PhaseMatch phase, int index) {}

    private Listing table(String keys, IntFunction<List<Object>> cells) {
        return table(keys, List.of(comparison), (any, run) -> cells.apply(run));
    }

    private <T> Listing table(String keys, List<T> things, BiFunction<T, Integer, List<Object>> cells) {
        return new Listing(
                Stream.of(("run " + keys).split(" "))
                        .map(key -> new Listing.Column(key, key, Unit.TEXT))
                        .toList(),
                () -> things.stream()
                        .flatMap(thing -> IntStream.range(0, comparison.runs().size())
                                .mapToObj(run -> new Listing.Row(Stream.concat(
                                                Stream.of(comparison
                                                        .runs()
                                                        .get(run)
                                                        .name()),
                                                cells.apply(thing, run).stream())
                                        .toList()))));
    }

    public Listing phases() {
        return table("phase lengthNs efficiency iterations iterationNs", comparison.phases(), (phase, run) -> {
            PhaseMatch.Figures own = phase.runs().get(run);
            return List.of(
                    phase.kind().id(),
                    own.length(),
                    own.efficiency(),
                    Unit.known(phase.isLoop() ? own.iterations() : -1),
                    whole(phase.isLoop() ? own.iterationLength() : Double.NaN));
        });
    }

    private static Object whole(double amount) {
        return Unit.known(Double.isNaN(amount) ? -1 : Math.round(amount));
    }

    public Listing operations() {
        return table(
                "phase operation kind source " + OPERATION_KEYS,
                comparison.phases().stream()
                        .flatMap(phase -> IntStream.range(0, phase.operations().size())
                                .mapToObj(index -> new Place(phase, index)))
                        .toList(),
                (place, run) -> {
                    OperationMatch operation = place.phase.operations().get(place.index);
                    return Stream.concat(
                                    Stream.of(
                                            place.phase.kind().id(),
                                            place.index,
                                            operation.kind(),
                                            textOf(operation.sources())),
                                    cellsOf(operation, run).stream())
                            .toList();
                });
    }

    /** One operation's rows of {@link #operations}, with only what differs between them. */
    public Listing of(OperationMatch operation) {
        return table(OPERATION_KEYS, run -> cellsOf(operation, run));
    }

    private static List<Object> cellsOf(OperationMatch operation, int run) {
        OperationMatch.Figures own = operation.runs().get(run);
        return List.of(
                own.status().id(),
                String.join("; ", own.changes()),
                own.label(),
                own.times(),
                whole(own.bytes()),
                whole(own.nanos()),
                whole(own.waiting()),
                operation.difference(run));
    }

    private static String textOf(List<CallSite> sources) {
        return sources.stream().map(CallSite::toString).collect(Collectors.joining("; "));
    }

    public Listing functions() {
        return table(
                "name calls totalNs meanNs differenceNs minNs q1Ns medianNs q3Ns maxNs",
                comparison.functions(),
                (function, run) -> {
                    Distribution times = function.runs().get(run);
                    return Stream.<Object>concat(
                                    Stream.of(
                                            function.name(),
                                            Unit.known(times.calls()),
                                            times.total(),
                                            Math.round(times.mean()),
                                            Math.round(function.difference(run))),
                                    times.quartiles().stream())
                            .toList();
                });
    }

    public Listing patterns() {
        List<Trait> traits = List.of(
                Trait.KIND,
                Trait.STRIDE,
                Trait.GROUP,
                Trait.GRID,
                Trait.OCCURRENCES,
                Trait.MESSAGES,
                Trait.BYTES,
                Trait.WAITING);
        return table(
                "pattern source status label kind stride group grid occurrences messages bytes waitNs",
                IntStream.range(0, comparison.patterns().size()).boxed().toList(),
                (index, run) -> {
                    PatternMatch pattern = comparison.patterns().get(index);
                    Optional<Sighting> own = pattern.runs().get(run);
                    Map<Trait, Object> known = own.map(Sighting::traits).orElse(Map.of());
                    return Stream.concat(
                                    Stream.of(
                                            index,
                                            textOf(pattern.sources()),
                                            pattern.status(run).id(),
                                            own.map(each -> each.formula().label())
                                                    .orElse("")),
                                    traits.stream().map(trait -> known.getOrDefault(trait, Double.NaN)))
                            .toList();
                });
    }

    public Listing scaling() {
        return table(
                "ranks lengthNs slowdown "
                        + Stream.of(Factor.values()).map(factor -> factor.id).collect(Collectors.joining(" ")),
                run -> Stream.<Object>concat(
                                Stream.of(
                                        comparison.runs().get(run).ranks(),
                                        comparison.runs().get(run).length(),
                                        comparison.slowdown(run)),
                                Stream.of(Factor.values()).map(factor -> factor.of(comparison, run)))
                        .toList());
    }
}
