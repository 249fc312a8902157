package org.commglyph.chart.compare;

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
import org.commglyph.analysis.compare.PatternMatch;
import org.commglyph.analysis.compare.Sighting;
import org.commglyph.analysis.compare.Trait;
import org.commglyph.chart.plot.Unit;
import org.commglyph.chart.plot.Values;
import org.commglyph.trace.CallSite;

/** A comparison's exact numbers, with a row for each run of each thing. */
public record ComparisonValues(Comparison comparison) {
    private Values table(String keys, IntFunction<List<Object>> cells) {
        return table(keys, List.of(comparison), (any, run) -> cells.apply(run));
    }

    private <T> Values table(String keys, List<T> things, BiFunction<T, Integer, List<Object>> cells) {
        return new Values(
                Stream.of(("run " + keys).split(" "))
                        .map(key -> new Values.Column(key, key, Unit.TEXT))
                        .toList(),
                () -> things.stream()
                        .flatMap(thing -> IntStream.range(0, comparison.runs().size())
                                .mapToObj(run -> new Values.Row(Stream.concat(
                                                Stream.of(comparison
                                                        .runs()
                                                        .get(run)
                                                        .name()),
                                                cells.apply(thing, run).stream())
                                        .toList()))));
    }

    public Values functions() {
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

    public Values patterns() {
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
                                            pattern.sources().stream()
                                                    .map(CallSite::toString)
                                                    .collect(Collectors.joining("; ")),
                                            pattern.status(run).id(),
                                            own.map(each -> each.formula().label())
                                                    .orElse("")),
                                    traits.stream().map(trait -> known.getOrDefault(trait, Double.NaN)))
                            .toList();
                });
    }

    public Values scaling() {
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
